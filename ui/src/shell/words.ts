import type { GameInfo, GameKind, Overview, Spend } from "../bindings";

const MONTH = new Intl.DateTimeFormat("en", { month: "long", timeZone: "UTC" });
const SMALL = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

/** A game's date may be before Christ, or the 30th of February, so it never passes through `Date`. */
export function longDate(date: string | null | undefined): string {
  const [, year, month, day, era] = date?.match(/^(\d+)-(\d+)-(\d+)( BC)?$/) ?? [];
  if (!year) return "";
  return `${Number(day)} ${MONTH.format(Date.UTC(2000, Number(month) - 1))} ${Number(year)}${era ?? ""}`;
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const compact = (count: number): string => COMPACT.format(count);

export const dollars = (amount: number): string =>
  `$${amount > 0 && amount < 0.1 ? SMALL.format(amount) : amount.toFixed(2)}`;

export const estimated = (amount: number): string => `${dollars(amount)} (estimate)`;

export const tokens = (spend: Spend): number => spend.input_tokens + spend.output_tokens;

export function cost(spend: Spend): string {
  if (spend.unpriced_calls === 0) return dollars(spend.dollars);
  return spend.dollars > 0 ? estimated(spend.dollars) : "cost unknown";
}

export const spent = (spend: Spend): string => `${compact(tokens(spend))} tokens · ${cost(spend)}`;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const gameName = (kind: GameKind): string =>
  kind === "practice" ? "Practice game" : kind.split("-").map(capitalised).join(" ");

/** A game that has no accounts is set up by hand in the same Chrome window instead. */
export const signInLabel = (game: GameInfo | undefined): string =>
  game?.setup ? "Open the game’s settings" : "Sign in";

export const joined = (...parts: (string | false | null | undefined)[]): string => parts.filter(Boolean).join(" · ");

/** Without case or accents, for searching. */
export const folded = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

export const mentions = (text: string, search: string): boolean => folded(text).includes(folded(search));

/** Showing a campaign that has no game yet creates one. */
export const showLabel = ({ campaign }: Overview): string => (campaign.game.id ? "Open the game" : "Create the game");
