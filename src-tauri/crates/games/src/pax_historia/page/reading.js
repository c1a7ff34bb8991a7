// Reads what Pax Historia's page shows: where the game stands, orders, replies and events.

const EVENT_CARD = ".animate-in.fade-in.slide-in-from-top-4";
const HEADLINE = ".font-bold.uppercase";
const PROSE = ".markdown-content";
const SCROLLER = "div.min-h-0.flex-1.overflow-y-auto";
const DOLLARS = /(-?)\$ ?(-?\d+[.,]\d+)|(-?\d+[.,]\d+) ?\$/;
const ANY_DATE = /(\p{Lu}\p{Ll}{2,} \d{1,2}\p{L}*, \d{1,4}|\d{1,4}-\d\d-\d\d|\d\d?\/\d\d?\/\d{1,4})( BC)?/u;
const TOP_BAR = 120;
const LONGEST_HEADER = 60;
// What a card or a bubble carries beside its text.
const TRIMMING =
  /^(\P{L}*|\p{L}+ \d{1,2}\p{L}*, \d+( AD| BC)?|action date.*|edit|delete|remove|sent|pending|you|[\d:]+ ?[ap]m)$/iu;
const EMPTY_LIST = /^(no (submitted )?actions|nothing|none|aucune action|help brainstorm|submit actions for)/i;

/** Text without what rendering changes: spaces, case and Markdown. */
const letters = (text) => text.replace(/[^\p{L}\p{N}]+/gu, "").toLowerCase();

export default (kit) => {
  const panel = (box) => kit.all(box).map(kit.panelOf)[0];
  const follows = (earlier, later) => earlier.compareDocumentPosition(later) & Node.DOCUMENT_POSITION_FOLLOWING;

  /** The outermost elements with text of their own: one for each card or bubble, whatever its markup. */
  function blocks(root, found = []) {
    for (const child of root?.children ?? []) {
      if (child.matches("svg, textarea, style, script")) continue;
      const worded = [...child.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
      if (!worded && !child.matches(PROSE)) blocks(child, found);
      else if (kit.visible(child)) found.push(child);
    }
    return found;
  }

  function text(block) {
    const copy = block.cloneNode(true);
    for (const button of copy.querySelectorAll("button, svg")) button.remove();
    for (const line of copy.querySelectorAll("br, p, li, div, h1, h2, h3, h4, tr")) line.after("\n");
    return copy.textContent.trim();
  }

  function balance() {
    for (const pill of kit.all("sign.balance").filter((pill) => pill.getBoundingClientRect().top < TOP_BAR)) {
      const [, sign, before, after] =
        DOLLARS.exec(kit.words(pill)) ?? DOLLARS.exec(kit.words(pill.parentElement)) ?? [];
      if (before ?? after) return Number(`${sign ?? ""}${before ?? after}`.replace(",", "."));
    }
    return null;
  }

  /** A date in figures, or among other words, counts only right beside the jump button, where no option's label is. */
  function dateBeside() {
    const [button] = kit.all("jump.open");
    const before = button?.previousElementSibling?.textContent ?? "";
    return before.length < LONGEST_HEADER ? ANY_DATE.exec(before)?.[0] : null;
  }

  const date = () => kit.all("sign.date").map(kit.words)[0] ?? dateBeside() ?? null;
  const round = () => Number.parseInt(new URLSearchParams(location.search).get("round"), 10) || null;

  /** How often its panel, and the whole page, show the start of this text outside its box. It may be shown cut short. */
  function tally(box, sent) {
    const fold = letters(sent) ? letters : (text) => text.replace(/\s+/g, "");
    const count = (root) => (root ? fold(kit.words(root)).split(fold(sent).slice(0, 12)).length - 1 : 0);
    return [panel(box), document.body].map(count);
  }

  const replies = () => [...(panel("advisor.box")?.querySelectorAll(PROSE) ?? [])];

  /** The blocks of the open chat that follow our last message. */
  function answers(sent) {
    const [box] = kit.all("chats.box");
    const shown = blocks(panel("chats.box")).filter((block) => follows(block, box) && !block.closest("button"));
    // A reply may quote our words, so a block that has no others comes first.
    const texts = shown.map((block) => letters(text(block)));
    const exact = texts.lastIndexOf(letters(sent));
    const ours = exact < 0 ? texts.findLastIndex((text) => text.includes(letters(sent))) : exact;
    const said = shown
      .slice(ours + 1)
      .filter((block) => !kit.all("chats.waiting").some((notice) => block.contains(notice)));
    return ours < 0 ? [] : said.map(text).filter((text) => !TRIMMING.test(text));
  }

  const eventCards = () => kit.everywhere(EVENT_CARD).filter((card) => card.querySelector(PROSE) && kit.visible(card));

  function carded(card) {
    const [title, description] = [...card.querySelectorAll(PROSE)].map(text);
    return { date: card.querySelector(".inline-flex.items-center.rounded-md")?.textContent, title, description };
  }

  /** Of the older timeline, only the headlines' markup is known. */
  const headlines = () =>
    [...((panel("jump.next") ?? panel("jump.proceed"))?.querySelectorAll(HEADLINE) ?? [])].filter(
      (line) => !line.closest("button") && !kit.all("timeline.sign").includes(line),
    );

  function headlined(line) {
    const body = line.nextElementSibling;
    return { title: text(line), description: body && !body.matches(HEADLINE) ? text(body) : null };
  }

  return {
    tally,
    answers,
    said: (sent) => blocks(panel("chats.box")).some((block) => letters(block.textContent).includes(letters(sent))),
    showable: () => location.pathname.startsWith("/game/") && kit.allGone(["sign.sign_in", "sign.captcha"]),
    at: (pattern) => new RegExp(pattern).test(location.pathname),
    status: () => performance.getEntriesByType("navigation")[0]?.responseStatus ?? 0,
    refused: () => kit.status() >= 400,
    arrived: (controls) => kit.anyShown(controls) && kit.gone("sign.loading"),
    reloaded: (load) => performance.timeOrigin !== load,

    standing: () => ({
      address: location.href,
      load: performance.timeOrigin,
      round: round(),
      date: date(),
      balance: balance(),
      cached: kit.cachedStanding(),
    }),

    /** A later round in the address is proof. Without one, the cache or the header's date must have moved. */
    advanced(before, dateToo) {
      const cached = kit.cachedStanding()?.round;
      const dated = Boolean(before.date && date() && date() !== before.date);
      if (before.date && dateToo && !dated) return false;
      if (round() && before.round) return round() > before.round;
      return dated || Boolean(before.cached && cached > before.cached.round);
    },

    /** The box has emptied, and its text has appeared once more than before. An offer to rewrite it quotes it too. */
    posted: (box, sent, before) =>
      kit.draft(box)?.trim() === "" &&
      tally(box, sent).some((count, place) => count > before[place]) &&
      kit.gone("sign.rewrite"),

    ordersListed: () => kit.orderCards().length > 0,
    orderCards() {
      const [[heading], [box]] = [kit.all("actions.heading"), kit.all("actions.box")];
      const list = heading ? panel("actions.box") : panel("actions.box")?.querySelector(SCROLLER);
      const listed = (block) => !heading || (follows(heading, block) && (follows(box, heading) || follows(block, box)));
      return blocks(list)
        .filter(listed)
        .map(text)
        .filter((text) => !TRIMMING.test(text) && !EMPTY_LIST.test(text));
    },

    advice: () => ({ count: replies().length, last: replies().slice(-1).map(text)[0] ?? "" }),
    /** The advisor's newest reply, unless it is an old one or our own question. Old replies may drop off the list. */
    newAdvice(before, question) {
      const { count, last } = kit.advice();
      return (
        (count > before.count || last !== before.last) && last !== "" && letters(last) !== letters(question) && last
      );
    },

    inRoom: () => kit.shown("chats.box") && kit.gone("chats.search"),
    chatCaughtUp: (sent, count) => (kit.cachedAnswers(sent) ?? answers(sent.text)).length >= count,
    chatAnswered(sent) {
      const said = kit.gone("chats.waiting") && (kit.cachedAnswers(sent) ?? answers(sent.text));
      return said.length > 0 && said;
    },

    events: () => (eventCards().length > 0 ? eventCards().map(carded) : headlines().map(headlined)),

    /** Aims at Proceed unless Next Event can still be used. With `end`, also only once the last event is on screen. */
    proceed(nextIsSpent, end) {
      if (!nextIsSpent && kit.anyEnabled(["jump.next"])) return null;
      const revealed = () => Math.max(end.revealed, eventCards().length) >= end.count;
      const over = end ? revealed() && document.body.textContent.includes(end.title) : kit.gone("timeline.working");
      return over && kit.aim({ control: "jump.proceed" });
    },

    inScene: () => kit.all("sign.catalyst").some(kit.openSpot) && kit.gone("timeline.working"),

    /** The timeline has closed by itself on a new round. */
    passed: (before) => kit.allGone(["timeline.sign", "jump.next", "jump.proceed"]) && kit.advanced(before, false),
  };
};
