import { h, root } from "./dom.js";
import { showGame } from "./game.js";
import { showLibrary, showLiveGame, showPreset, showPresets } from "./lobby.js";

const PAGES = { games: showLibrary, presets: showPresets, game: showGame, live: showLiveGame };
const [, section, id] = location.pathname.split("/");

try {
  await (section === "presets" && id ? showPreset : PAGES[section])(id);
} catch (error) {
  root.replaceChildren(h("main.lobby", h("h1", "Something went wrong"), h("p", error.message)));
}
