import type { SentenceView } from "../bindings";

const HEADING = /^[>\s]*#/;
const GOALS = /^#+\s*goals\s*$/i;
const LEAD_IN = /[:：][*`\s]*$/;
const LIST_ITEM = /^(?:(\d+)([.)])|([-*+]))\s/;

/** At the end of the goals. Under another heading, or after a line such as "Never:", it could mean the opposite. */
export function withSentence(text: string, sentence: string): string {
  if (!text.trim()) return `${sentence}\n`;
  const lines = text.trimEnd().split("\n");
  const start = lines.findLastIndex((line) => GOALS.test(line)) + 1;
  const next = lines.findIndex((line, at) => at >= start && HEADING.test(line));
  const section = lines.slice(start, next < 0 ? undefined : next);
  if ((start === 0 && next >= 0) || section.some((line) => LEAD_IN.test(line))) {
    return [...lines, "", "## Goals", `- ${sentence}`, ""].join("\n");
  }
  const last = start + section.findLastIndex((line) => line.trim());
  const [, number, stop, bullet] = lines[last]?.match(LIST_ITEM) ?? [];
  const marker = number ? `${Number(number) + 1}${stop}` : bullet;
  return [...lines.toSpliced(last + 1, 0, marker ? `${marker} ${sentence}` : `\n${sentence}`), ""].join("\n");
}

/** What a sentence keeps of its text, whatever the layout and the emphasis. */
const LETTER = /[^\s*`>]/g;

/** Where in `text` the sentences stand that nobody has read. */
export function unreadRanges(
  text: string,
  sentences: Pick<SentenceView, "text" | "reader">[],
): [from: number, to: number][] {
  const letters = [...text.matchAll(LETTER)];
  const bare = letters.join("");
  let reached = 0;
  return sentences.flatMap((sentence): [number, number][] => {
    const wanted = sentence.text.match(LETTER)?.join("") ?? "";
    const at = wanted ? bare.indexOf(wanted, reached) : -1;
    if (at < 0) return [];
    reached = at + wanted.length;
    return sentence.reader === "nobody" ? [[letters[at]?.index ?? 0, (letters[reached - 1]?.index ?? 0) + 1]] : [];
  });
}
