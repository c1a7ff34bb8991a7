import { useMutation } from "@tanstack/react-query";
import { Ban, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { commands, type LedgerRuling, type Subject } from "../bindings";
import { useCampaign } from "../campaign/context";
import { Button } from "../parts/Button";
import { Dialog } from "../parts/Dialog";
import { Form } from "../parts/Form";
import { NumberField, TextField } from "../parts/fields";
import { TroubleNote } from "../parts/TroubleNote";
import { BLANK_TEST, ConditionFields } from "../reading/ConditionFields";
import { useNames } from "../reading/names";
import { capitalised } from "../shell/words";
import { Graded } from "./Graded";
import { type Lane, operationName, PHASES } from "./lanes";
import { RulingButtons } from "./Rulings";
import { StepDetails } from "./StepDetails";

type FormProps = { operation: string; onDone: () => void };

function AddStep({ operation, onDone }: FormProps): ReactNode {
  const { id } = useCampaign();
  const [action, setAction] = useState("");
  const [test, setTest] = useState(BLANK_TEST);
  const [rounds, setRounds] = useState<number | null>(4);
  const add = useMutation({
    mutationFn: () => commands.addStep(id, operation, action, test, rounds ?? 1),
    onSuccess: onDone,
  });
  return (
    <Form submit="Add the step" action={add} beside={<Button onClick={onDone}>Cancel</Button>}>
      <TextField
        label="What must be done"
        hint="These words go out as an order in the next plan."
        autoFocus
        required
        value={action}
        onChange={setAction}
      />
      <ConditionFields label="It is done when" names={useNames()} test={test} onChange={setTest} />
      <NumberField label="Rounds allowed" min={1} required value={rounds} onChange={setRounds} />
    </Form>
  );
}

function Abandon({ operation, onDone }: FormProps): ReactNode {
  const { id } = useCampaign();
  const [reason, setReason] = useState("");
  const abandon = useMutation({ mutationFn: () => commands.abandon(id, operation, reason), onSuccess: onDone });
  return (
    <Form submit="Abandon the operation" action={abandon} beside={<Button onClick={onDone}>Cancel</Button>}>
      <TextField
        label="Why"
        hint="Its pending steps end, and the Brain is told your reason. It stays abandoned until you reopen it."
        autoFocus
        value={reason}
        onChange={setReason}
      />
    </Form>
  );
}

type Props = { lane: Lane; step: string | undefined; editable: boolean; onClose: () => void };

export function OperationDialog({ lane, step, editable, onClose }: Props): ReactNode {
  const { operation, marks, open, phase, measure } = lane;
  const campaign = useCampaign().id;
  const rule = useMutation({ mutationFn: (on: [Subject, LedgerRuling]) => commands.rule(campaign, ...on) });
  const id = operation.operation_id;
  const [chosen, choose] = useState(step);
  const [editing, setEditing] = useState<"add" | "abandon">();
  const mark = marks.find(({ step }) => step.step_id === chosen) ?? marks.at(-1);
  const done = (): void => setEditing(undefined);
  return (
    <Dialog title={operationName(operation)} wide onClose={onClose}>
      <p className="muted">
        <strong className={phase === "out_of_steps" ? "warn" : undefined}>{PHASES[phase]}. </strong>
        {phase === "out_of_steps" && "Its goal is not reached, so it stays before the Brain. "}
        {open && measure && `${capitalised(measure)}.`}
        {!open && (operation.evidence ? <Graded evidence={operation.evidence} /> : operation.abandoned?.reason)}
      </p>
      <TroubleNote trouble={rule.error} />
      <div className="operation">
        <div className="stack">
          <ol aria-label="Steps">
            {marks.map((it) => (
              <li key={it.step.step_id}>
                <button
                  type="button"
                  className="entry row"
                  aria-current={it === mark}
                  onClick={() => choose(it.step.step_id)}
                >
                  <span className={`mark ${it.state}`} />
                  <span className="grow">{it.step.action}</span>
                </button>
              </li>
            ))}
          </ol>
          {editable && (
            <div className="row wrap">
              <Button icon={Plus} onClick={() => setEditing("add")}>
                Add a step
              </Button>
              {open && (
                <Button icon={Ban} onClick={() => setEditing("abandon")}>
                  Abandon
                </Button>
              )}
              <RulingButtons
                offered={{ done: open && "Mark achieved", reopen: !open && "Reopen the operation" }}
                rule={(ruling) => rule.mutate([{ kind: "operation", operation_id: id }, ruling])}
              />
            </div>
          )}
        </div>
        {editing === "add" && <AddStep operation={id} onDone={done} />}
        {editing === "abandon" && <Abandon operation={id} onDone={done} />}
        {!editing && mark && (
          <StepDetails key={mark.step.step_id} operation={id} mark={mark}>
            {editable && (
              <div className="row wrap">
                <RulingButtons
                  offered={{
                    done: mark.state !== "done" && "Mark done",
                    not_done: mark.state !== "failed" && "Mark not done",
                    reopen: mark.step.status !== "PENDING" && "Reopen the step",
                  }}
                  rule={(ruling) =>
                    rule.mutate([{ kind: "step", operation_id: id, step_id: mark.step.step_id }, ruling])
                  }
                />
              </div>
            )}
          </StepDetails>
        )}
      </div>
    </Dialog>
  );
}
