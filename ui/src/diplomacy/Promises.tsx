import type { ReactNode } from "react";
import type { NotedPromise } from "../bindings";
import { useCampaign } from "../campaign/context";
import { Graded } from "../ledger/Graded";
import { RulingMenu } from "../ledger/Rulings";
import { Section } from "../parts/layout";
import { joined } from "../shell/words";
import { useLatest } from "./latest";

const STATES = { open: ["Open", ""], due: ["Due", "warn"], kept: ["Kept", "good"], broken: ["Broken", "bad"] };

function Entry({ promise, now }: { promise: NotedPromise; now: number }): ReactNode {
  const { id, by, text, message, round, due_round, status, evidence } = promise;
  const [word, tone] = STATES[status === "open" && due_round !== null && due_round <= now ? "due" : status];
  const offered = {
    done: status !== "kept" && "Mark kept",
    not_done: status !== "broken" && "Mark broken",
    reopen: status !== "open" && "Reopen",
  };
  const due = due_round !== null && `due in round ${due_round}`;
  return (
    <li className="stack tight">
      <div className="row section-head">
        <h3 className="grow clip">{by}</h3>
        <span className={`tag ${tone}`}>{word}</span>
        <RulingMenu name={text} subject={{ kind: "promise", id }} offered={offered} />
      </div>
      <p>{text}</p>
      <p className="muted small">{joined(`Round ${round}`, `with ${promise.with.join(", ")}`, due)}</p>
      {evidence && (
        <p className="muted small">
          <Graded evidence={evidence} />
        </p>
      )}
      {message && (
        <details>
          <summary className="muted small">The message</summary>
          <p className="reply">{message}</p>
        </details>
      )}
    </li>
  );
}

export function Promises(): ReactNode {
  const { ledger, overview } = useCampaign();
  const isOpen = ({ status }: NotedPromise): number => Number(status === "open");
  const promises = ledger.ledger.promises.toSorted((a, b) => isOpen(a) - isOpen(b));
  const [latest, , more] = useLatest(promises, "promises");
  return (
    <Section title="Promises">
      {promises.length === 0 && <p className="muted">None made or received.</p>}
      <ul className="stack">
        {latest.toReversed().map((promise) => (
          <Entry key={promise.id} promise={promise} now={overview.round ?? 0} />
        ))}
      </ul>
      {more}
    </Section>
  );
}
