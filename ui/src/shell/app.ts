import { useQuery, useSuspenseQuery } from "@tanstack/react-query";
import type { ConditionForm, Provider, SentenceForm } from "../bindings";
import { type About, type Catalogue, commands, type GameInfo, type GameKind, type Preferences } from "../bindings";
import { attempt } from "../parts/Toast";
import { client } from "./client";

const forever = { gcTime: Infinity };

const catalogue = { queryKey: ["catalogue"], queryFn: commands.catalogue, ...forever };
const forms = { queryKey: ["forms"], queryFn: commands.forms, ...forever };
const preferences = { queryKey: ["preferences"], queryFn: commands.preferences, ...forever };

/** Done before the first render, because React leaves a screen that has to wait blank for at least 300 ms. */
export const readEssentials = (): Promise<unknown> =>
  Promise.all([client.prefetchQuery(catalogue), client.prefetchQuery(preferences), client.prefetchQuery(forms)]);

export const useCatalogue = (): Catalogue => useSuspenseQuery(catalogue).data;

export const useForms = (): [SentenceForm[], ConditionForm[]] => useSuspenseQuery(forms).data;

export const useProvider = (provider: Provider): About | undefined =>
  useCatalogue().providers.find((about) => about.provider === provider);

export const gamesQuery = {
  queryKey: ["games"],
  queryFn: commands.games,
  ...forever,
  refetchOnWindowFocus: "always",
} as const;

export const useGame = (kind: GameKind): GameInfo | undefined =>
  useQuery(gamesQuery).data?.find((game) => game.kind === kind);

export const usePreferences = (): Preferences => useSuspenseQuery(preferences).data;

export function prefer(change: Partial<Preferences>): void {
  const changed = client.setQueryData<Preferences>(["preferences"], (old) => old && { ...old, ...change });
  if (changed) attempt(commands.savePreferences(changed));
}
