import { useQuery } from "@tanstack/react-query";
import { commands } from "../bindings";
import { useCampaign } from "../campaign/context";

/** What a field can suggest. */
export type Names = { polities: string[]; regions: string[]; figures: string[] };

export const NO_NAMES: Names = { polities: [], regions: [], figures: [] };

/** Those of the open campaign's latest map. */
export function useNames(): Names {
  const { id, overview } = useCampaign();
  async function queryFn(): Promise<Names> {
    const [[polities, regions], figures] = await Promise.all([commands.mapNames(id), commands.figureNames(id)]);
    return { polities, regions, figures };
  }
  return useQuery({ queryKey: ["names", id, overview.turns], queryFn, gcTime: 1000 }).data ?? NO_NAMES;
}
