import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useRef } from "react";
import type { GameKind } from "../bindings";

let reading: Promise<unknown> = Promise.resolve();

/** Chrome's profile has one user at a time, so whatever needs it waits its turn. */
export function inTurn<T>(use: () => Promise<T>): Promise<T> {
  const result = reading.then(use);
  reading = result.catch(() => {});
  return result;
}

export type GameMenu<T> = { menu: UseQueryResult<T[]>; reread: () => void };

/** A list read from the game's own site. The shell answers from its cache unless asked to read it afresh. */
export function useGameMenu<T>(
  key: [GameKind, ...unknown[]],
  enabled: boolean,
  read: (afresh: boolean) => Promise<T[]>,
): GameMenu<T> {
  // The practice game's lists need no Chrome, so they wait for no one.
  const whenFree: typeof inTurn = key[0] === "practice" ? (use) => use() : inTurn;
  const afresh = useRef(false);
  const menu = useQuery({
    queryKey: ["menu", ...key],
    queryFn: ({ signal }) =>
      whenFree(async () => (signal.aborted ? [] : read(afresh.current))).finally(() => {
        afresh.current = false;
      }),
    enabled,
  });
  function reread(): void {
    afresh.current = true;
    menu.refetch();
  }
  return { menu, reread };
}
