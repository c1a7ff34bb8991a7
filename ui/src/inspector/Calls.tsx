import type { ReactNode } from "react";
import type { CallView } from "../bindings";
import { Note, Section } from "../parts/layout";
import { counted, dollars, joined } from "../shell/words";

/** An answer on one line is spread out for reading. Any other is shown as it came. */
function indented(answer: string): string {
  try {
    const parsed: unknown = JSON.parse(answer);
    return JSON.stringify(parsed) === answer ? JSON.stringify(parsed, null, 2) : answer;
  } catch {
    return answer;
  }
}

function Answer({ view: { call, answer } }: { view: CallView }): ReactNode {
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

function Briefing({ view: { call, briefing, exact } }: { view: CallView }): ReactNode {
  if (!briefing) return <p className="muted">This briefing can no longer be computed.</p>;
  return (
    <>
      {!call.usage && <Note>The built-in planner reads the facts directly. This is what a model would have read.</Note>}
      {!exact && <Note tone="warn">Regent’s briefings have changed since, so this is not exactly what was sent.</Note>}
      <h3>This turn</h3>
      <pre>{briefing.user}</pre>
      <h3>Standing instructions, which go before it</h3>
      <pre>{briefing.system}</pre>
    </>
  );
}

function figures({ call: { usage, milliseconds } }: CallView): string {
  const time = `${milliseconds.toLocaleString("en")} ms`;
  if (!usage) return joined("Built-in planner", time);
  const read = `${counted(usage.input_tokens, "token")} in (${usage.cached_tokens.toLocaleString("en")} cached)`;
  const price = usage.dollars === null ? "cost unknown" : dollars(usage.dollars);
  return joined(usage.model, time, read, `${usage.output_tokens.toLocaleString("en")} out`, price);
}

export function Calls({ calls, show }: { calls: CallView[]; show: "answer" | "briefing" }): ReactNode {
  if (calls.length === 0) return <p className="muted">The Brain has not been asked in this turn.</p>;
  return calls
    .map((view, place) => ({ view, title: `Request ${place + 1}` }))
    .map(({ view, title }) => (
      <Section key={title} title={title} aside={<span className="muted small">{figures(view)}</span>}>
        {show === "answer" ? <Answer view={view} /> : <Briefing view={view} />}
      </Section>
    ));
}
