/** How long a turn lasts, from the words of the game's own menu. */

import { counted, longDate } from "./words";

const DAY = 86_400_000;
const UNITS = {
  hour: { days: 1 / 24, months: 0 },
  day: { days: 1, months: 0 },
  week: { days: 7, months: 0 },
  month: { days: 0, months: 1 },
  year: { days: 0, months: 12 },
};

type Length = { count: number; unit: keyof typeof UNITS };

/** Nothing for a jump whose length the game decides. */
function lengthOf(jump: string): Length | undefined {
  const [, count, unit = ""] = jump.match(/^(\d+) (\w+?)s?$/) ?? [];
  return unit in UNITS ? { count: Number(count), unit: unit as Length["unit"] } : undefined;
}

/** "week" or "year" where a turn is exactly one, and otherwise "turn". */
export function turnNoun(jump: string): string {
  const length = lengthOf(jump);
  return length?.count === 1 ? length.unit : "turn";
}

export const advanceLabel = (jump: string): string =>
  `Advance ${(lengthOf(jump)?.count ?? 1) > 1 ? jump : turnNoun(jump)}`;

/** The game time that this many turns cover, in a sentence. */
export function span(jump: string, turns: number): string {
  const length = lengthOf(jump);
  if (!length) return "The game decides how long each turn lasts.";
  return `That is ${counted(length.count * turns, length.unit)} of the game.`;
}

/** 1 BC is the year 0. */
function readDay(date: string | null): Date | undefined {
  const [, year, month, day, era] = date?.match(/^(\d{1,5})-(\d+)-(\d+)( BC)?$/) ?? [];
  if (!year) return undefined;
  const read = new Date(0);
  read.setUTCFullYear(era ? 1 - Number(year) : Number(year), Number(month) - 1, Number(day));
  return read;
}

function writeDay(day: Date): string {
  const year = day.getUTCFullYear();
  return `${year > 0 ? year : 1 - year}-${day.getUTCMonth() + 1}-${day.getUTCDate()}${year > 0 ? "" : " BC"}`;
}

/** A month after the 31st is the last day of a shorter month. */
function after(start: Date, { count, unit }: Length, turns: number): Date {
  const { days, months } = UNITS[unit];
  const day = new Date(start);
  day.setUTCMonth(start.getUTCMonth() + months * count * turns + 1, 0);
  day.setUTCDate(Math.min(start.getUTCDate(), day.getUTCDate()));
  return new Date(day.getTime() + Math.round(days * count * turns * DAY));
}

export type Journey = { kind: "passed" | "exact" | "overshoots"; words: string };

/** What playing from `today` to `wanted` will do. Nothing until `wanted` is a date. */
export function journey(jump: string, today: string | null, wanted: string): Journey | undefined {
  const [start, end, length] = [readDay(today), readDay(wanted), lengthOf(jump)];
  if (!end) return undefined;
  if (start && end <= start) {
    return { kind: "passed", words: `The game is already at ${longDate(today)}. Choose a later date.` };
  }
  if (!length) {
    return { kind: "overshoots", words: "The game decides how long each turn lasts, so the last may end long after." };
  }
  if (!start) return { kind: "overshoots", words: `The last turn may end up to ${jump} after that date.` };

  const { days, months } = UNITS[length.unit];
  let turns = Math.floor((end.getTime() - start.getTime()) / DAY / ((days + months * 31) * length.count));
  while (after(start, length, turns) < end) turns += 1;
  const arrival = after(start, length, turns);
  const over = Math.floor((arrival.getTime() - end.getTime()) / DAY);
  const words = `${counted(turns, "turn")} of ${jump} will end on about ${longDate(writeDay(arrival))}`;
  return over > 0
    ? { kind: "overshoots", words: `${words}, ${counted(over, "day")} after that date.` }
    : { kind: "exact", words: `${words}.` };
}
