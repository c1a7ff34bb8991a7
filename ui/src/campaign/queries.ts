import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useRef } from "react";
import { type CampaignStanding, commands, events, type Status } from "../bindings";
import { client, fromFiles } from "../shell/client";
import { useShellEvent } from "../shell/events";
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

/** The same of a past week, or nothing without one. */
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

/** Keeps the status and everything read from files up to date. */
export function useNews(id: string): void {
  const heard = useRef<{ revision: number; reading?: number }>({ revision: 0 });
  useShellEvent(events.statusChanged, ({ id: about, status }) => {
    if (about !== id) return;
    client.cancelQueries({ queryKey: ["status", id] }, { revert: false, silent: true });
    client.setQueryData(["status", id], status);
    const news = heard.current;
    if (news.revision === status.revision) return;
    news.revision = status.revision;
    const read = (): void => {
      clearTimeout(news.reading);
      news.reading = undefined;
      rereadFiles(id);
    };
    if (status.activity.kind === "working") news.reading ??= setTimeout(read, READING_PACE);
    else read();
  });
}
