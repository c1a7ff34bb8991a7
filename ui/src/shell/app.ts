import { useQuery, useSuspenseQuery } from "@tanstack/react-query";
import type { Provider } from "../bindings";
import { type About, type Catalogue, commands, type GameInfo, type GameKind, type Preferences } from "../bindings";
import { attempt } from "../parts/Toast";
import { client } from "./client";

const forever = { gcTime: Infinity };

export const useCatalogue = (): Catalogue =>
  useSuspenseQuery({ queryKey: ["catalogue"], queryFn: commands.catalogue, ...forever }).data;

export const useProvider = (provider: Provider): About | undefined =>
  useCatalogue().providers.find((about) => about.provider === provider);

export const gamesQuery = { queryKey: ["games"], queryFn: commands.games, ...forever };

export const useGame = (kind: GameKind): GameInfo | undefined =>
  useQuery(gamesQuery).data?.find((game) => game.kind === kind);

export const usePreferences = (): Preferences =>
  useSuspenseQuery({ queryKey: ["preferences"], queryFn: commands.preferences, ...forever }).data;

export function prefer(change: Partial<Preferences>): void {
  const changed = client.setQueryData<Preferences>(["preferences"], (old) => old && { ...old, ...change });
  if (changed) attempt(commands.savePreferences(changed));
}
