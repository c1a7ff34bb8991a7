import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useRef } from "react";
import { type Activity, type CampaignStanding, commands, events, type Status } from "../bindings";
import { client, fromFiles } from "../shell/client";
import { useShellEvent } from "../shell/events";
import { same } from "../shell/same";
import { kept, Store, useStore } from "../shell/store";
import { useCampaign } from "./context";

/** During a turn the files change faster than anyone reads, so their changes are gathered for this long. */
const READING_PACE = 500;

export function useStanding(id: string): UseQueryResult<CampaignStanding> {
  return useQuery({ queryKey: ["files", id, "standing"], queryFn: () => commands.standing(id), ...fromFiles });
}

/** Something read from the campaign's files, and read again when they may have changed. */
export function useFiles<T>(key: unknown[], read: (id: string) => Promise<T>): UseQueryResult<T> {
  const { id } = useCampaign();
  const queryKey = ["files", id, ...key];
  return useQuery({ queryKey, queryFn: () => read(id), placeholderData: keepPreviousData, ...fromFiles, gcTime: 1000 });
}

/** The same of a past turn, or nothing without one. */
export function usePast<T>(
  name: string,
  place: number | undefined,
  read: (id: string, place: number) => Promise<T>,
): UseQueryResult<T | null> {
  return useFiles([name, place], async (id) => (place === undefined ? null : read(id, place)));
}

export const rereadFiles = (id: string): Promise<void> => client.invalidateQueries({ queryKey: ["files", id] });

export function useStatus<T>(id: string, select: (status: Status) => T): T | undefined {
  return useQuery({ queryKey: ["status", id], queryFn: () => commands.status(id), select, gcTime: 0 }).data;
}

const stageClock = (id: string): Store<{ activity?: Activity; since: number }> =>
  kept(id, "stage", () => new Store({ since: Date.now() }));

/** When Regent began what it is doing now. */
export const useWorkingSince = (id: string): number => useStore(stageClock(id)).since;

/** Keeps the status and everything read from files up to date. */
export function useNews(id: string): void {
  const revisions = useRef({ heard: 0, read: 0, working: false, reading: false });
  useShellEvent(events.statusChanged, async ({ id: about, status }) => {
    if (about !== id) return;
    const { activity } = status;
    if (!same(stageClock(id).state.activity, activity)) stageClock(id).set({ activity, since: Date.now() });
    client.cancelQueries({ queryKey: ["status", id] }, { revert: false, silent: true });
    client.setQueryData(["status", id], status);
    const now = Object.assign(revisions.current, {
      heard: status.revision,
      working: status.activity.kind === "working",
    });
    if (now.reading) return;
    now.reading = true;
    while (now.read !== now.heard) {
      if (now.working) await new Promise((resume) => setTimeout(resume, READING_PACE));
      now.read = now.heard;
      await rereadFiles(id);
    }
    now.reading = false;
  });
}
