// The two places where a panel can be open, and the parts that panels share.
import { button, h, root } from "./dom.js";
import { icon } from "./icons.js";
import { french, layout, t } from "./skin.js";
import { watch } from "./state.js";

const open = {};

export const isOpen = (name) => Object.values(open).some((panel) => panel?.name === name);

export function closePanel(side) {
  const panel = open[side];
  open[side] = undefined;
  panel?.element.remove();
  panel?.unwatch();
  panel?.onClose?.();
}

/** `refresh` runs now and whenever the game changes, for as long as the panel is open. */
export function openPanel(side, { name, title, tools, body, refresh = () => {}, onClose, closable = true }) {
  closePanel(side);
  const close = closable && button(".icon", () => closePanel(side), icon("x"));
  const element = french
    ? h(`aside.panel.${side}`, h("div.cadre", h("div.head", h("h3", title), h("span.row", tools, close)), body))
    : h(`div.panel.${side}`, h("header.head", h("h2", title), tools, close), body);
  root.append(element);
  open[side] = { name, element, onClose, unwatch: watch(refresh) };
  refresh();
}

export const scroller = (...parts) => h(`div.scroller${layout(".min-h-0.flex-1.overflow-y-auto")}`, parts);

/** A text box followed by its buttons. As on the real site, it is not a form. */
export function composer(placeholder, onSend, { before, sendLabel } = {}) {
  const box = h("textarea", { placeholder: t(placeholder), rows: 2 });
  const submit = () => {
    const text = box.value.trim();
    box.value = "";
    if (text) onSend(text);
  };
  const send = button(".icon.send", submit, { "aria-label": sendLabel && t(sendLabel) }, icon("send-message"));
  const buttons = [before, button(".icon", undefined, icon("mic")), send];
  return { box, send, element: h("div.composer", box, french ? h("span.row", buttons) : buttons) };
}
