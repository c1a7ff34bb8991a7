import { X } from "lucide-react";
import type { ReactNode } from "react";
import type { Operation, Step } from "../bindings";
import { useCampaign } from "../campaign/context";
import { operationName } from "../ledger/lanes";
import { Button, IconButton } from "../parts/Button";
import { Note, Section } from "../parts/layout";
import { goalsOf } from "../reading/views";
import { joined } from "../shell/words";
import { droppingOperation, itemsOf, keepingOperation, operationsServed, orphans } from "./edits";
import type { WaitingPlan } from "./waiting";

type Props = { waiting: WaitingPlan };

const among = (operations: Operation[], id: string): Operation | undefined =>
  operations.find((it) => it.operation_id === id);

/** The ledger's operations, and the plan's changes to them, which come first. */
function useOperations({ review }: WaitingPlan): { known: Operation[]; all: Operation[] } {
  const known = useCampaign().ledger.ledger.active_operations;
  return { known, all: [...review.proposal.amendment.operations, ...known] };
}

export function DroppedOperations({ waiting }: Props): ReactNode {
  const { review, edits, editor } = waiting;
  const { all } = useOperations(waiting);
  const name = (id: string): string => operationName(among(all, id) ?? { goal: "", operation_id: id });
  return (
    <>
      {orphans(review, edits).map((id) => (
        <Note
          key={id}
          tone="warn"
          actions={<Button onClick={() => editor.change(droppingOperation(edits, id))}>Drop the operation</Button>}
        >
          Nothing is left for “{name(id)}” in this plan. The Brain will take it up again, unless you drop it.
        </Note>
      ))}
      {edits.dropped_operations.map((id) => (
        <Note key={id} actions={<Button onClick={() => editor.change(keepingOperation(edits, id))}>Keep it</Button>}>
          “{name(id)}” will be abandoned, until you reopen it.
        </Note>
      ))}
    </>
  );
}

function stepChange(step: Step, before: Operation | undefined): string {
  if (step.status === "FAILED") return "given up";
  const isNew = !before?.steps.some(({ step_id }) => step_id === step.step_id);
  return joined(isNew ? "new" : "changed", step.due_round !== null && `due in round ${step.due_round}`);
}

export function LedgerChanges({ waiting }: Props): ReactNode {
  const { review, edits, editor } = waiting;
  const { known } = useOperations(waiting);
  const { operations, stances, promises, belief } = review.proposal.amendment;
  const served = operationsServed(itemsOf(edits.plan));
  // A suggestion that is not taken opens no operation.
  const happens = ({ operation_id: id }: Operation): boolean =>
    !edits.dropped_operations.includes(id) && (!review.approved || served.includes(id) || !!among(known, id));
  const changed = operations.filter(happens);
  const notes = [
    ...stances.map(({ nation, stance }) => `Stance towards ${nation}: ${stance}`),
    ...promises.map(({ by, text }) => `Promised by ${by}: ${text}`),
    ...(belief ? [`The Brain’s note: ${belief}`] : []),
  ];
  return (
    <Section title="Changes to the ledger">
      {changed.length + notes.length === 0 && <p className="muted">None.</p>}
      {changed.map((operation) => {
        const { operation_id: id, abandoned, steps } = operation;
        const before = among(known, id);
        const drop = (): void => editor.change(droppingOperation(edits, id));
        return (
          <div key={id} className="stack tight">
            <div className="row section-head">
              <h3 className="grow">{operationName(operation)}</h3>
              <span className="tag">{abandoned ? "Abandoned" : before ? "Changed" : "New"}</span>
              {!abandoned && <IconButton label={`Drop: ${operationName(operation)}`} icon={X} onClick={drop} />}
            </div>
            {abandoned && <p className="muted">{abandoned.reason}</p>}
            {steps.map((step) => (
              <p key={step.step_id} className="reply">
                {step.action} <span className="muted small">{stepChange(step, before)}</span>
              </p>
            ))}
          </div>
        );
      })}
      {[...new Set(notes)].map((note) => (
        <p key={note} className="muted">
          {note}
        </p>
      ))}
    </Section>
  );
}

export function ObjectivesServed({ waiting }: Props): ReactNode {
  const { constitution, directives } = useCampaign().overview;
  const { all } = useOperations(waiting);
  const served = operationsServed(itemsOf(waiting.edits.plan)).map((id) => among(all, id)?.serves);
  const standing = directives.filter(({ directive }) => directive.status === "standing").map((it) => it.reading);
  const open = [constitution, ...standing].flatMap(goalsOf).filter(({ goal }) => !goal.met);
  if (open.length === 0) return null;
  return (
    <Section title="Objectives in this plan">
      <ul className="stack tight">
        {open.map(({ goal, obstacle }) => (
          <li key={`${goal.id} ${goal.text}`} className="row">
            <p className="grow">{goal.text}</p>
            <span className="muted small">
              {served.includes(goal.id) ? "Has orders" : obstacle ? "Set aside" : "No order of its own"}
            </span>
          </li>
        ))}
      </ul>
    </Section>
  );
}
