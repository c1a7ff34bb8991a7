// What a person would see of an element: whether it is on screen, and what it says.

const DATE = /\d{1,4}[/.-]\d{1,2}[/.-]-?\d{1,4}(\s?(BC|AD)\b)?/g;
const ORNAMENTS = /^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu;
const WORDLESS = new Set(["svg", "style", "script", "textarea", "select"]);
const LONGEST_NAME = 300;

const tidy = (text) => text.replace(/\s+/g, " ").trim();

/** Without dates and ornaments, unless a symbol such as » is all that a control has for a name. */
function bare(text) {
  const undated = tidy(text.slice(0, LONGEST_NAME).replace(DATE, " "));
  return undated.replace(ORNAMENTS, "") || undated;
}

/** The runs of text in an element. Unlike innerText, they keep their case and cost no layout. */
function pieces(element, found = []) {
  let run = "";
  const flush = () => {
    if (run.trim()) found.push(tidy(run));
    run = "";
  };
  for (const child of element.childNodes) {
    if (child.nodeType === Node.TEXT_NODE) run += child.data;
    if (child.nodeType !== Node.ELEMENT_NODE) continue;
    flush();
    if (!WORDLESS.has(child.localName)) pieces(child, found);
  }
  flush();
  return found;
}

const words = (element) => pieces(element).join(" ");

/** Everything by which an element may be called. */
function names(element) {
  const runs = pieces(element);
  const labels = ["aria-label", "title", "placeholder"].map((name) => element.getAttribute(name));
  return [...labels, runs.join(" "), runs.find((run) => /\p{L}/u.test(run))].filter(Boolean).map(bare);
}

const overlap = (from, to, start, end) => Math.min(to, end) - Math.max(from, start) > 1;
const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";

/**
 * "here" or "scrolled" when a person could see it, at once or by scrolling, and otherwise null. A closed panel may stay
 * mounted: transparent, collapsed, or slid off the screen.
 */
function whereabouts(element) {
  if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return null;
  let { left, right, top, bottom } = element.getBoundingClientRect();
  let place = "here";
  let position = getComputedStyle(element).position;
  const roots = [document.body, document.documentElement];
  for (let up = element.parentElement; up && !roots.includes(up) && position !== "fixed"; up = up.parentElement) {
    const style = getComputedStyle(up);
    if (position === "absolute" && style.position === "static") continue;
    position = style.position;
    if (style.overflow === "visible" || style.display === "contents") continue;
    const frame = up.getBoundingClientRect();
    if (scrolls(style.overflowY) && up.scrollHeight > up.clientHeight)
      [top, bottom, place] = [frame.top, frame.bottom, "scrolled"];
    if (scrolls(style.overflowX) && up.scrollWidth > up.clientWidth)
      [left, right, place] = [frame.left, frame.right, "scrolled"];
    if (!overlap(left, right, frame.left, frame.right) || !overlap(top, bottom, frame.top, frame.bottom)) return null;
  }
  if (!overlap(left, right, 0, innerWidth) || bottom - top <= 1) return null;
  const locked = roots.some((root) => root && ["hidden", "clip"].includes(getComputedStyle(root).overflowY));
  if (position !== "fixed" && !locked && document.documentElement.scrollHeight > innerHeight) return "scrolled";
  return overlap(top, bottom, 0, innerHeight) ? place : null;
}

const visible = (element) => whereabouts(element) !== null;
const enabled = (element) => !element.closest(':disabled, [aria-disabled="true"], [data-disabled="true"]');

function spots(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  const spot = ([across, down]) => ({ x: left + width * across, y: top + height * down });
  return [
    [0.5, 0.5],
    [0.2, 0.5],
    [0.8, 0.5],
    [0.5, 0.2],
    [0.5, 0.8],
  ].map(spot);
}

/** Whether a click on `hit` is one on `element`, and not on another button within it. */
function reaches(hit, element) {
  if (!hit || !element.contains(hit)) return false;
  const button = hit.closest("button, a[href]");
  return !button || button.contains(element) || words(button) === words(element);
}

/** A point at which a click would reach the element, scrolling to it if need be. */
function openSpot(element) {
  const look = () => spots(element).find(({ x, y }) => reaches(document.elementFromPoint(x, y), element));
  const spot = look();
  if (spot || whereabouts(element) !== "scrolled") return spot;
  element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  return look();
}

/** The outermost element around this one that invites a click by its cursor. */
function underCursor(element) {
  if (!element || getComputedStyle(element).cursor !== "pointer") return null;
  return underCursor(element.parentElement) ?? element;
}

/** The nearest that has a click handler, as React gives each that listens. Its root has one too, but is no card. */
function handling(element) {
  if (!element || element.textContent.length > LONGEST_NAME || element.querySelector("button, textarea")) return null;
  return element.onclick ? element : handling(element.parentElement);
}

const pointed = (element) => underCursor(element) ?? handling(element);

export default () => ({ pointed, bare, pieces, words, names, visible, enabled, spots, reaches, openSpot });
