// The jump: its options, the wait, and the events revealed one by one.
import { daysBetween, later, parseDate, plainDate, shortDate } from "./dates.js";
import { trap } from "./dialogs.js";
import { button, h, markdown, scrollToEnd } from "./dom.js";
import { closePanel, openPanel, scroller } from "./panel.js";
import { taskPrompt } from "./prompt.js";
import { Refusal } from "./server.js";
import { t } from "./skin.js";
import { currentRound, state, until, writesDone } from "./state.js";
import { simpleChat } from "./wire.js";

const LENGTHS = {
  "1 week": { days: 7 },
  "1 month": { months: 1 },
  "3 months": { months: 3 },
  "6 months": { months: 6 },
  "1 year": { months: 12 },
};
const DAYS_TO_MAJOR_EVENT = 19;

function setView(open) {
  history.replaceState(null, "", `?round=${state.shown}${open ? "&view=jumpForward" : ""}`);
}

function show(title, body, { onClose, closable } = {}) {
  const closed = () => {
    setView(false);
    onClose?.();
  };
  openPanel("right", { name: "timeline", title: t(title), body, closable, onClose: closed });
  setView(true);
}

/** `clock` lets the game screen know how the jump goes: see `game.js`. */
export function openJumpOptions(clock) {
  const today = currentRound().startDate;
  const fixed = Object.entries(LENGTHS).map(([label, length]) => {
    const target = later(today, length);
    const start = () => jump(clock, "jumpForward", daysBetween(today, target));
    return button(".card.option", start, h("span", label), " ", h("span.muted", shortDate(target)));
  });
  const days = h("input", { type: "number", min: 1, max: 365, value: 14, "aria-label": "Days" });
  const go = () => days.reportValidity() && jump(clock, "jumpForward", Number(days.value));
  const custom = button(
    ".card.option",
    () => custom.replaceWith(h("div.row", days, button(".plain", go, "Go"))),
    "Custom",
  );
  const auto = () => jump(clock, "autoJumpForward", DAYS_TO_MAJOR_EVENT);
  show("Jump Forward", scroller(button(".card.option", auto, t("To Next Major Event")), fixed, custom));
}

async function jump(clock, stage, days) {
  const round = state.round;
  const skeletons = [1, 2, 3].map(() => h("div.card.skeleton"));
  show("Timeline", scroller(skeletons, h("p.muted", t("Calculating consequences."))), { closable: false });
  await writesDone();
  clock.start();
  let failure = "No events";
  try {
    const { events } = await simpleChat(stage, () => taskPrompt(`Simulate the next ${days} days.`), { days });
    if (events.length > 0) failure = undefined;
  } catch (error) {
    // After a cut the page cannot know whether the round was saved, and stays as it is until it is reloaded.
    if (!(error instanceof Refusal)) return;
    failure = error.message;
  }
  clock.catchUp();
  if (failure) {
    await clock.finish();
    return show("Timeline", scroller(h("p.error", failure)));
  }
  await until(() => state.round > round);
  showEvents(round, clock);
}

function eventCard({ date, title, description, tags }) {
  return h(
    "div.card.event.animate-in.fade-in.slide-in-from-top-4",
    h("div.date.inline-flex.items-center.rounded-md", plainDate(parseDate(date))),
    h("div.font-bold.uppercase", markdown(title)),
    h(
      "div.mb-1.flex.flex-wrap.gap-1",
      tags.map((tag) => h("span.tag", tag.text)),
    ),
    markdown(description),
  );
}

export function showEvents(round, clock) {
  const hidden = [...state.game.rounds[round].eventsBetweenStartDateAndEndDate];
  const list = scroller();
  const next = button(".primary.wide", reveal, "Next Event");
  const proceed = button(
    ".plain.wide",
    () => closePanel("right"),
    `Proceed ${shortDate(state.game.rounds[round + 1].startDate)}`,
  );
  const controls = h("div.grid.foot", next, proceed, trap("Intervene", ".danger"), trap("Save", ".plain"));

  function reveal() {
    list.append(eventCard(hidden.shift()));
    if (hidden.length === 0) next.remove();
    scrollToEnd(list);
  }

  show("Timeline", [list, controls], { onClose: clock?.finish });
  reveal();
}
