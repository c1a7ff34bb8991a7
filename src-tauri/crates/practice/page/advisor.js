import { button, h, markdown, paragraphs, scrollToEnd } from "./dom.js";
import { icon } from "./icons.js";
import { closePanel, composer, isOpen, openPanel, scroller } from "./panel.js";
import { advisorPrompt, rewrittenAdvisorPrompt, taskPrompt } from "./prompt.js";
import { fires, forbidden } from "./server.js";
import { layout } from "./skin.js";
import { readOnly, state } from "./state.js";
import { simpleChat } from "./wire.js";

const MESSAGES_SHOWN = 20;

const bubble = ({ sender, message }) => (sender === "user" ? h("div.card.mine", message) : markdown(message, ".card"));

/** The words so far of a `{"message": ...}` that is still arriving. */
const wordsSoFar = (json) => (/"message":"((?:[^"\\]|\\.)*)/.exec(json)?.[1] ?? "").replaceAll("\\n", "\n");

export function toggleAdvisor() {
  if (isOpen("advisor")) return closePanel("right");
  const messages = h(
    `div.stack${layout(".flex.grow.flex-col.gap-3")}`,
    state.advice.slice(-MESSAGES_SHOWN).map(bubble),
  );
  const list = scroller(messages);
  const { send, element } = composer("Ask your advisor...", ask, { sendLabel: "Send message" });

  async function ask(text) {
    if (!send.isConnected) return;
    const stopper = new AbortController();
    const stop = button(".icon.send", () => stopper.abort(), icon("square"));
    const reply = markdown("", ".card");
    const show = (words) => {
      if (!reply.isConnected) messages.append(reply);
      reply.replaceChildren(...paragraphs(words));
    };
    send.replaceWith(stop);
    messages.append(bubble({ sender: "user", message: text }));
    try {
      const prompt = (await fires("UnparseablePrompt")) ? rewrittenAdvisorPrompt : advisorPrompt;
      if (state.round % 4 === 2) {
        await simpleChat("eventConsolidator", () => taskPrompt("Sum up the older events."), {});
      }
      const options = { signal: stopper.signal, onText: (json) => show(wordsSoFar(json)) };
      show((await simpleChat("chatWithAdvisor", () => prompt(text), { text }, options)).message);
    } catch (error) {
      messages.append(h("p.error", error.message));
    }
    while (messages.childElementCount > MESSAGES_SHOWN) messages.firstChild.remove();
    stop.replaceWith(send);
    scrollToEnd(list);
  }

  const chips = ["Game summary", "Strategic advice"].map((label) => button(".chip", () => ask(label), label));
  const tools = button(".icon", forbidden("Clear advisor chat"), icon("broom"));
  const body = [list, !readOnly() && [h("div.row.chips", chips), element]];
  openPanel("right", { name: "advisor", title: "Advisor", tools, body });
  scrollToEnd(list);
}
