import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useRef } from "react";
import { commands, events, type LedgerView, type Overview, type Status } from "../bindings";
import { client, fromFiles } from "../shell/client";
import { useShellEvent } from "../shell/events";
import { useCampaign, type Week } from "./context";

/** The least time between two readings of the files while the game runs ahead of the eye. */
const READING_PACE = 350;

type Standing = { overview: Overview; weeks: Week[] };

async function readStanding(id: string, known: Week[] = []): Promise<Standing> {
  const read = async (from: number): Promise<Week[]> =>
    (await commands.turns(id, from)).map((turn, index) => ({ ...turn, place: from + index }));
  // Only the last two turns can still change, unless a rewind has undone earlier ones too.
  const settled = known.slice(0, -2);
  const [overview, recent] = await Promise.all([commands.overview(id), read(settled.length)]);
  const rewound = settled.length > 0 && (recent[0]?.undone ?? true);
  return { overview, weeks: rewound ? await read(0) : [...settled, ...recent] };
}

export function useStanding(id: string): UseQueryResult<Standing> {
  const queryKey = ["files", id, "standing"];
  return useQuery({
    queryKey,
    queryFn: () => readStanding(id, client.getQueryData<Standing>(queryKey)?.weeks),
    ...fromFiles,
  });
}

/** Something read from the campaign's files, and read again when they may have changed. */
export function useFiles<T>(key: unknown[], read: (id: string) => Promise<T>): UseQueryResult<T> {
  const { id } = useCampaign();
  const queryKey = ["files", id, ...key];
  return useQuery({ queryKey, queryFn: () => read(id), placeholderData: keepPreviousData, ...fromFiles, gcTime: 1000 });
}

/** As it stood in that week, or as it is now. */
export function useLedger(week?: Week): UseQueryResult<LedgerView> {
  const { weeks } = useCampaign();
  const round = (week ?? weeks.at(-1))?.round ?? 0;
  return useFiles(["ledger", week?.place, round], (id) => commands.ledger(id, week?.place ?? null, round));
}

export const rereadFiles = (id: string): Promise<void> => client.invalidateQueries({ queryKey: ["files", id] });

export function useStatus<T>(id: string, select: (status: Status) => T): T | undefined {
  return useQuery({ queryKey: ["status", id], queryFn: () => commands.status(id), select, gcTime: 0 }).data;
}

/** Keeps the status and everything read from files up to date. */
export function useNews(id: string): void {
  const revision = useRef({ heard: 0, read: 0, reading: false });
  useShellEvent(events.statusChanged, async ({ id: about, status }) => {
    if (about !== id) return;
    client.cancelQueries({ queryKey: ["status", id] }, { revert: false, silent: true });
    client.setQueryData(["status", id], status);
    const now = revision.current;
    now.heard = status.revision;
    if (now.reading) return;
    now.reading = true;
    while (now.read !== now.heard) {
      now.read = now.heard;
      await rereadFiles(id);
      await new Promise((resume) => setTimeout(resume, READING_PACE));
    }
    now.reading = false;
  });
}
