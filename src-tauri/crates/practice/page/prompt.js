// The prompts. Their headings and line formats are the real site's; the prose between them is ours.
import { isoDate, longDate, plainDate } from "./dates.js";
import { currentRound, regionName, state } from "./state.js";

const RULES = `Write each order as one plain sentence that names a country. Orders are understood when they do one of these:
- Build factories. Industry, regions and trade agreements each let you supply one more army.
- Raise an army in one of your regions (at most three a week).
- Fortify one of your regions (three levels, each worth an army in defence).
- Move your armies to one of your regions. It takes effect before that week's battles.
- Invade a region that borders yours. Only armies in bordering regions fight, and they must outnumber the defenders, their forts and their allies. Each battalion on the map is one army.
- Propose an alliance, offer a trade agreement, offer peace, or impose or lift an embargo. Offers can be made in a chat too.
A nation that survives your attack fights back until there is peace.`;

const GUIDELINES = "Speak as a loyal minister would, in a few short paragraphs. Never act on the ruler's behalf.";
const REMINDER = "Remember, it is crucially important that you guide the player towards steps that can be taken now.";
const CHAT_ROUNDS = 3;

const HEADINGS = {
  A: {
    map: "*** Description of the Map in the CURRENT Round: ***",
    player: (name) => `\n**Status of ${name}:**`,
    bullet: "- ",
    now: "- Actions Taken by Player THIS ROUND:",
    earlier: "\n- Actions Taken by Player in the ENTIRE GAME:",
    date: "- Date of the Player’s current round:",
    events: (body) =>
      `**[Event history of this specific Game]**\nWhat has happened so far, oldest first.\n\n**\n${body}\n**`,
    chats: "**[Recent Diplomacy]**",
  },
  B: {
    map: "Description of the Map in the CURRENT Round:",
    player: (name) => `Player polity, ${name}, details:`,
    bullet: "",
    now: "Player Actions Taken in THIS ROUND:",
    earlier: "Player Actions Taken throughout the ENTIRE GAME, excluding the current round:",
    date: "Date of the current round:",
    events: (body) => `[Other Guidelines]\n${GUIDELINES}\n\n[Event History]\n${body}`,
    chats: "[Recent Diplomacy]",
  },
};

const titleCase = (name) => name.toLowerCase().replace(/(^| )\S/g, (letter) => letter.toUpperCase());
const stationed = (unit) => `"${regionName(unit.location.regionID)}"`;
const player = () => state.game.playerCountry;

function roundsBetween(first, last) {
  return Array.from({ length: last - first + 1 }, (_, i) => state.game.rounds[first + i]);
}

function mapText(units) {
  const large = (polity) => Number(polity.regionsOwned.length > 12);
  const polities = Object.entries(currentRound().countryDescriptions);
  polities.sort(([a, first], [b, second]) => large(second) - large(first) || a.localeCompare(b));
  const blocks = polities.map(([name, { regionsOwned }]) => {
    const regions = regionsOwned.map((id) => `"${regionName(id)}"`).join(", ");
    const armies = (units[name] ?? []).map((unit) => `"${unit.name}" Stationed in the Region of ${stationed(unit)}`);
    return `"${titleCase(name)}":\nAll Owned Regions:\n${regions || "None"}\nAll Battalions:\n${armies.join("\n") || "None"}`;
  });
  return blocks.join("\n\n");
}

function ordersText(rounds) {
  const saved = rounds.flatMap((round) => round.actionsByPlayer).filter((action) => !state.unsaved.has(action));
  return saved.map((action) => `Action Date: ${action.date}\n${action.description}`).join("\n\n");
}

function eventText({ title, date, description, mapChanges }) {
  const created = mapChanges.filter((change) => change.feature);
  const updates = created.map(({ feature }) => `Created Map Feature: "${feature.name}"`).join("; ");
  return `Event Title and Date: "${title}" on ${date}\nDescription: "${description}"${updates && `\nMap Updates: "${updates}"`}`;
}

function historyText() {
  const { eventConsolidations, rounds } = state.game;
  const summaries = eventConsolidations.map(({ startRound, endRound, text }) => {
    const [from, to] = [startRound, endRound + 1].map((round) => isoDate(rounds[round].startDate));
    return `Summary of Events from ${from} AD - ${to} AD: "${text}"`;
  });
  const recent = roundsBetween((eventConsolidations.at(-1)?.endRound ?? 0) + 1, state.round);
  return [...summaries, ...recent.flatMap((round) => round.eventsBetweenStartDateAndEndDate).map(eventText)].join(
    "\n\n",
  );
}

function diplomacyText() {
  const first = Math.max(1, state.round - CHAT_ROUNDS + 1);
  const rounds = roundsBetween(first, state.round);
  const dates = rounds.map((round, i) => `Round ${first + i} on date (${plainDate(round.startDate)} AD)`);
  const chats = rounds.flatMap((round) => Object.values(round.chats));
  const said = (chat) => Object.values(chat.messages).map(({ senderName, message }) => `${senderName}: ${message}`);
  const text = chats.map((chat) => [`${chat.title}:`, ...said(chat)].join("\n")).join("\n\n");
  return `Talks held in ${dates.join(", ")}.\n${text || "No chats occurred in these rounds."}`;
}

function stateText() {
  const headings = HEADINGS[state.wording];
  const round = currentRound();
  const units = Object.groupBy(Object.values(round.mapFeatures), (unit) => unit.ownerName);
  const line = (unit) => `- "${unit.name}" | Stationed in the region of ${stationed(unit)} | "${unit.description}"`;
  return [
    headings.map,
    mapText(units),
    headings.player(player()),
    `${headings.bullet}All Regions Owned: `,
    round.countryDescriptions[player()].regionsOwned.map(regionName).join(", "),
    `${headings.bullet}Military Units:`,
    (units[player()] ?? []).map(line).join(",\n"),
    `Published Accounts: ${JSON.stringify(round.publishedAccounts)}`,
    headings.now,
    ordersText([round]) || "No player actions recorded for this round.",
    headings.earlier,
    ordersText(roundsBetween(1, state.round - 1)),
    headings.date,
    "Give your counsel as of this day.",
    `${longDate(round.startDate)} AD\n`,
    headings.events(historyText()),
    `\n${headings.chats}`,
    diplomacyText(),
  ].join("\n");
}

export function advisorPrompt(question) {
  const { startingTimelineText, rounds } = state.game;
  const earlier = state.advice.slice(-4).map(({ sender, message }) => `${sender}: ${message}`);
  const talk = [...earlier, `user: ${question}`].join("\n");
  if (state.wording === "A") {
    const opening = `You counsel the ruler of ${player()}. Answer in under 1000 characters.`;
    return `${opening}\n\nHow This Game Works\n${RULES}\n\n${stateText()}\n\n${REMINDER}\n\n${talk}`;
  }
  return [
    `You are roleplaying as the chief advisor of whoever rules the polity of ${player()}. Round one of the game is set in the date of ${isoDate(rounds[1].startDate)} AD.`,
    `[Context for This Game]\n${startingTimelineText}`,
    `[Game Mechanics and Premise]\n${RULES}`,
    "[Language]\nAnswer in English.",
    `[Game Details]\nThe facts of this game follow.\n${stateText()}`,
    `[Final Reminders]\n${REMINDER}`,
    talk,
    "Based on all the above, respond to the latest message from the user.",
  ].join("\n\n");
}

/** A preset author's own template, with none of the known headings. */
export function rewrittenAdvisorPrompt(question) {
  const { countryDescriptions, startDate } = currentRound();
  const holdings = Object.entries(countryDescriptions).map(
    ([name, { regionsOwned }]) => `${name} keeps ${regionsOwned.map(regionName).join(" / ") || "nothing"}`,
  );
  const opening = `O seer of ${player()}, on ${plainDate(startDate)} the world lies thus`;
  return `${opening}: ${holdings.join("; ")}.\n\nThe throne asks: ${question}`;
}

export const taskPrompt = (task) => `${task} The player rules ${player()}.\n\n${stateText()}`;
