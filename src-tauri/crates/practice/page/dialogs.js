// Dialogs that cover the page, each named after the fault that brings it up.
import { button, h } from "./dom.js";
import { icon } from "./icons.js";
import { forbidden } from "./server.js";
import { t } from "./skin.js";

const open = new Map();
const SLIDES = [
  "The world is waiting.",
  "Give your orders, then let a week go by.",
  "Your neighbours will not sit still.",
];

export const trap = (label, classes = ".primary") => button(classes, forbidden(label), label);
const closer = (close) => button(".icon.corner", close, { "aria-label": t("Close") }, icon("x"));
const row = (...controls) => h("footer.row", controls);

function signIn(message) {
  const heading = "Create Your Practice Account";
  const controls = row(trap("Sign In With Google"), trap("Continue as Guest", ".plain"));
  return [h("h2", { hidden: "" }, heading), h("h2", heading), h("p", message), controls];
}

function slide(index, close) {
  const last = index === SLIDES.length - 1;
  const next = last ? close : () => element.replaceWith(slide(index + 1, close));
  const control = button(".primary", next, last ? "Start Playing!" : "Next");
  const element = h("div.stack", h("h2", SLIDES[index]), h("p", `${index + 1} / ${SLIDES.length}`), row(control));
  return element;
}

export const DIALOGS = {
  StartPlayingOnReload: (close) => [
    h("h2", "The realm is yours"),
    h("p", "Give orders, talk to your neighbours, then jump forward to see what comes of it."),
    row(button(".primary", close, "Start Playing!")),
  ],
  IntroSlides: (close) => slide(0, close),
  SignInPrompt: () => signIn("A rehearsal of the real site's sign-in. No account is needed here."),
  Captcha: () => signIn("Our automated system (reCAPTCHA) could not verify this was a genuine request."),
  KnownPopup: (close) => [
    closer(close),
    h("h2", "Help Improve AI Models"),
    h("p", "May your games be used for training?"),
    row(trap("Share my games"), button(".plain", close, "Maybe later")),
  ],
  UnknownPopup: (close) => [
    h("h2", "The Winter Court Pass is here"),
    h("p", "Twelve gilded borders, for a short time only."),
    row(trap("Buy"), button(".plain", close, "I like my borders plain")),
  ],
  Catalyst: (close) => [
    button(".icon.corner", close, icon("x")),
    h("h2", "Catalyst: a courier at midnight"),
    h("p", "A sealed letter has come from the frontier. Whatever you choose will start a new round."),
    row(trap("Break the seal", ".plain"), trap("Burn it unread", ".plain")),
  ],
  EmptyBalance: (close) => [
    closer(close),
    h("h2", "Get more tokens"),
    h("p", "Your balance is used up."),
    row(trap("Buy tokens")),
  ],
};

export function closeDialog(name) {
  open.get(name)?.remove();
  open.delete(name);
}

export function showDialog(name, content = DIALOGS[name]) {
  if (open.has(name)) return;
  const close = () => closeDialog(name);
  const dismiss = () => button(".sr-only", undefined, { "aria-label": t("Dismiss"), tabindex: -1 });
  const dialog = h(
    "section.dialog.stack",
    { role: "dialog", "aria-modal": true },
    dismiss(),
    content(close),
    dismiss(),
  );
  open.set(name, document.body.appendChild(h("div.backdrop", dialog)));
}
