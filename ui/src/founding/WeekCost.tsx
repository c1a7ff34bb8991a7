import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { commands, type GameChoice, type Settings } from "../bindings";
import { dollars } from "../shell/words";

const about = (amount: number | null): string => {
  if (amount === null) return "an unknown amount";
  return amount === 0 ? "nothing" : `about ${dollars(amount)}`;
};

export function WeekCost({ game, settings }: { game: GameChoice; settings: Settings }): ReactNode {
  const { data, error } = useQuery({
    queryKey: ["week cost", game, settings],
    queryFn: () => commands.weekCost(game, settings),
    placeholderData: keepPreviousData,
  });
  const free = data?.game === 0 && data.model === 0;
  const priced = data && `A week costs ${about(data.game)} in game credits and ${about(data.model)} for the model.`;
  return <p className="muted grow">{free ? "A week costs nothing." : (priced ?? error?.message)}</p>;
}
