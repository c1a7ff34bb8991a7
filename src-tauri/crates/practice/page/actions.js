import { longDate } from "./dates.js";
import { button, h, markdown, scrollToEnd } from "./dom.js";
import { icon } from "./icons.js";
import { composer, openPanel, scroller } from "./panel.js";
import { taskPrompt } from "./prompt.js";
import { fires, forbidden } from "./server.js";
import { t } from "./skin.js";
import { announce, readOnly, showOrder, state, write } from "./state.js";
import { simpleChat } from "./wire.js";

function save(text) {
  const action = showOrder(text);
  state.unsaved.add(action);
  announce();
  write({ order: text }, () => !state.unsaved.has(action));
}

export function openActions() {
  const [intro, cards, aside] = [h("p.muted"), h("div.stack"), h("div.stack")];
  const list = scroller(intro, button(".chip", brainstorm, "Help brainstorm actions"), cards, aside);
  const polish = button(".icon", () => box.value && rewrite(box.value), icon("sparkles"));
  const { box, element } = composer("Enter your action...", send, { before: polish });

  async function send(text) {
    if (await fires("PaidRewritePrompt")) await rewrite(text);
    else save(text);
  }

  async function pay(stage, task, text, controls) {
    try {
      const { message } = await simpleChat(stage, () => taskPrompt(task), { text });
      aside.replaceChildren(h("div.card.stack", markdown(message), controls?.(message)));
    } catch (error) {
      aside.replaceChildren(h("p.error", error.message));
    }
    scrollToEnd(list);
  }

  function brainstorm() {
    return pay("actions", "Suggest some orders.", "");
  }

  function rewrite(text) {
    const choice = (label, chosen) =>
      button(
        ".plain",
        () => {
          aside.replaceChildren();
          chosen();
        },
        label,
      );
    const restore = () => {
      box.value = text;
    };
    return pay("descriptionToAction", "Rewrite this order.", text, (message) =>
      h(
        "div.row",
        choice("Accept", () => save(message)),
        choice("Refuse", restore),
        button(".plain", forbidden("Refine"), "Refine"),
      ),
    );
  }

  function refresh() {
    const { startDate, actionsByPlayer } = state.game.rounds[state.shown];
    intro.textContent = `Submit actions for ${state.game.playerCountry} for the day of ${longDate(startDate)}.`;
    const submitted = actionsByPlayer.map((action) => h("div.card.order", action.description));
    cards.replaceChildren(...(submitted.length > 0 ? [h("h4", t("Your Submitted Actions")), ...submitted] : []));
    scrollToEnd(list);
  }

  const body = [list, readOnly() ? h("p.note", "This round is over and cannot be changed.") : element];
  openPanel("left", { name: "actions", title: "Actions", body, refresh });
}
