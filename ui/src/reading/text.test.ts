import { expect, test } from "vitest";
import { unreadRanges, withSentence } from "./text";

test.each([
  ["", "Conquer Peru.\n"],
  ["Be wise", "Be wise\n\nConquer Peru.\n"],
  ["## Goals\n1. Rest.\n\n## Never\n- Lie.\n", "## Goals\n1. Rest.\n2. Conquer Peru.\n\n## Never\n- Lie.\n"],
  ["## Goals\n## Never\n- Lie.", "## Goals\n\nConquer Peru.\n## Never\n- Lie.\n"],
  ["**Never:**\n- Lie.", "**Never:**\n- Lie.\n\n## Goals\n- Conquer Peru.\n"],
  ["## Forbidden\n- Lie.", "## Forbidden\n- Lie.\n\n## Goals\n- Conquer Peru.\n"],
  ["## Goals\nAvoid these:\n- War.", "## Goals\nAvoid these:\n- War.\n\n## Goals\n- Conquer Peru.\n"],
])("a picked sentence goes where it means what it says, in %j", (text, expected) => {
  expect(withSentence(text, "Conquer Peru.")).toBe(expected);
});

test("unread sentences are found through emphasis and wrapping, each in its own place", () => {
  const text = "Conquer Peru. Stay **out** of\n> war 🕊.\nNever:\n- Conquer Peru.";
  const ranges = unreadRanges(text, [
    { text: "Conquer Peru.", reader: "form" },
    { text: "Stay out of war 🕊.", reader: "nobody" },
    { text: "Conquer Peru.", reader: "nobody" },
    { text: "", reader: "nobody" },
  ]);
  expect(ranges.map((range) => text.slice(...range))).toEqual(["Stay **out** of\n> war 🕊.", "Conquer Peru."]);
  expect(ranges[1]?.[1]).toBe(text.length);
});
