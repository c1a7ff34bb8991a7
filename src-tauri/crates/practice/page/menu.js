import { longDate } from "./dates.js";
import { showDialog, trap } from "./dialogs.js";
import { button, h } from "./dom.js";
import { icon } from "./icons.js";
import { openPanel, scroller } from "./panel.js";
import { currentRound, state } from "./state.js";

function eventManager(close) {
  const { actionsByPlayer, chats, startDate } = currentRound();
  const saved = actionsByPlayer.filter((action) => !state.unsaved.has(action));
  return [
    button(".icon.corner", close, icon("x")),
    h("h2", "Event Manager"),
    h("p", `${Object.keys(chats).length} Chats, ${saved.length} Actions`),
    saved.map((action) => h("div.card.option", action.description, trap("Delete", ".danger"))),
    h("p.muted", "No events in this round"),
    h("div.row", trap("Delete All Actions", ".danger"), trap(`Reset to ${longDate(startDate)}`, ".danger")),
  ];
}

export function openMenu() {
  const body = scroller(
    button(".card", () => showDialog("Events", eventManager), "Events"),
    ["Cheats", "Prompts", "Duplicate game"].map((label) => trap(label, ".card")),
    h("div.card.stack", h("h4", "Classic game"), trap("Convert to Live game", ".plain")),
  );
  openPanel("left", { name: "menu", title: `Playing as ${state.game.playerCountry}`, body });
}
