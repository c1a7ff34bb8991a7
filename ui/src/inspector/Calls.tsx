import type { ReactNode } from "react";
import type { Exchange, Purpose } from "../bindings";
import { Note, Section } from "../parts/layout";
import { counted, dollars, estimated, joined } from "../shell/words";

const PURPOSES: Record<Purpose, string> = {
  read: "Reading your words",
  decide: "Deciding",
  judge: "Judging the news",
  check: "Checking the red lines",
};

/** An answer on one line is spread out for reading. Any other is shown as it came. */
function indented(answer: string): string {
  try {
    const parsed: unknown = JSON.parse(answer);
    return JSON.stringify(parsed) === answer ? JSON.stringify(parsed, null, 2) : answer;
  } catch {
    return answer;
  }
}

function Answer({ view: { call, answer } }: { view: Exchange }): ReactNode {
  return (
    <>
      {call.problems.map((problem) => (
        <Note key={problem} tone="warn">
          Refused: {problem}
        </Note>
      ))}
      {call.corrections.map((correction) => (
        <Note key={correction}>Corrected: {correction}</Note>
      ))}
      {answer !== null && call.problems.length === 0 && <Note tone="good">The answer passed every check.</Note>}
      {answer === null ? <p className="muted">No whole answer came.</p> : <pre>{indented(answer)}</pre>}
    </>
  );
}

function Request({ view: { call, request } }: { view: Exchange }): ReactNode {
  if (!request) {
    const why = call.usage
      ? "An earlier version of Regent made this call, and did not keep what it sent."
      : "The built-in planner reads the facts directly, so nothing was sent.";
    return <p className="muted">{why}</p>;
  }
  return (
    <>
      <pre>{request.user}</pre>
      <details>
        <summary>Standing instructions, which go before it</summary>
        <pre>{request.system}</pre>
      </details>
      <details>
        <summary>The form that the answer must take</summary>
        <pre>{indented(request.schema)}</pre>
      </details>
    </>
  );
}

function figures({ call: { usage, milliseconds, lean } }: Exchange): string {
  const time = `${milliseconds.toLocaleString("en")} ms`;
  if (!usage) return joined("Built-in planner", time);
  const read = `${counted(usage.input_tokens, "token")} in (${usage.cached_tokens.toLocaleString("en")} cached)`;
  const price = usage.dollars === null ? "cost unknown" : (usage.estimated ? estimated : dollars)(usage.dollars);
  return joined(usage.model, lean && "lean", time, read, `${usage.output_tokens.toLocaleString("en")} out`, price);
}

export function Calls({ calls, show }: { calls: Exchange[]; show: "answer" | "request" }): ReactNode {
  if (calls.length === 0) return <p className="muted">The Brain has not been asked in this turn.</p>;
  return calls
    .map((view, place) => ({ view, title: `${place + 1}. ${PURPOSES[view.call.purpose]}` }))
    .map(({ view, title }) => (
      <Section key={title} title={title} aside={<span className="muted small">{figures(view)}</span>}>
        {show === "answer" ? <Answer view={view} /> : <Request view={view} />}
      </Section>
    ));
}
