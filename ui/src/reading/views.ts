import type { GoalView, ReadingView, RedLineView, SentenceView, Settings } from "../bindings";

export const goalsOf = ({ sentences }: ReadingView): GoalView[] => sentences.flatMap((it) => it.goals);
export const redLinesOf = ({ sentences }: ReadingView): RedLineView[] => sentences.flatMap((it) => it.red_lines);
export const questionsOf = ({ sentences }: ReadingView): string[] => sentences.flatMap((it) => it.questions);
export const unreadOf = ({ sentences }: ReadingView): SentenceView[] =>
  sentences.filter((it) => it.reader === "nobody");

export const hasModel = (settings: Settings): boolean => settings.model.provider !== "built-in";
