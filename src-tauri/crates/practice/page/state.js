// The page's copy of the game, built from the server's patches. `state.game` has the real site's cached shape.
import { isoDate, parseDate } from "./dates.js";
import { post } from "./server.js";

const ROUNDS_PER_SUMMARY = 5;

export const state = {
  game: undefined,
  regions: [],
  /** The round being played, and the one on screen. */
  round: 1,
  shown: 1,
  balance: 0,
  broke: false,
  wording: "B",
  rooms: new Map(),
  advice: [],
  /** Orders shown before, or without, the server's word that it saved them. */
  unsaved: new WeakSet(),
};

const watchers = new Set();
const regionIds = new Map();
const featureIds = new Map();
let writes = Promise.resolve();

export const currentRound = () => state.game.rounds[state.round];
export const readOnly = () => state.shown !== state.round;
export const regionName = (id) => state.regions[id].name;
export const writesDone = () => writes;

export function watch(watcher) {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

export function announce() {
  for (const watcher of [...watchers]) watcher();
}

export function until(holds) {
  return new Promise((resolve) => {
    const check = () => holds() && stop() && resolve();
    const stop = watch(check);
    check();
  });
}

/** Rounds are replaced, never changed, so that later ones can share what is still the same. */
export function amendRound(fields) {
  state.game.rounds[state.round] = { ...currentRound(), ...fields };
}

/** Writes one after another, each once the listen channel has echoed the one before. */
export function write(input, echoed) {
  const saving = writes.then(async () => (await post(`/store/games/${state.game.UID}`, input)) && until(echoed));
  writes = saving.catch(console.error);
  return saving;
}

export function showOrder(description) {
  const date = isoDate(currentRound().startDate);
  const sourceCountry = state.game.playerCountry;
  const action = { date, title: "", description, mapChanges: [], tags: [], sourceCountry, wasSuggestedByAI: false };
  amendRound({ actionsByPlayer: [...currentRound().actionsByPlayer, action] });
  return action;
}

const located = ({ regionID }) => ({ regionID: regionIds.get(regionID) });

// Each takes a change as the wire names it, applies it, and may return the fields that the cache holds as ids.
const CHANGES = {
  createPolity({ polity: { name, ...polity } }, { polities }) {
    polities[name] = { ...polity, regionsOwned: [], flag: null };
  },
  dissolvePolity({ polityName }, { polities }) {
    delete polities[polityName];
  },
  updatePolity({ name, newName }, { polities, features }) {
    polities[newName] = polities[name];
    delete polities[name];
    if (state.game.playerCountry === name) state.game.playerCountry = newName;
    for (const [id, feature] of Object.entries(features)) {
      if (feature.ownerName === name) features[id] = { ...feature, ownerName: newName };
    }
  },
  transferRegionOwnership({ transfers: [{ toPolity, regionIDs }] }, { polities }) {
    const ids = regionIDs.map((name) => regionIds.get(name));
    for (const [name, polity] of Object.entries(polities)) {
      const kept = polity.regionsOwned.filter((id) => !ids.includes(id));
      if (name === toPolity) polities[name] = { ...polity, regionsOwned: [...kept, ...ids] };
      else if (kept.length < polity.regionsOwned.length) polities[name] = { ...polity, regionsOwned: kept };
    }
    return { transfers: [{ toPolity, regionIDs: ids }] };
  },
  createMapFeature({ feature }, { features }) {
    const id = `f${featureIds.size.toString(36).padStart(10, "0")}`;
    featureIds.set(feature.name, id);
    features[id] = { ...feature, location: located(feature.location) };
    return { feature: features[id] };
  },
  updateMapFeature({ name, properties }, { features }) {
    const [id, location] = [featureIds.get(name), located(properties.location)];
    features[id] = { ...features[id], location };
    return { name: id, properties: { location } };
  },
  removeMapFeature({ name }, { features }) {
    delete features[featureIds.get(name)];
    return { name: featureIds.get(name) };
  },
};

function openRound(date, changes, before) {
  const copyIfTouched = (pattern, object) => (changes.some(({ type }) => pattern.test(type)) ? { ...object } : object);
  const polities = copyIfTouched(/Polity|Region/, before.countryDescriptions);
  const features = copyIfTouched(/Feature|updatePolity/, before.mapFeatures);
  for (const change of changes) Object.assign(change, CHANGES[change.type](change, { polities, features }));
  state.game.rounds[state.round] = {
    startDate: parseDate(date),
    completed: false,
    actionsByPlayer: [],
    eventsBetweenStartDateAndEndDate: [],
    countryDescriptions: polities,
    mapFeatures: features,
    catalysts: {},
    chats: {},
  };
}

/** Sums up each block of rounds once it is two rounds old. */
function consolidate() {
  const endRound = state.round - 3;
  if (endRound < 1 || endRound % ROUNDS_PER_SUMMARY) return;
  const startRound = endRound - ROUNDS_PER_SUMMARY + 1;
  const rounds = Array.from({ length: ROUNDS_PER_SUMMARY }, (_, i) => state.game.rounds[startRound + i]);
  const events = rounds.flatMap((round) => round.eventsBetweenStartDateAndEndDate);
  const conquests = events.filter((event) => event.mapChanges.some((change) => change.transfers));
  const headlines = [...new Set([...conquests, ...events])].slice(0, 5).map((event) => `- ${event.title}`);
  const text = `# Looking back\n\n## Chief events\n${headlines.join("\n")}`;
  state.game.eventConsolidations = [...state.game.eventConsolidations, { startRound, endRound, text }];
}

const PATCHES = {
  begin({ setup, date, changes, balance, wording, premise }, id) {
    for (const [i, region] of state.regions.entries()) regionIds.set(region.name, String(i));
    state.game = {
      title: setup.title,
      UID: id,
      playerCountry: setup.nation,
      lastRoundCompleted: 0,
      presetUID: setup.scenario,
      difficulty: setup.difficulty,
      rulesText: "",
      startingTimelineText: premise,
      regionData: Object.fromEntries(state.regions.map(({ name }, i) => [i, { name, tags: [] }])),
      rounds: {},
      prompts: {},
      advisor: {},
      eventConsolidations: [],
      consolidationSettings: { startRound: 8, chunkSize: ROUNDS_PER_SUMMARY },
      modelPackKey: setup.quality,
      mapGeometryDocumentID: "natural-earth-110m",
      authorUID: "practicePlayer7Hq2LmXw94TbZk",
    };
    Object.assign(state, { balance, wording });
    openRound(date, changes, {});
  },
  order({ text }) {
    const shown = currentRound().actionsByPlayer.findLast((old) => state.unsaved.has(old) && old.description === text);
    if (!state.unsaved.delete(shown)) showOrder(text);
  },
  advice({ question, answer }) {
    for (const entry of [
      { message: question, sender: "user" },
      { message: answer, sender: "advisor" },
    ]) {
      state.game.advisor[state.advice.push(entry)] = entry;
    }
  },
  message({ chat: id, with: others, sender, text }) {
    const room = state.rooms.get(id) ?? { id, others, messages: [] };
    const message = { senderName: sender, message: text, reactions: [] };
    const { chats } = currentRound();
    const messages = { ...chats[id]?.messages, [room.messages.push(message) - 1]: message };
    const participants = [state.game.playerCountry, ...others];
    state.rooms.set(id, room);
    amendRound({ chats: { ...chats, [id]: { title: `Chat with ${others.join(", ")}`, participants, messages } } });
  },
  balance({ balance }) {
    Object.assign(state, { balance, broke: false });
  },
  jump({ events, date }) {
    for (const event of events) event.tags = [{ text: event.mapChanges.length > 0 ? "Map" : "News" }];
    amendRound({ completed: true, eventsBetweenStartDateAndEndDate: events });
    const before = currentRound();
    state.game.lastRoundCompleted = state.round++;
    openRound(
      date,
      events.flatMap((event) => event.mapChanges),
      before,
    );
    consolidate();
  },
};

export function applyPatch(patch, gameId) {
  PATCHES[patch.kind](patch, gameId);
  if (patch.accounts) amendRound({ publishedAccounts: patch.accounts });
}
