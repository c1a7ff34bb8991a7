import { useSuspenseQuery } from "@tanstack/react-query";
import { useState } from "react";
import { commands, type GameChoice, type GameInfo, type GameKind, type Nation, type Scenario } from "../bindings";
import { gamesQuery } from "../shell/app";
import { type GameMenu, useGameMenu } from "./menus";

/** `unasked` until the person says how, because each way opens a real game's site in Chrome. */
export type Way = "unasked" | "menus" | "existing";

export type Choosing = {
  games: GameInfo[];
  info: GameInfo | undefined;
  game: GameChoice;
  url: string;
  way: Way;
  scenarios: GameMenu<Scenario>;
  nations: GameMenu<Nation>;
  /** What to hand to the shell, once enough has been chosen. */
  chosen: { game: GameChoice; url: string | null } | undefined;
  setKind: (kind: GameKind) => void;
  setWay: (way: Way) => void;
  setUrl: (url: string) => void;
  change: (change: Partial<GameChoice>) => void;
};

const largestFirst = (nations: Nation[]): Nation[] => nations.toSorted((a, b) => (b.regions ?? 0) - (a.regions ?? 0));

/** The state of choosing a game, for a new campaign or for an imported one that has none. */
export function useChoosing(first: GameKind): Choosing {
  const games = useSuspenseQuery(gamesQuery).data;
  const infoOf = (kind: GameKind): GameInfo | undefined => games.find((game) => game.kind === kind);
  function blank(kind: GameKind): GameChoice {
    const { scenario = null, nation = null } = infoOf(kind) ?? {};
    return { kind, scenario, nation, site: null, id: null, difficulty: null, quality: null };
  }
  const [picked, setPicked] = useState(() => blank(first));
  const [asked, setWay] = useState<Way>("unasked");
  const [url, setUrl] = useState("");

  const { kind, site, scenario } = picked;
  const way = kind === "practice" ? "menus" : asked;
  const scenarios = useGameMenu([kind, site], way === "menus", (afresh) => commands.scenarios({ kind, site }, afresh));
  const nations = useGameMenu([kind, site, scenario], way === "menus" && scenario !== null, (afresh) =>
    commands.nations({ kind, site }, scenario ?? "", afresh).then(largestFirst),
  );
  // A nation carries over to another scenario only if it exists there. Until that is known, only the default is safe.
  const offered = nations.menu.data?.find(({ name }) => name === picked.nation) ?? nations.menu.data?.[0];
  const usual = infoOf(kind)?.scenario === scenario ? blank(kind).nation : null;
  const game = { ...picked, nation: offered?.name ?? usual };

  const created = way === "menus" && game.nation ? { game: { ...game, id: null }, url: null } : undefined;
  const existing = { game: { ...blank(kind), site, id: picked.id }, url: url.trim() || null };
  return {
    games,
    info: infoOf(kind),
    game,
    url,
    way,
    scenarios,
    nations,
    chosen: way === "existing" && (existing.url || picked.id) ? existing : created,
    setKind: (kind) => {
      setPicked(blank(kind));
      setWay("unasked");
    },
    setWay,
    setUrl,
    change: (change) => setPicked((picked) => ({ ...picked, ...change })),
  };
}
