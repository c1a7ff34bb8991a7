import english from "i18n-iso-countries/langs/en.json";
import { useEffect } from "react";
import { folded } from "../shell/words";

const FILES = import.meta.glob<string>("../../../node_modules/flag-icons/flags/4x3/??.svg", {
  eager: true,
  import: "default",
});
const SHORT_NAMES = new Intl.DisplayNames("en", { type: "region" });
const CODES = new Map(
  Object.entries(english.countries).flatMap(([code, names]) =>
    [names, SHORT_NAMES.of(code) ?? []].flat().map((name) => [folded(name), code.toLowerCase()] as const),
  ),
);

/** Only for a present-day country's own name: an empire did not fly its heir's flag. */
export function flagOf(nation: string): string | undefined {
  return FILES[`../../../node_modules/flag-icons/flags/4x3/${CODES.get(folded(nation))}.svg`];
}

const FIELDS = ["#27488f", "#1d6b4f", "#7a2848", "#55378c", "#17657a", "#8a5a16", "#93311f", "#3f5a23"];
const METALS = ["#f3ecd9", "#e8c468"];
const ORDINARIES = [
  "M9 0h5v9.5h18v5H14V24H9v-9.5H0v-5h9z",
  "M0 0h5l27 20v4h-5L0 4z",
  "M0 20 16 6l16 14v4h-3L16 12.5 3 24H0z",
  "M16 3l8 9-8 9-8-9z",
  "M16 5.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13z",
  "M0 5h32v4H0zM0 15h32v4H0z",
  "M0 0l15 12L0 24z",
];

/** The same arms for the same name, always. */
export function emblemOf(nation: string): { field?: string; metal?: string; ordinary?: string } {
  const seed = [...nation].reduce((hash, letter) => (hash * 131 + (letter.codePointAt(0) ?? 0)) % 1_000_003, 7);
  return {
    field: FIELDS[seed % FIELDS.length],
    metal: METALS[(seed >> 3) % METALS.length],
    ordinary: ORDINARIES[seed % ORDINARIES.length],
  };
}

/** A flag's commonest strong colour. Red counts for less, because red also means failure. */
async function colourOf(flag: string): Promise<string | undefined> {
  const image = Object.assign(new Image(), { src: flag });
  await image.decode();
  const canvas = document.createElement("canvas").getContext("2d");
  canvas?.drawImage(image, 0, 0, 32, 24);
  const pixels = canvas?.getImageData(0, 0, 32, 24).data ?? [];
  const votes = new Map<string, number>();
  for (let at = 0; at < pixels.length; at += 4) {
    const [red = 0, green = 0, blue = 0] = pixels.slice(at, at + 3);
    if (Math.max(red, green, blue) - Math.min(red, green, blue) < 50) continue;
    const colour = `rgb(${red} ${green} ${blue})`;
    votes.set(colour, (votes.get(colour) ?? 0) + (red > 2 * green && red > blue ? 0.2 : 1));
  }
  return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0];
}

export function useNationAccent(nation: string | null): void {
  useEffect(() => {
    if (!nation) return;
    const root = document.documentElement;
    const flag = flagOf(nation);
    let wanted = true;
    (flag ? colourOf(flag) : Promise.resolve(emblemOf(nation).field)).then((colour) => {
      if (!wanted || !colour) return;
      root.style.setProperty("--nation", colour);
      root.toggleAttribute("data-nation", true);
    });
    return () => {
      wanted = false;
      root.removeAttribute("data-nation");
    };
  }, [nation]);
}
