const ORDINAL = new Intl.PluralRules("en", { type: "ordinal" });
const MONTH = new Intl.DateTimeFormat("en", { month: "long", timeZone: "UTC" });
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };
const DAY = 86_400_000;

const time = ({ year, month, day }) => Date.UTC(year, month - 1, day);

export function parseDate(iso) {
  const [year, month, day] = iso.split("-").map(Number);
  return { year, month, day, label: "AD" };
}

export const isoDate = (date) => new Date(time(date)).toISOString().slice(0, 10);
export const shortDate = ({ year, month, day }) => `${month}/${day}/${year}`;
export const plainDate = (date) => `${MONTH.format(time(date))} ${date.day}, ${date.year}`;
export const longDate = (date) => plainDate(date).replace(",", `${SUFFIXES[ORDINAL.select(date.day)]},`);
export const daysBetween = (from, to) => (time(to) - time(from)) / DAY;

export function later(date, { months = 0, days = 0 }) {
  return parseDate(isoDate({ year: date.year, month: date.month + months, day: date.day + days }));
}
