import { useMutation } from "@tanstack/react-query";
import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { commands, type Objective } from "../bindings";
import { useCampaign } from "../campaign/context";
import { TestFields } from "../ledger/TestFields";
import { Button, IconButton } from "../parts/Button";
import { Dialog } from "../parts/Dialog";
import { Form } from "../parts/Form";
import { TextField } from "../parts/fields";

type Row = Objective & { key: number };

export function ObjectivesDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { id, overview } = useCampaign();
  const [rows, setRows] = useState<Row[]>(() =>
    overview.objectives.map(({ objective }, key) => ({ ...objective, key })),
  );
  const save = useMutation({ mutationFn: () => commands.saveObjectives(id, rows), onSuccess: onClose });
  const change = (row: Row, to: Partial<Objective>): void => setRows(rows.with(rows.indexOf(row), { ...row, ...to }));
  const add = (): void => setRows([...rows, { text: "", test: null, key: (rows.at(-1)?.key ?? 0) + 1 }]);
  return (
    <Dialog title="Correct the objectives" wide onClose={onClose}>
      <Form
        submit="Save objectives"
        action={save}
        beside={
          <Button icon={Plus} onClick={add}>
            Add an objective
          </Button>
        }
      >
        <p className="muted">They last until the constitution changes. With none, the Brain draws them up again.</p>
        {rows.map((row) => (
          <div key={row.key} className="card stack">
            <div className="row with-button">
              <TextField label="Objective" required value={row.text} onChange={(text) => change(row, { text })} />
              <IconButton label="Remove" icon={X} onClick={() => setRows(rows.filter((other) => other !== row))} />
            </div>
            <TestFields test={row.test} onChange={(test) => change(row, { test })} />
          </div>
        ))}
      </Form>
    </Dialog>
  );
}
