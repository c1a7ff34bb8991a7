import "./reading.css";
import { Ban, CircleHelp, Clock, Compass, type LucideIcon, Target, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { SentenceView } from "../bindings";

export type Line = [sign: LucideIcon, tone: string, words: string];

export const unreadLine = (hasModel: boolean): Line =>
  hasModel
    ? [Clock, "muted", "Not read yet. The model reads it at the next plan."]
    : [TriangleAlert, "warn", "The built-in planner will not follow this."];

export const questionLine = (question: string): Line => [CircleHelp, "warn", question];

export const guidanceLine = (hasModel: boolean): Line => [
  Compass,
  "muted",
  hasModel ? "Guidance" : "Guidance, for a model",
];

export function Lines({ lines }: { lines: Line[] }): ReactNode {
  return [...new Map(lines.map((line) => [line[2], line])).values()].map(([Sign, tone, words]) => (
    <p key={words} className={`row small read-as ${tone}`}>
      <Sign />
      <span className="grow">{words}</span>
    </p>
  ));
}

/** What one sentence was taken to mean. */
export function SentenceItems({ sentence, hasModel }: { sentence: SentenceView; hasModel: boolean }): ReactNode {
  const goals = sentence.goals.map(({ goal, test }): Line => {
    const words = goal.test.kind === "event" ? `${goal.text} (the news must show it)` : test;
    return [Target, "", `Goal: ${words}`];
  });
  const redLines = sentence.red_lines.map(({ red_line, ban }): Line => {
    const words = red_line.ban.kind === "other" ? `${red_line.text} (${ban})` : ban;
    return [Ban, "", `Red line: ${words}`];
  });
  const lines = [...goals, ...redLines, ...sentence.questions.map(questionLine)];
  if (sentence.reader === "nobody") lines.push(unreadLine(hasModel));
  return <Lines lines={lines.length > 0 ? lines : [guidanceLine(hasModel)]} />;
}
