// Climbs the ladders of locator.rs.

const ROLES = ["button", "menuitem", "option", "radio", "tab", "checkbox"].map((role) => `[role="${role}"]`);
const PRESSABLE = ["button", "a[href]", "label", "summary", ".cursor-pointer", "[onclick]", ...ROLES].join();
const DIALOG = 'dialog, [role="dialog"], [role="alertdialog"]';

export default (kit) => {
  let site;
  const patterns = new Map();
  // Holds for one look at the page.
  const memory = new Map();

  function remember(key, work) {
    if (!memory.has(key)) {
      // Ends the search if rungs refer to each other in a circle.
      memory.set(key, []);
      memory.set(key, work());
    }
    return memory.get(key);
  }

  function says(texts, pattern) {
    if (!patterns.has(pattern)) patterns.set(pattern, new RegExp(pattern, "iu"));
    return texts.some((text) => patterns.get(pattern).test(text));
  }

  const isProse = (element) => Boolean(site.prose && element.closest(site.prose));
  const names = (element) => remember(element, () => (isProse(element) ? [] : kit.names(element)));
  const icons = (element) => [...element.querySelectorAll("svg")].map((icon) => icon.getAttribute("class") ?? "");
  const forbidden = (element) => Boolean(site.forbidden) && says(names(element), site.forbidden);

  /** The elements that have words of their own, prose aside. */
  function worded(root, found = []) {
    if (!root || ["svg", "script", "style"].includes(root.localName) || (site.prose && root.matches(site.prose)))
      return found;
    let own = false;
    for (let child = root.firstChild; child; child = child.nextSibling) {
      if (child.nodeType === Node.ELEMENT_NODE) worded(child, found);
      else own ||= child.nodeType === Node.TEXT_NODE && /\S/.test(child.data);
    }
    if (own && root.childElementCount < 8) found.push(root);
    return found;
  }

  /** The dialog, or the largest part of the page around an element that holds no landmark and at most one box. */
  function panelOf(element) {
    const landmarks = site.landmarks.flatMap(all).filter((landmark) => landmark !== element);
    const boxes = remember("boxes", kit.boxes);
    let panel = element;
    for (let up = panel.parentElement; up && up !== document.body; up = up.parentElement) {
      const held = (others) => others.filter((other) => up.contains(other)).length;
      if (held(landmarks) > 0 || held(boxes) > 1) break;
      panel = up;
      if (up.matches(DIALOG) || getComputedStyle(up).position === "fixed") break;
    }
    return panel;
  }

  function closest(found, anchor, lastOf) {
    const follows = (element) => anchor.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING;
    for (let up = anchor.parentElement; up; up = up.parentElement) {
      const within = found.filter((element) => up.contains(element) && (!lastOf || follows(element)));
      if (within.length >= (lastOf ?? 1))
        return lastOf ? within.slice(-1).filter(() => within.length === lastOf) : within;
    }
    return [];
  }

  function inCorner(element, corner) {
    const { x, y } = kit.spots(element)[0];
    const third = (place, size, low, high) => (place < size / 3 && low) || (place > (size * 2) / 3 && high);
    return `${third(y, innerHeight, "top", "bottom")}_${third(x, innerWidth, "left", "right")}` === corner;
  }

  function candidates(css, root) {
    const texts = () => remember("words", () => worded(document.body)).filter((element) => root.contains(element));
    if (css === "*") return texts();
    if (css === "pointer")
      return [...new Set(texts().map(kit.pointed))].filter((card) => card && !card.closest(PRESSABLE));
    try {
      return root === document ? kit.everywhere(css ?? PRESSABLE) : [...root.querySelectorAll(css ?? PRESSABLE)];
    } catch {
      // An imported selector may be malformed. The rest of its ladder still holds.
      return [];
    }
  }

  function match(rung) {
    const [holder, anchor] = [rung.inside, rung.near].map((control) => control && all(control)[0]);
    if ((rung.after && !kit.justPressed(rung.after)) || (rung.inside && !holder) || (rung.near && !anchor)) return [];
    let found = candidates(rung.css, holder ? panelOf(holder) : document).filter(
      (element) =>
        (!rung.text || says(names(element), rung.text)) &&
        (!rung.label || names(element).includes(rung.label)) &&
        (!rung.outside || !element.closest(rung.outside)) &&
        kit.visible(element) &&
        (!rung.corner || inCorner(element, rung.corner)) &&
        (!rung.heading || kit.words(panelOf(element)).startsWith(rung.heading)) &&
        !rung.except?.some((other) => all(other).includes(element)) &&
        (!rung.opened_by || kit.openedBy(element, rung.opened_by)),
    );
    // A wrapper says what its button says. A card that holds a button with other words is still a card.
    const wrappers = new Set();
    for (const element of found) {
      for (let up = element.parentElement, depth = 0; up && depth < 4; up = up.parentElement, depth++) {
        if (found.includes(up) && (rung.text || kit.words(up) === kit.words(element))) wrappers.add(up);
      }
    }
    found = found.filter((element) => !wrappers.has(element));
    if (anchor) found = closest(found, anchor, rung.last_of);
    if (rung.first) found = found.slice(0, 1);
    return found.filter((element) => !rung.not || !says([...names(element), ...icons(element)], rung.not));
  }

  /** The visible matches of the first rung that has any. A rung that finds too many yields to one that finds just one. */
  function all(name) {
    return remember(`control ${name}`, () => {
      const { ladder, role, any } = site.controls[name];
      // A sign is not pressed, and a link in a list only leads somewhere, whatever its title.
      const harmless = (element) => role === "sign" || (role === "list" && element.href) || !forbidden(element);
      const allowed = (rung) => match(rung).filter(harmless);
      if (any) return [...new Set(ladder.flatMap(allowed))];
      let several = [];
      for (const rung of ladder) {
        const found = allowed(rung);
        if (found.length === 1 || (found.length > 0 && (role === "list" || role === "sign"))) return found;
        if (several.length === 0) several = found;
      }
      return several;
    });
  }

  function locate({ control, card }) {
    const found = all(control).filter((element) => !card || kit.words(element) === card);
    if (found.length === 0) return { sighting: "absent" };
    const usable = found.filter(kit.enabled);
    if (usable.length === 0) return { sighting: "disabled" };
    const open = usable.filter(kit.openSpot);
    if (open.length === 0) return { sighting: "covered", element: usable[0] };
    if (open.length > 1 && !card && !site.controls[control].any) return { sighting: "ambiguous" };
    return { sighting: "ready", element: open[0] };
  }

  function card(element) {
    const labelled = [element, ...element.querySelectorAll("[title], [aria-label], img[alt]")];
    const labels = labelled.flatMap((part) => ["aria-label", "title", "alt"].map((name) => part.getAttribute(name)));
    return {
      text: kit.words(element),
      pieces: kit.pieces(element),
      labels: labels.filter(Boolean),
      link: element.href,
    };
  }

  return {
    equip(controls) {
      site = controls;
    },
    forget: () => memory.clear(),
    control: (name) => site.controls[name],
    boxes: () => kit.everywhere("textarea").filter(kit.visible),
    pressable: PRESSABLE,
    dialog: DIALOG,
    all,
    match,
    locate,
    panelOf,
    forbidden,
    shown: (name) => all(name).length > 0,
    gone: (name) => all(name).length === 0,
    sighting: (target) => locate(target).sighting,
    cards: (name) => all(name).map(card),
    /** Whether a list has at least this many cards with other texts than these. */
    beyond: (name, texts, least) =>
      all(name)
        .map(kit.words)
        .filter((text) => /\p{L}/u.test(text) && !texts.includes(text)).length >= least,
    /** Holds once a list's texts differ from these. Going to its end makes a lazy list load more. */
    otherCards(name, texts) {
      const cards = all(name);
      if (cards.map(kit.words).join("\n") !== texts.join("\n")) return true;
      cards.at(-1)?.scrollIntoView({ block: "nearest", behavior: "instant" });
      return false;
    },
  };
};
