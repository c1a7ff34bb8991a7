import { memo, type ReactNode } from "react";
import ReactMarkdown from "react-markdown";

const ALLOWED = ["p", "em", "strong", "ul", "ol", "li", "blockquote", "code", "br", "h1", "h2", "h3"];
const HEADINGS = { h1: "h3", h2: "h3" } as const;

// The parser's first run takes some 15 ms, so it is made while the first screen is being read.
setTimeout(() => ReactMarkdown({ children: "A **first** run.\n\n- Of *two* parts" }), 250);

/** Text from a game or a model: HTML shows as typed, a link as its words, and an image not at all. */
export const Markdown = memo(function Markdown({
  text,
  className = "prose",
}: {
  text: string;
  className?: string;
}): ReactNode {
  return (
    <div className={className}>
      <ReactMarkdown allowedElements={ALLOWED} unwrapDisallowed components={HEADINGS}>
        {text}
      </ReactMarkdown>
    </div>
  );
});
