// Reads the game from the page's own React Query cache. Only what is named here leaves the page, and a cache that is
// absent or has changed shape gives null.

const MOST_FIBERS = 3000;
const RECENT_ROUNDS = 12;
const MOST_MESSAGES = 60;

const values = (collection) => (collection instanceof Map ? [...collection.values()] : Object.values(collection ?? {}));
const entries = (collection) => (collection instanceof Map ? [...collection] : Object.entries(collection ?? {}));
const strings = (list) => values(list).filter((item) => typeof item === "string");
const string = (value) => (typeof value === "string" ? value : "");

const optional =
  (read) =>
  (...args) => {
    try {
      return read(...args) ?? null;
    } catch {
      return null;
    }
  };

function findClient() {
  const holders = [document, document.documentElement, document.body, ...document.body.children];
  const fibers = holders.flatMap((holder) =>
    Object.keys(holder)
      .filter((key) => /^__react(Container|Fiber)/.test(key))
      .map((key) => holder[key]),
  );
  const seen = new Set(fibers);
  for (const fiber of seen) {
    const client = fiber?.memoizedProps?.client;
    if (client?.getQueryCache || client?.getQueryData) return client;
    if (seen.size < MOST_FIBERS)
      for (const next of [fiber?.stateNode?.current, fiber?.child, fiber?.sibling, fiber?.return]) seen.add(next);
  }
  return null;
}

function date(value) {
  if (!value?.year) return string(value);
  return `${Math.abs(value.year)}-${value.month}-${value.day}${value.label === "BC" ? " BC" : ""}`;
}

/** The regions of the geometry with their neighbours' ids, however deep the collection that holds them. */
function shapes(data, depth = 0) {
  if (!data || typeof data !== "object" || depth > 3) return null;
  const parts = entries(data);
  const found = parts.flatMap(([key, part]) => {
    const { adjacencies, type, id, geometry } = { ...part, ...part?.properties };
    return adjacencies ? [{ id: id ?? key, adjacencies, type, geometry }] : [];
  });
  if (found.length > 0) return found;
  for (const [, part] of parts.slice(0, 20)) {
    const deeper = shapes(typeof part === "object" ? part : null, depth + 1);
    if (deeper) return deeper;
  }
  return null;
}

export default (kit) => {
  let client;

  function queries() {
    client ??= findClient();
    return client.getQueryCache?.().getAll?.() ?? [];
  }

  function game() {
    const key = `simpleGames/${location.pathname.split("/")[2]}`;
    const data = queries().find(({ queryKey }) => queryKey[0] === key)?.state.data ?? client.getQueryData([key]);
    const numbers = Object.keys(data.rounds)
      .map(Number)
      .filter(Number.isInteger)
      .sort((a, b) => a - b);
    const recent = numbers.slice(-RECENT_ROUNDS).map((number) => [number, data.rounds[number]]);
    const [number, round] = recent.at(-1);
    return { data, recent, number, round };
  }

  const geometry = () =>
    queries()
      .filter(({ queryKey }) => queryKey[0] === "mapGeometry")
      .map(({ state }) => shapes(state.data))
      .findLast(Boolean);
  const order = (action) => ({ date: date(action.date), text: string(action.description || action.title || action) });
  const isOurs = (name, { playerCountry }) => name.toLowerCase() === playerCountry.toLowerCase();

  function rooms() {
    const { data, recent, round: now } = game();
    const told = new Map();
    const polities = new Set(entries(now.countryDescriptions).map(([name]) => name));
    /** A room from before our nation was renamed lists it under a name that has left the map. */
    function others(participants) {
      const foreign = participants.filter((name) => !isOurs(name, data));
      const living = foreign.filter((name) => polities.has(name));
      return foreign.length === participants.length && living.length > 0 ? living : foreign;
    }
    return recent.flatMap(([round, { chats }]) =>
      entries(chats).map(([id, chat]) => {
        const said = values(chat.messages).map(({ senderName, message }) => ({
          round,
          speaker: string(senderName),
          text: string(message),
        }));
        // A room that is carried into a later round brings its earlier messages with it.
        const earlier = told.get(id) ?? [];
        const carried = earlier.every(({ text }, index) => said[index]?.text === text) ? earlier.length : 0;
        told.set(id, said);
        const messages = said.slice(carried).slice(-MOST_MESSAGES);
        return { title: string(chat.title), with: others(strings(chat.participants)), messages };
      }),
    );
  }

  function polities() {
    const { round } = game();
    const units = values(round.mapFeatures).filter(({ tags }) => strings(tags).includes("battalion"));
    const armies = Map.groupBy(units, ({ ownerName }) => ownerName);
    return entries(round.countryDescriptions).map(([name, { regionsOwned, additionalNames }]) => ({
      name,
      aliases: strings(additionalNames),
      regions: regionsOwned.map(String),
      units: (armies.get(name) ?? []).map(({ name, location, description }) => ({
        name,
        region: String(location?.regionID ?? ""),
        description: string(description),
      })),
    }));
  }

  function regions() {
    const named = entries(game().data.regionData).filter(([, region]) => string(region?.name));
    return Object.fromEntries(named.map(([id, { name }]) => [id, name]));
  }

  function story() {
    const { data, recent, round } = game();
    const owned = new Set(values(round.countryDescriptions).flatMap(({ regionsOwned }) => regionsOwned.map(String)));
    const seas = new Set((geometry() ?? []).filter(({ type }) => type === "Ocean").map(({ id }) => String(id)));
    const events = recent.flatMap(([, round]) => values(round.eventsBetweenStartDateAndEndDate));
    return {
      rules: [data.startingTimelineText, string(data.rulesText) && `[Rules]\n${data.rulesText}`]
        .map(string)
        .filter(Boolean)
        .join("\n\n"),
      unowned: Object.keys(data.regionData).filter((id) => !owned.has(id) && !seas.has(id)),
      orders_now: values(round.actionsByPlayer).map(order),
      orders_before: recent.slice(0, -1).flatMap(([, round]) => values(round.actionsByPlayer).map(order)),
      events: events.map((event) => ({
        date: date(event.date),
        title: event.title,
        description: event.description,
        hiddenFromPlayer: event.hiddenFromPlayer,
      })),
    };
  }

  return {
    cachedStanding: optional(() => {
      const { number, round } = game();
      return { round: number, date: date(round.startDate) };
    }),

    cachedOrders: optional(() => {
      const orders = game().round.actionsByPlayer.map(order);
      return orders.every(({ text }) => text) ? orders.map(({ text }) => text) : null;
    }),

    cachedRooms: optional(rooms),

    /** Enough of each hidden event to find it in a prompt. */
    cachedHidden: optional(() =>
      values(game().data.rounds)
        .flatMap((round) => values(round.eventsBetweenStartDateAndEndDate))
        .filter((event) => event.hiddenFromPlayer)
        .map(({ title, description }) => ({
          title: string(title),
          opening: string(description).match(/.{1,80}/u)?.[0] ?? "",
        })),
    ),

    /** What others have said since our message, in the room where it was the last that we wrote. */
    cachedAnswers: optional((sent) => {
      const { data, number } = game();
      const tidy = (text) => text.replace(/\s+/g, "");
      const since = rooms().flatMap(({ messages, with: others }) => {
        const ours = messages.findLastIndex(({ round, text }) => round === number && tidy(text) === tidy(sent.text));
        const right =
          others.length === sent.to.length &&
          sent.to.every((name) => others.some((other) => other.toLowerCase() === name.toLowerCase()));
        return ours < 0 || !right
          ? []
          : [messages.slice(ours + 1).filter(({ speaker, text }) => text && !isOurs(speaker, data))];
      });
      return since.at(-1);
    }),

    cachedWorld: optional((everything) => ({
      nation: game().data.playerCountry,
      regions: regions(),
      polities: polities(),
      accounts: game().round.publishedAccounts,
      story: everything ? story() : undefined,
    })),

    cachedNeighbours: optional(() => {
      const neighbour = (adjacency) => String(adjacency?.id ?? adjacency);
      return Object.fromEntries(geometry().map(({ id, adjacencies }) => [id, [...adjacencies].map(neighbour)]));
    }),

    cachedOutlines: optional(() => {
      const land = geometry().filter(({ type, geometry }) => geometry && type !== "Ocean");
      const parsed = optional((shape) => (typeof shape === "string" ? JSON.parse(shape) : shape));
      const outlines = kit.simplified(land.map(({ geometry }) => parsed(geometry)));
      return Object.fromEntries(land.map(({ id }, index) => [id, outlines[index]]));
    }),
  };
};
