import { useMutation } from "@tanstack/react-query";
import { Ban, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { commands, type Test } from "../bindings";
import { useCampaign } from "../campaign/context";
import { Button } from "../parts/Button";
import { Dialog } from "../parts/Dialog";
import { Form } from "../parts/Form";
import { NumberField, TextField } from "../parts/fields";
import { type Lane, operationName } from "./lanes";
import { StepDetails } from "./StepDetails";
import { TestFields } from "./TestFields";

type FormProps = { operation: string; onDone: () => void };

function AddStep({ operation, onDone }: FormProps): ReactNode {
  const { id } = useCampaign();
  const [action, setAction] = useState("");
  const [test, setTest] = useState<Test | null>({ kind: "event" });
  const [rounds, setRounds] = useState<number | null>(4);
  const add = useMutation({
    mutationFn: () => commands.addStep(id, operation, action, test, rounds ?? 1),
    onSuccess: onDone,
  });
  return (
    <Form submit="Add the step" action={add} beside={<Button onClick={onDone}>Cancel</Button>}>
      <TextField label="What must be done" autoFocus required value={action} onChange={setAction} />
      <TestFields test={test} onChange={setTest} />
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
        hint="Its pending steps fail, and the Brain is told your reason."
        autoFocus
        value={reason}
        onChange={setReason}
      />
    </Form>
  );
}

type Props = { lane: Lane; step: string | undefined; editable: boolean; onClose: () => void };

export function OperationDialog({ lane: { operation, marks, open }, step, editable, onClose }: Props): ReactNode {
  const id = operation.operation_id;
  const [chosen, choose] = useState(step);
  const [editing, setEditing] = useState<"add" | "abandon">();
  const mark = marks.find(({ step }) => step.step_id === chosen) ?? marks.at(-1);
  const done = (): void => setEditing(undefined);
  return (
    <Dialog title={operationName(operation)} wide onClose={onClose}>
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
            </div>
          )}
        </div>
        {editing === "add" && <AddStep operation={id} onDone={done} />}
        {editing === "abandon" && <Abandon operation={id} onDone={done} />}
        {!editing && mark && <StepDetails key={mark.step.step_id} operation={id} mark={mark} />}
      </div>
    </Dialog>
  );
}
