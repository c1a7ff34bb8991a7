// Prepares the trusted input that Chrome then sends, and makes sure that it arrives where it was aimed.

const CLICK = ["pointerdown", "mousedown", "pointerup", "mouseup", "click"];
// After this long the click is not coming, and the person's own must not be swallowed.
const GUARD_MS = 3000;
const OPENING_MS = 10000;
const MOST_REFUSALS = 2;

export default (kit) => {
  let shot = null;
  // How many times running each panel has stayed open when told to close.
  const refusals = new Map();
  // Boxes are told apart by placeholder, which outlives the element when a panel is drawn again.
  const openers = new Map();
  const placeholders = () => kit.boxes().map((box) => box.placeholder);

  // Between aiming and clicking, a panel can slide, a popup can open, and a button can be reused under another name.
  function guard(event) {
    if (kit.swallows(event) || !shot?.armed || !event.isTrusted) return;
    const { element, words } = shot;
    const renamed = event.type === "pointerdown" && kit.words(element) !== words;
    shot.strayed ||= renamed || !kit.reaches(event.target, element);
    if (shot.strayed && performance.now() - shot.at < GUARD_MS) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.type === "pointerup") {
      shot.landed = true;
    }
    if (event.type === "click") shot.armed = false;
  }
  for (const type of CLICK) addEventListener(type, guard, true);

  const content = (box) => box.value ?? kit.words(box);

  return {
    aim(target) {
      const { sighting, element } = kit.locate(target);
      const spot = sighting === "ready" && kit.openSpot(element);
      if (!spot) return null;
      kit.stopLearning();
      const before = { boxes: placeholders(), page: document.body.textContent };
      shot = {
        control: target.control,
        element,
        words: kit.words(element),
        at: performance.now(),
        armed: true,
        before,
      };
      return spot;
    },

    /** With no shot on record, the click has led to a new document. */
    landed() {
      if (!shot) return true;
      shot.armed = false;
      return shot.landed === true;
    },

    /** Whether the last press has had a visible effect. */
    answered: () =>
      !shot?.element.isConnected || !kit.visible(shot.element) || document.body.textContent !== shot.before.page,

    justPressed: (control) => shot?.control === control && performance.now() - shot.at < OPENING_MS,

    openedBy(box, control) {
      const fresh =
        kit.justPressed(control) && !shot.before.boxes.includes(box.placeholder) && !openers.has(box.placeholder);
      if (fresh) openers.set(box.placeholder, control);
      return openers.get(box.placeholder) === control;
    },

    /** Selects any draft, so that the text inserted next replaces it. */
    focus(target) {
      const { sighting, element } = kit.locate(target);
      if (sighting !== "ready" || element.readOnly) return false;
      element.focus({ preventScroll: true });
      if (element.select) element.select();
      else getSelection().selectAllChildren(element);
      return document.activeElement === element;
    },

    draft: (control) => kit.all(control).map(content)[0] ?? null,

    /** A native menu opens outside the page, where no click of ours can go. */
    pickOption(control) {
      const patterns = kit
        .control(control)
        .ladder.flatMap(({ css, text }) => (text && !css ? [new RegExp(text, "iu")] : []));
      for (const menu of kit.everywhere("select").filter(kit.visible).filter(kit.enabled)) {
        const option = [...menu.options].find(({ text }) => patterns.some((pattern) => pattern.test(kit.bare(text))));
        if (!option) continue;
        option.selected = true;
        for (const type of ["input", "change"]) menu.dispatchEvent(new Event(type, { bubbles: true }));
        return true;
      }
      return false;
    },

    /** False only when the page says that this choice is not the chosen one. */
    chosen(control) {
      const [element] = kit.all(control);
      const input = element?.control ?? element;
      if (typeof input?.checked === "boolean") return input.checked;
      const states = ["aria-checked", "aria-pressed", "aria-selected", "data-selected"].map((name) =>
        element?.getAttribute(name),
      );
      return states.includes("true") || !states.includes("false");
    },

    /** The first obstacle on screen that matters to a wait for these targets. */
    obstacle(obstacles, targets) {
      const element = targets.map(kit.locate).find(({ sighting }) => sighting === "covered")?.element;
      const { x, y } = element ? kit.spots(element)[0] : {};
      const covers = (panel) => !panel.contains(element) && panel.contains(document.elementFromPoint(x, y));
      const found = obstacles.find(({ control, when }) => {
        if (targets.some((target) => target.control === control) || (when !== "always" && !element)) return false;
        if (kit.control(control).role === "sign")
          return kit.all(control).some((sign) => when === "always" || kit.openSpot(sign));
        const button = kit.locate({ control });
        return button.sighting === "ready" && (when !== "covering" || covers(kit.panelOf(button.element)));
      });
      return found?.control ?? null;
    },

    is: (target, sighting) => kit.sighting(target) === sighting,
    /** Covered, and not merely by a toast that will leave by itself. */
    barred: (target) => kit.is(target, "covered") && kit.everywhere(kit.dialog).some(kit.visible),
    anyShown: (controls) => controls.some(kit.shown),
    /** Open, and not a fixture of the page, which every turn would wait on in vain. */
    worthClosing(controls) {
      if (kit.allGone(controls)) refusals.delete(controls.join());
      return kit.anyShown(controls) && (refusals.get(controls.join()) ?? 0) < MOST_REFUSALS;
    },
    noteClosing(controls, closed) {
      refusals.set(controls.join(), closed ? 0 : (refusals.get(controls.join()) ?? 0) + 1);
    },
    anyEnabled: (controls) => controls.flatMap(kit.all).some(kit.enabled),
    allGone: (controls) => controls.every(kit.gone),
    address: () => location.href,
  };
};
