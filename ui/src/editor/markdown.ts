import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { markdown } from "@codemirror/lang-markdown";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const HIGHLIGHTS = HighlightStyle.define([
  { tag: tags.heading1, fontSize: "1.7em", fontWeight: "600" },
  { tag: tags.heading2, fontSize: "1.25em", fontWeight: "600" },
  { tag: [tags.heading, tags.strong], fontWeight: "600" },
  { tag: tags.emphasis, fontStyle: "italic" },
  { tag: tags.quote, color: "var(--soft)" },
  { tag: tags.monospace, fontFamily: "var(--mono)", fontSize: "0.85em" },
  { tag: [tags.processingInstruction, tags.link], color: "var(--accent)" },
]);

const THEME = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "1.25rem / 1.6 var(--serif)" },
  ".cm-content.cm-content": { padding: "2rem max(2rem, 50% - 24rem)", caretColor: "var(--accent)" },
});

export const markdownEditing = (label: string): Extension => [
  history(),
  keymap.of([...defaultKeymap, ...historyKeymap]),
  markdown({ completeHTMLTags: false }),
  syntaxHighlighting(HIGHLIGHTS),
  THEME,
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  EditorView.cspNonce.of(document.getElementById("nonce")?.nonce ?? ""),
];
