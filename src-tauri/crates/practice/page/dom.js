export const root = document.getElementById("__next");

function fill(element, classes, parts) {
  element.classList.add(...classes);
  if (classes.length === 0) element.removeAttribute("class");
  for (const part of parts.flat(Infinity)) {
    if (part instanceof Node || typeof part === "string") element.append(part);
    else if (part) {
      for (const [name, value] of Object.entries(part)) {
        if (typeof value === "function") element[name] = value;
        else if (value !== undefined) element.setAttribute(name, value);
      }
    }
  }
  return element;
}

/** Builds `tag.class.class` from attribute objects and children. Strings are always text. */
export function h(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), classes, parts);
}

export function svg(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, parts);
}

export function button(classes, onclick, ...parts) {
  return h(`button${classes}`, { type: "button", onclick }, parts);
}

/** Paragraphs and bold: all the Markdown that the game writes. */
export function paragraphs(text) {
  const spans = (line) => line.split("**").map((span, i) => (i % 2 ? h("strong", span) : span));
  return text.split("\n\n").map((line) => h("p", spans(line)));
}

export const markdown = (text, classes = "") => h(`div.markdown-content${classes}`, paragraphs(text));

export function scrollToEnd(element) {
  element.scrollTop = element.scrollHeight;
}
