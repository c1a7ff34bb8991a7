import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { commands, type GameChoice, type Settings } from "../bindings";
import { turnNoun } from "../shell/turns";
import { dollars } from "../shell/words";

const about = (amount: number | null): string => {
  if (amount === null) return "an unknown amount";
  return amount === 0 ? "nothing" : `about ${dollars(amount)}`;
};

export function TurnCost({ game, settings }: { game: GameChoice; settings: Settings }): ReactNode {
  const { data, error } = useQuery({
    queryKey: ["turn cost", game, settings],
    queryFn: () => commands.weekCost(game, settings),
    placeholderData: keepPreviousData,
  });
  const costs = `One ${turnNoun(settings.jump)} costs`;
  const free = data?.game === 0 && data.model === 0;
  const priced = data && `${costs} ${about(data.game)} in game credits and ${about(data.model)} for the model.`;
  return <p className="muted grow">{free ? `${costs} nothing.` : (priced ?? error?.message)}</p>;
}
