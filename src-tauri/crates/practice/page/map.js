// The world, coloured by owner and framed on the player's realm.
import { svg } from "./dom.js";
import { state } from "./state.js";

const WORLD = { width: 10054, height: 5200 };
const NARROWEST = 2150;
const MARGIN = 900;
const SCREEN = { width: 1280, height: 800 };
const GRID = 279;

const land = svg("g.land");
const realm = svg("g.realm");
const marks = svg("g");
let drawn = {};

export function createMap() {
  const meridians = Array.from({ length: WORLD.width / GRID + 1 }, (_, i) => `M${i * GRID} 0V${WORLD.height + MARGIN}`);
  const parallels = Array.from({ length: WORLD.height / GRID + 4 }, (_, i) => `M0 ${i * GRID}H${WORLD.width}`);
  const grid = svg("path.graticule", { d: [...meridians, ...parallels].join("") });
  const coast = svg("path.coast", { d: state.regions.map((region) => region.path).join("") });
  land.append(...state.regions.map((region) => svg("path", { d: region.path })));
  return svg("svg.map", { role: "img", "aria-label": "World map" }, grid, coast, land, realm, marks);
}

function frame(regions) {
  if (regions.length === 0) return { x: 0, y: -500, scale: WORLD.width / SCREEN.width };
  const span = (axis) => {
    const low = Math.min(...regions.map(({ centre, size }) => centre[axis] - size * 0.7));
    const high = Math.max(...regions.map(({ centre, size }) => centre[axis] + size * 0.7));
    return { middle: (low + high) / 2, length: high - low };
  };
  const [across, down] = [span(0), span(1)];
  const wanted = Math.max(
    NARROWEST,
    across.length + MARGIN,
    (down.length + MARGIN / 3) * (SCREEN.width / SCREEN.height),
  );
  const scale = Math.min(wanted, WORLD.width) / SCREEN.width;
  const x = Math.max(0, Math.min(across.middle - (scale * SCREEN.width) / 2, WORLD.width - scale * SCREEN.width));
  return { x, y: down.middle - (scale * SCREEN.height) / 2, scale };
}

/** Names and army counts, for the regions that have room for them. Marks are measured in pixels. */
function annotate(view, owners, armies) {
  const taken = [];
  const claim = (x, y, width, height) => {
    const clash = (box) => Math.abs(box.x - x) * 2 < box.width + width && Math.abs(box.y - y) * 2 < box.height + height;
    return !taken.some(clash) && taken.push({ x, y, width, height });
  };
  const ours = (id) => owners[id] === state.game.playerCountry;
  const byImportance = [...state.regions.keys()].sort(
    (a, b) => ours(b) - ours(a) || state.regions[b].size - state.regions[a].size,
  );
  return byImportance.flatMap((id) => {
    const { name, centre, size } = state.regions[id];
    const [x, y, room] = [centre[0] - view.x, centre[1] - view.y, size].map((length) => length / view.scale);
    if (x < 0 || y < 0 || x > SCREEN.width || y > SCREEN.height || (room < 22 && !ours(id))) return [];
    const fontSize = Math.max(10, Math.min(16, room / 8));
    const width = name.length * fontSize * 0.78;
    const named = width < room * 2.1 && claim(x, y - 8, width, fontSize);
    const drop = named ? 11 : 0;
    const counter = armies[id] && claim(x, y + drop, 22, 16);
    return svg(
      ours(id) ? "g.mark.ours" : "g.mark",
      { transform: `translate(${centre}) scale(${view.scale})` },
      named && svg("text.name", { y: -4, "font-size": fontSize }, name.toUpperCase()),
      counter && svg("rect", { x: -11, y: drop - 8, width: 22, height: 16, rx: 4 }),
      counter && svg("text.count", { y: drop + 4 }, String(armies[id].length)),
    );
  });
}

export function drawMap({ countryDescriptions, mapFeatures }) {
  if (drawn.countryDescriptions === countryDescriptions && drawn.mapFeatures === mapFeatures) return;
  const owners = [];
  for (const [name, { color, regionsOwned }] of Object.entries(countryDescriptions)) {
    for (const id of regionsOwned) {
      owners[id] = name;
      if (land.children[id].getAttribute("fill") !== color) land.children[id].setAttribute("fill", color);
    }
  }
  const own = (countryDescriptions[state.game.playerCountry]?.regionsOwned ?? []).map((id) => state.regions[id]);
  const view = frame(own);
  if (drawn.countryDescriptions !== countryDescriptions) {
    const box = [view.x, view.y, SCREEN.width * view.scale, SCREEN.height * view.scale];
    land.ownerSVGElement.setAttribute("viewBox", box.join(" "));
    realm.replaceChildren(svg("path", { d: own.map((region) => region.path).join("") }));
  }
  const armies = Object.groupBy(Object.values(mapFeatures), (army) => army.location.regionID);
  marks.replaceChildren(...annotate(view, owners, armies));
  drawn = { countryDescriptions, mapFeatures };
}
