// Reads the game's stored JSON through the page's own fetch, which the hosted build answers from the browser's storage.

// In degrees. Each outline is simplified by itself, so two sides of a border need not share their points exactly.
const BORDER_GRAIN = 0.05;
const SHORTEST_KEY = 8;

const setting = (name) => localStorage.getItem(name)?.trim() ?? "";
const withoutNulls = (_, value) => value ?? undefined;

/** A provider's complaint, which the game stores, may quote the player's key. */
function withoutKeys(text) {
  const keys = Object.keys(localStorage).filter((name) => name.endsWith("api_key"));
  const secrets = keys.map(setting).filter((key) => key.length >= SHORTEST_KEY);
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, "[key]"), text);
}

async function get(path) {
  const response = await fetch(`/api/${path}`, { cache: "no-store" });
  if (!response.ok) throw new Error(`the game answered ${response.status} for its stored ${path}`);
  return response;
}

const stored = async (path) => JSON.parse(withoutKeys(await (await get(path)).text()), withoutNulls);

/** For each outline, the others that pass through a cell of the grid with it. */
function borders(features) {
  const cells = new Map();
  const touching = features.map(() => new Set());
  function walk(coordinates, index) {
    if (typeof coordinates[0] !== "number") {
      for (const part of coordinates) walk(part, index);
      return;
    }
    const cell = Math.round(coordinates[0] / BORDER_GRAIN) * 8192 + Math.round(coordinates[1] / BORDER_GRAIN);
    const others = cells.get(cell) ?? [];
    if (others.at(-1) === index) return;
    for (const other of others) {
      touching[index].add(other);
      touching[other].add(index);
    }
    cells.set(cell, [...others, index]);
  }
  for (const [index, { geometry }] of features.entries()) walk(geometry?.coordinates ?? [], index);
  return touching;
}

/** Who owned each region when the active game's scenario began. */
async function firstOwners() {
  const { activeGameId, games } = await stored("games");
  const { scenarioId } = games.find(({ id }) => id === activeGameId);
  return (await stored(`scenarios/${encodeURIComponent(scenarioId)}`)).data?.world?.regionOwnershipOverrides ?? {};
}

export default (kit) => ({
  stored,

  /** The id is read last, so that another game's files are never taken for those of the game that was left. */
  async save(files) {
    const read = files.map(async (file) => [file, await stored(`runtime/json/${file}`)]);
    const save = Object.fromEntries(await Promise.all(read));
    return { ...save, id: (await stored("games")).activeGameId };
  },

  /** The outlines run to tens of megabytes, and leave only simplified. */
  async regions() {
    const { features = [] } = await (await get("runtime/json/regionsGeojson")).json();
    const known = features.filter(({ properties }) => properties?.id != null);
    if (known.length === 0) return Object.entries(await firstOwners()).map(([id, owner]) => ({ id, owner }));
    const [touching, outlines] = [borders(known), kit.simplified(known.map(({ geometry }) => geometry))];
    return known.map(({ properties }, index) => ({
      ...Object.fromEntries(["id", "name", "country", "owner"].map((key) => [key, String(properties[key] ?? "")])),
      touches: [...touching[index]],
      outline: outlines[index],
    }));
  },

  /** Only whether there is a key or an address: neither leaves the page. */
  hasAi() {
    const provider = (setting("api_provider") || "gemini").replaceAll("-", "_");
    return Boolean(setting(`${provider}_api_key`) || setting(`${provider}_endpoint`));
  },
});
