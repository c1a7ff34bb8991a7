import { button, h, markdown, scrollToEnd } from "./dom.js";
import { icon } from "./icons.js";
import { composer, openPanel, scroller } from "./panel.js";
import { taskPrompt } from "./prompt.js";
import { currentRound, readOnly, state, write } from "./state.js";
import { simpleChat } from "./wire.js";

const LONGEST_NAME = 18;
const MESSAGES_SHOWN = 30;

// Only the latest exchange is waited for: replies that never come would use up the browser's few connections.
let exchange;

const titleOf = (room) => `Chat with ${room.others.join(", ")}`;
const cutShort = (name) => (name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 3)}...` : name);
const show = (panel) => openPanel("left", { name: "chats", ...panel });

export function openChats() {
  const list = scroller();
  const entry = (room) => button(".card", () => openRoom(room), titleOf(room));
  const refresh = () => {
    if (list.childElementCount !== state.rooms.size) list.replaceChildren(...[...state.rooms.values()].map(entry));
  };
  const start = !readOnly() && h("div.row.foot", button(".primary", chooseCountries, "Start New Chat"));
  show({ title: "Diplomatic Chats", body: [list, start], refresh });
}

function chooseCountries() {
  const chosen = new Set();
  const search = h("input", { placeholder: "Search countries...", oninput: draw });
  const [count, cards] = [h("h4"), h("div.grid")];
  const start = button(".primary", () => openRoom({ id: crypto.randomUUID(), others: [...chosen], messages: [] }));

  function card(name) {
    const toggle = () => {
      if (!chosen.delete(name)) chosen.add(name);
      draw();
    };
    return button(".card", toggle, h("div", cutShort(name)), chosen.has(name) && h("div.muted", "✓ Selected"));
  }

  function draw() {
    const names = Object.keys(currentRound().countryDescriptions).filter((name) => name !== state.game.playerCountry);
    const found = names.filter((name) => name.toLowerCase().includes(search.value.toLowerCase()));
    cards.replaceChildren(...found.sort().map(card));
    count.textContent = `Selected Countries (${chosen.size + 1}):`;
    start.textContent = `Chat with ${chosen.size} ${chosen.size === 1 ? "country" : "countries"}`;
    start.disabled = chosen.size === 0;
  }

  const footer = h("div.row.foot", button(".plain", openChats, "Cancel"), start);
  show({ title: "Start New Diplomatic Chat", body: [scroller(count, search, cards), footer] });
  draw();
}

export function openRoom(room) {
  const { id, others } = room;
  const messages = () => state.rooms.get(id)?.messages ?? [];
  const [bubbles, notice] = [h("div.stack"), h("p.muted")];
  const list = scroller(bubbles, notice);

  async function send(text) {
    exchange?.abort();
    exchange = new AbortController();
    const { signal } = exchange;
    const ask = (stage, task, speaker) => simpleChat(stage, () => taskPrompt(task), { chat: id, speaker }, { signal });
    const before = messages().length;
    notice.textContent = `${others[0]} is preparing a response...`;
    try {
      await write({ say: { chat: id, with: others, text } }, () => messages().length > before);
      for (const other of others) {
        const speaker = others.length > 1 ? (await ask("nextSpeaker", "Choose who speaks next.")).nextSpeaker : other;
        notice.textContent = `${speaker} is preparing a response...`;
        await ask("chatWithUser", `Answer as ${speaker} to this message: ${text}\n`, speaker);
      }
      notice.textContent = "";
    } catch (error) {
      if (!signal.aborted) notice.textContent = error.message;
    }
  }

  function bubble({ senderName, message }) {
    return h(others.includes(senderName) ? "div.card" : "div.card.mine", h("h4", senderName), markdown(message));
  }

  function refresh() {
    const shown = messages().slice(-MESSAGES_SHOWN).map(bubble);
    bubbles.replaceChildren(...(shown.length > 0 ? shown : [h("p.muted", "No messages yet")]));
    scrollToEnd(list);
  }

  const { element } = composer("Type your message...", send, { before: button(".icon", undefined, icon("users")) });
  const tools = button(".icon", openChats, icon("chevron-left"));
  show({ title: titleOf(room), tools, body: [list, !readOnly() && element], refresh });
}
