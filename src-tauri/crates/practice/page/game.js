// The game screen: the bars around the map, the round on show, and the faults that change the page.
import { openActions } from "./actions.js";
import { toggleAdvisor } from "./advisor.js";
import { cacheFaults, exposeCache } from "./cache.js";
import { openChats, openRoom } from "./chats.js";
import { longDate } from "./dates.js";
import { closeDialog, DIALOGS, showDialog } from "./dialogs.js";
import { button, h, root } from "./dom.js";
import { icon } from "./icons.js";
import { createMap, drawMap } from "./map.js";
import { openMenu } from "./menu.js";
import { closePanel, isOpen } from "./panel.js";
import { chances, get, listen } from "./server.js";
import { french, t } from "./skin.js";
import { amendRound, announce, applyPatch, currentRound, readOnly, state, watch } from "./state.js";
import { openJumpOptions, showEvents } from "./timeline.js";

const QUIET_FAULTS = ["NoCache", "ChangedCache", "RenamedControl"];
const ANY_TIME = [...QUIET_FAULTS, "SignInPrompt", "Captcha", "KnownPopup", "UnknownPopup"];
const ON_LOAD = [...ANY_TIME, "StartPlayingOnReload", "IntroSlides"];
const AFTER_JUMP = [...ANY_TIME, "Catalyst"];

const toggle = (name, open) => () => (isOpen(name) ? closePanel("left") : open());
const actionsButton = button(".round", toggle("actions", openActions));

/** "idle", "waiting" for a jump's reply, or "telling" its events. */
let jump = "idle";
/** Patches that came while waiting: the page learns of a jump from its reply, or not at all. */
const heldBack = [];

const clock = {
  start() {
    jump = "waiting";
  },
  catchUp() {
    jump = "telling";
    for (const patch of heldBack.splice(0)) receive(patch);
  },
  async finish() {
    const jumped = readOnly();
    if (jumped) await giveChances(AFTER_JUMP);
    jump = "idle";
    showRound(state.round);
    const overture = jumped && state.rooms.get(`overture-${state.round}`);
    if (overture) openRoom(overture);
  },
};

function setFault(fault, on) {
  if (fault === "RenamedControl") {
    actionsButton.setAttribute("aria-label", on ? "Decrees" : "Actions");
    actionsButton.replaceChildren(icon(on ? "scroll" : "zap"));
  } else if (fault in DIALOGS) {
    (on ? showDialog : closeDialog)(fault);
    if (fault === "Catalyst" && on) amendRound({ catalysts: { midnight: { title: "A courier at midnight" } } });
  } else cacheFaults[on ? "add" : "delete"](fault);
}

async function giveChances(faults) {
  const fired = await chances(...faults);
  for (const fault of faults) {
    if (fired.includes(fault) || QUIET_FAULTS.includes(fault)) setFault(fault, fired.includes(fault));
  }
}

async function flip({ fault, on }) {
  if (fault === "EmptyBalance") state.broke = on;
  if (!on) setFault(fault, false);
  else if (ANY_TIME.includes(fault)) await giveChances([fault]);
  announce();
}

function receive(patch) {
  if (patch.kind === "flip") return flip(patch);
  if (patch.kind === "reload") return location.replace(location.pathname);
  if (jump === "waiting") return heldBack.push(patch);
  const following = jump === "idle" && !readOnly();
  applyPatch(patch);
  if (following && readOnly()) showRound(state.round);
  else announce();
}

function showRound(round) {
  state.shown = round;
  history.replaceState(null, "", `?round=${round}`);
  announce();
}

function browse(step) {
  if (jump !== "idle") return;
  closePanel("left");
  closePanel("right");
  showRound(Math.max(1, state.shown + step));
}

function jumpForward() {
  if (readOnly()) browse(1);
  else if (jump === "idle") openJumpOptions(clock);
}

function flagOf(color) {
  const stripes = `<path d="M0 0h3v3H0z" fill="${color}"/><path d="M1 0h1v3H1z" fill="#f3ecd9"/>`;
  return `data:image/svg+xml,${encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 3">${stripes}</svg>`)}`;
}

function drawScreen() {
  const [nation, balance, date] = [h("strong"), h("span.pill"), h("span.today")];
  const flag = h("img", { src: flagOf(currentRound().countryDescriptions[state.game.playerCountry].color) });
  const brand = h("div.brand", nation, h("span.muted", "Regent practice game"));
  const back = button(".icon", () => browse(-1), icon("chevron-left"));
  const top = [
    h("div.plate", button(".icon", toggle("menu", openMenu), icon("more-vertical")), brand, balance),
    h("div.plate", back, date, button(".icon.send", jumpForward, icon("jump-forward"))),
  ];
  const chats = button(".round", toggle("chats", openChats), { "aria-label": t("Chats") }, icon("message-circle"));
  const advisor = h(
    "div.flag.cursor-pointer.h-12.w-12",
    { onclick: () => jump !== "waiting" && toggleAdvisor() },
    flag,
  );
  const bottom = french
    ? h("div.bar.bottom.pwa-safe-bottom", h("nav.row", h("span", actionsButton), h("span", chats)), h("span", advisor))
    : h("div.bar.bottom.pwa-safe-bottom", h("div.row", chats, actionsButton), advisor);
  root.replaceChildren(createMap(), h(french ? "nav.bar.top" : "header.bar.top", top), bottom);
  watch(() => {
    const { playerCountry, rounds } = state.game;
    nation.textContent = playerCountry;
    flag.alt = `${playerCountry} flag`;
    balance.textContent = `$${(state.broke ? 0 : state.balance / 1000).toFixed(3)}`;
    date.textContent = longDate(rounds[state.shown].startDate);
    drawMap(rounds[jump === "idle" ? state.shown : state.round]);
  });
}

export async function showGame(id) {
  root.replaceChildren(h("p.loading", "Loading map..."));
  state.regions = await get("/page/map.json");
  let screenIsUp = false;
  const early = [];
  await new Promise((ready, failed) => {
    const onPatch = (patch) => {
      if (screenIsUp) receive(patch);
      else if (patch.kind === "ready") ready(Object.assign(state, { broke: patch.broke }));
      else if (patch.kind === "flip" || patch.kind === "reload") early.push(patch);
      else applyPatch(patch, id);
    };
    listen(id, onPatch).catch(failed);
  });
  await giveChances(ON_LOAD);
  if (sessionStorage.getItem("justCreated") === id) showDialog("StartPlayingOnReload");
  sessionStorage.removeItem("justCreated");

  const query = new URLSearchParams(location.search);
  const asked = Number(query.get("round"));
  exposeCache();
  drawScreen();
  showRound(asked in state.game.rounds ? asked : state.round);
  if (query.get("view") === "jumpForward") {
    if (readOnly()) showEvents(state.shown);
    else openJumpOptions(clock);
  }
  screenIsUp = true;
  early.forEach(receive);
}
