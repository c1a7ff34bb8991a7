// Stands in for React Query, found as on the real site: on the props of a fiber some way below the React root.
import { root } from "./dom.js";
import { geoJson } from "./outlines.js";
import { state, watch } from "./state.js";

const CLIENT_DEPTH = 46;
const subscribers = new Set();
let queries = [];
let geometry;

function subscribe(subscriber) {
  subscribers.add(subscriber);
  return () => subscribers.delete(subscriber);
}

const find = (key) => queries.find((query) => JSON.stringify(query.queryKey) === JSON.stringify(key));
const queryCache = { getAll: () => queries, subscribe };
const client = { getQueryData: (key) => find(key)?.state.data, getQueryCache: () => queryCache, subscribe };

/** The cache's faults that are in force. */
export const cacheFaults = new Set();

function publish() {
  const { game } = state;
  const { rounds, playerCountry, ...rest } = game;
  const data = cacheFaults.has("ChangedCache")
    ? { meta: rest, player: { polity: playerCountry }, rounds: Object.keys(rounds) }
    : { ...game, rounds: { ...rounds }, advisor: { ...game.advisor } };
  const query = { queryKey: [`simpleGames/${game.UID}`], state: { data } };
  const map = cacheFaults.has("ChangedCache") ? { tiles: [] } : { geometry };
  const mapQuery = { queryKey: ["mapGeometry", game.mapGeometryDocumentID], state: { data: map } };
  queries = cacheFaults.has("NoCache") ? [] : [{ queryKey: ["user"], state: { data: null } }, query, mapQuery];
  for (const subscriber of subscribers) subscriber({ type: "updated", query });
}

export function exposeCache() {
  const shape = ({ neighbours, path }) => ({
    adjacencies: neighbours.map(String),
    type: "Land",
    geometry: geoJson(path),
  });
  geometry = { ...state.regions.map(shape) };
  let fiber = { memoizedProps: { client }, child: null, sibling: null };
  for (let depth = 1; depth < CLIENT_DEPTH; depth++) {
    const link = depth % 9 ? { child: fiber, sibling: null } : { child: null, sibling: fiber };
    fiber = { memoizedProps: depth % 2 ? {} : null, ...link };
  }
  root.__reactContainer$r3g3nt = fiber;
  watch(publish);
}
