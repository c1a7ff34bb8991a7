// Teach: takes one click of the person's, keeps it from the page, and works out a rung that finds its target again.

const BOXES = 'textarea, input, [contenteditable="true"]';
const ATTRIBUTES = ["data-testid", "data-test", "name", "aria-label", "placeholder", "title", "id"];
// Frameworks number their ids and hash their class names anew with each build.
const GENERATED = /\d{3}|[:«_]r\w*[:»_]|^(css|sc|jsx|react-aria|radix)-|__\w{5}/;
// A lesson that Regent has stopped asking about must not keep swallowing clicks.
const UNATTENDED_MS = 2000;
const NOTICE_STYLE = `position: fixed; z-index: 2147483647; top: 12px; left: 50%; translate: -50%; padding: 10px 16px;
  border-radius: 8px; background: #111; color: #fff; font: 15px system-ui; pointer-events: none`;

export default (kit) => {
  let lesson = null;

  const durableClasses = (element) =>
    [...element.classList]
      .filter((name) => !GENERATED.test(name) && /^[\w-]+$/.test(name))
      .map((name) => `.${name}`)
      .join("");

  function path(element, depth) {
    const parent = element.parentElement;
    const step = `${element.localName}:nth-child(${[...parent.children].indexOf(element) + 1})`;
    if (depth === 1 || parent === document.body) return `${parent.localName}${durableClasses(parent)} > ${step}`;
    return `${path(parent, depth - 1)} > ${step}`;
  }

  /** From the most durable to the least. */
  function descriptions(element) {
    const tag = element.localName;
    const attributes = ATTRIBUTES.map((name) => [name, element.getAttribute(name)])
      .filter(([, value]) => value && !GENERATED.test(value))
      .map(([name, value]) => ({ css: `${tag}[${name}="${value.replace(/["\\]/g, "\\$&")}"]` }));
    const icons = [...element.querySelectorAll("svg")].map(durableClasses).filter(Boolean);
    const labels = kit.names(element).filter((label) => label && label.length < 60);
    return [
      ...attributes,
      ...icons.map((icon) => ({ css: `${tag}:has(svg${icon})` })),
      ...labels.sort((a, b) => a.length - b.length).map((label) => ({ css: tag, label })),
      ...[durableClasses(element)].filter(Boolean).map((classes) => ({ css: tag + classes })),
      ...[1, 2, 4, 8].map((depth) => ({ css: path(element, depth) })),
    ];
  }

  function derive(element, control) {
    if (kit.forbidden(element)) return { refusal: "Regent never presses that control" };
    const panel = kit.panelOf(element);
    // Other panels have buttons that look the same, and other popups have an OK that means something else.
    const inside = kit.control(control).ladder.find((rung) => rung.inside && kit.shown(rung.inside))?.inside;
    const heading = kit.pieces(panel)[0]?.match(/^\D{1,60}/)?.[0];
    const scopes = control === "popup" ? [{ heading }] : [{ inside }, {}];
    const rungs = scopes.flatMap((scope) => descriptions(element).map((rung) => ({ ...rung, ...scope })));
    const rung = rungs.find((rung) => {
      const found = kit.match(rung);
      return found.length === 1 && found[0] === element;
    });
    return rung ? { rung } : { refusal: "nothing tells that control from its neighbours" };
  }

  /** A disabled button may let clicks fall through to whatever holds it. */
  function meant({ target, clientX: x, clientY: y }, control) {
    const kind = kit.control(control).role === "box" ? BOXES : kit.pressable;
    const under = (element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      return x >= left && x <= right && y >= top && y <= bottom;
    };
    const found = [...target.querySelectorAll(kind)].find(under) ?? target.closest(kind);
    return found ?? (kind === BOXES ? null : kit.pointed(target));
  }

  function stopLearning() {
    lesson?.notice.remove();
    clearTimeout(lesson?.timer);
    lesson = null;
  }

  return {
    stopLearning,

    swallows(event) {
      if (!lesson || lesson.over) return false;
      kit.forget();
      if (lesson.passes.flatMap(kit.all).some((opener) => opener.contains(event.target))) return false;
      event.preventDefault();
      event.stopImmediatePropagation();
      if (!lesson.result && (event.type === "pointerdown" || event.type === "click")) {
        const element = meant(event, lesson.control);
        if (element) lesson.result = derive(element, lesson.control);
      }
      // The lesson lasts until the button is up again, and through the click that follows at once.
      if (lesson.result && (event.type === "pointerup" || event.type === "click")) {
        const ending = lesson;
        setTimeout(() => Object.assign(ending, { over: true }));
      }
      return true;
    },

    /** Starts or continues a lesson, and gives its result once there is one. `passes` are the controls that still work. */
    learn(control, passes) {
      if (!document.body) return null;
      if (lesson?.control !== control) {
        stopLearning();
        const notice = document.createElement("div");
        notice.attachShadow({
          mode: "closed",
        }).textContent = `Regent: click ${kit.control(control).name}. It will not be triggered.`;
        notice.style.cssText = NOTICE_STYLE;
        lesson = { control, passes, notice: document.documentElement.appendChild(notice) };
      }
      clearTimeout(lesson.timer);
      lesson.timer = setTimeout(stopLearning, UNATTENDED_MS);
      const result = lesson.over && lesson.result;
      if (result) stopLearning();
      return result;
    },
  };
};
