// Everything before a game: the library, the presets, and choosing a nation.
import { closeDialog, showDialog, trap } from "./dialogs.js";
import { button, h, root } from "./dom.js";
import { chances, get, post } from "./server.js";
import { french, t } from "./skin.js";

const DIFFICULTIES = ["Very Easy", "Easy", "Normal", "Hard", "Impossible"];
const QUALITIES = ["Light", "Pro", "Max"];

function show(title, ...content) {
  const links = h("nav.row", h("strong", "Regent practice game"), h("a", { href: "/games" }, "Games"));
  root.replaceChildren(h(french ? "div.lobby.stack" : "main.lobby.stack", links, h("h1", title), content));
}

export async function showLibrary() {
  const cards = h("div.stack", h("div.card.skeleton"));
  show("Your games", h("div.row", h("a.primary", { href: "/presets", role: "button" }, "Choose Preset")), cards);
  const card = ({ id, title, round }) => h("a.card", { href: `/game/${id}?round=${round}` }, title);
  cards.replaceChildren(...(await get("/store/games")).map(card));
}

export async function showPresets() {
  const card = ({ id, title, description }) => {
    const link = { href: `/presets/${id}?versionID=1`, "aria-label": `${t("Open")} ${title}` };
    return h("a.card", link, h("h2", title), h("p.muted", description));
  };
  show("Presets", (await get("/store/presets")).map(card));
}

export function showLiveGame() {
  show("Live game", h("p", "This game runs on the Live engine."), h("div.row", trap("Start Game")));
}

export async function showPreset(id) {
  const preset = (await get("/store/presets")).find((candidate) => candidate.id === id);
  if (!preset) throw new Error("There is no such preset.");
  async function play() {
    const [obstacle] = await chances("SignInPrompt", "Captcha");
    if (obstacle) showDialog(obstacle);
    else showDialog("Picker", () => picker(preset));
  }
  const playNow = () => h("div.row", button(".primary", play, t("Play Now")));
  show(preset.title, playNow(), h("p", preset.description), h("p.muted", "Map data: Natural Earth."), playNow());
}

/** Buttons of which one at most is pressed. */
function choices(classes, labels, first, onChoose, remark = () => []) {
  const choose = (label) => {
    for (const [i, control] of controls.entries()) control.setAttribute("aria-pressed", labels[i] === label);
    onChoose(label);
  };
  const controls = labels.map((label) => button(classes, () => choose(label), t(label), remark(label)));
  if (first) choose(first);
  return controls;
}

const steps = (current) =>
  h(
    "div.row",
    ["Select a country", "Game setup"].map((step, i) => h(i === current ? "h2" : "span.muted", step)),
  );

function picker(preset) {
  let nation;
  const cards = h("div.grid.nations");
  const next = button(".primary", () => element.replaceWith(setup(preset, nation)), { disabled: "" }, "Continue");
  const chooseNation = (name) => {
    nation = name;
    next.textContent = `${t("Play as")} ${name}`;
    next.disabled = false;
  };
  const size = (name) => {
    const count = preset.sizes[name];
    return [" ", h("span.muted", `${count} ${t("region")}${count === 1 ? "" : "s"}`)];
  };
  const lists = { Picks: preset.picks, "All polities": preset.nations, Custom: [] };
  const tabs = choices(".chip", Object.keys(lists), "Picks", (tab) =>
    cards.replaceChildren(...choices(".card", lists[tab], nation, chooseNation, size)),
  );
  const footer = h(
    "footer.row",
    button(".plain", () => closeDialog("Picker"), "Cancel"),
    next,
  );
  const element = h("div.stack", steps(0), h("div.row", tabs), cards, footer);
  return element;
}

function setup(preset, nation) {
  const title = h("input", { value: `${nation}: ${preset.title}`, "aria-label": "Game name" });
  const chosen = { scenario: preset.id, nation };
  const setting = (heading, key, labels, first) => {
    const remember = (label) => Object.assign(chosen, { [key]: label.toLowerCase() });
    return [h("h4", heading), h("div.row", choices(".chip", labels, first, remember))];
  };
  async function start({ currentTarget }) {
    currentTarget.disabled = true;
    try {
      const id = await post("/store/games", { ...chosen, title: title.value });
      sessionStorage.setItem("justCreated", id);
      const faults = await chances("SignInAtStart", "StartStalls");
      if (faults.includes("SignInAtStart")) showDialog("SignInPrompt");
      if (faults.length === 0) location.assign(`/game/${id}?round=1`);
    } catch (error) {
      currentTarget.disabled = false;
      title.after(h("p.error", error.message));
    }
  }
  return h(
    "div.stack",
    steps(1),
    title,
    setting("Difficulty", "difficulty", DIFFICULTIES, "Normal"),
    setting("AI quality", "quality", QUALITIES, "Pro"),
    h("footer.row", button(".primary", start, t("Start Game"))),
  );
}
