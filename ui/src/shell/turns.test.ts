import { expect, test } from "vitest";
import { advanceLabel, journey, span, turnNoun } from "./turns";

test.each([
  ["1 week", "Advance week", "week", "That is 3 weeks of the game."],
  ["1 year", "Advance year", "year", "That is 3 years of the game."],
  ["3 months", "Advance 3 months", "turn", "That is 9 months of the game."],
  ["6 hours", "Advance 6 hours", "turn", "That is 18 hours of the game."],
  ["To Next Major Event", "Advance turn", "turn", "The game decides how long each turn lasts."],
])("a turn of %s is called what it is", (jump, ...words) => {
  expect([advanceLabel(jump), turnNoun(jump), span(jump, 3)]).toEqual(words);
});

test.each([
  ["1 week", "1936-01-01", "1936-01-15", "exact", "2 turns of 1 week will end on about 15 January 1936."],
  ["1 year", "1936-01-01", "1936-02-01", "overshoots", "1 January 1937, 335 days after"],
  ["1 month", "1936-01-31", "1936-02-29", "exact", "1 turn of"],
  ["3 months", "1936-01-01", "1946-01-01", "exact", "40 turns"],
  ["6 hours", "1936-01-01", "1936-01-03", "exact", "8 turns"],
  ["1 year", "0002-03-01 BC", "0001-03-01", "exact", "2 turns"],
  ["1 week", "0218-03-01 BC", "0219-03-01 BC", "passed", "already at 1 March 218 BC"],
  ["1 week", "1936-01-01", "1936-01-01", "passed", "Choose a later date"],
  ["Auto-jump", "1936-01-01", "1936-06-01", "overshoots", "The game decides"],
  ["1 year", null, "1936-06-01", "overshoots", "up to 1 year after"],
])("turns of %s from %s to %s", (jump, today, wanted, kind, words) => {
  expect(journey(jump, today, wanted)).toEqual({ kind, words: expect.stringContaining(words) });
});
