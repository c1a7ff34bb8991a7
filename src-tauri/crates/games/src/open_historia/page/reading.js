// Reads what Open Historia's page shows, and singles out cards that look alike.

const MARK = "data-regent-chosen";
const PREVIEW = 30;

const squeezed = (text) => text.replace(/\s+|\*\*/g, "");

export default (kit) => {
  /** The control "chosen" is whatever was marked last. */
  function mark(element) {
    if (element?.hasAttribute(MARK)) return true;
    document.querySelector(`[${MARK}]`)?.removeAttribute(MARK);
    element?.setAttribute(MARK, "");
    return Boolean(element);
  }

  const cardOf = ({ names, last }) =>
    kit.all("chats.room").find((card) => {
      const preview = squeezed(last.replaceAll("**", "").slice(0, PREVIEW));
      return kit.pieces(card).includes(names) && squeezed(card.textContent).includes(preview);
    });

  return {
    // The settings hold the player's key.
    showable: () => kit.shown("sign.playing") && kit.gone("sign.settings"),
    markNth: (control, index) => mark(kit.all(control)[index]),
    markSaying: (control, words) => mark(kit.all(control).find((card) => kit.pieces(card).includes(words))),
    markRoom: (room) => mark(cardOf(room)),

    // A panel saves its whole list with each addition, so adding to a list that is behind the store would undo things.
    roomsListed: (rooms) => kit.all("chats.room").length === rooms.length && rooms.every(cardOf),
    ordersListed(orders) {
      const shown = kit.all("actions.box").map((box) => squeezed(kit.panelOf(box).textContent))[0] ?? "";
      return kit.all("sign.planned").length <= orders.length && orders.every((text) => shown.includes(squeezed(text)));
    },
  };
};
