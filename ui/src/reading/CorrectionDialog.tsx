import { useMutation } from "@tanstack/react-query";
import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ConditionField, ItemRole, ReadingItem } from "../bindings";
import { Button, IconButton } from "../parts/Button";
import { Dialog } from "../parts/Dialog";
import { Form } from "../parts/Form";
import { Select, TextField } from "../parts/fields";
import { useForms } from "../shell/app";
import { troubleWith } from "../shell/trouble";
import { BLANK_TEST, ConditionFields, TestField } from "./ConditionFields";
import type { Names } from "./names";

/** `fields` are those of a role that has no condition to choose. */
type Role = { label: string; hint?: string; fields?: ConditionField[] };

const ROLES: Partial<Record<ItemRole, Role>> = {
  goal: { label: "A goal" },
  bound: { label: "A bound to keep" },
  never_attack: { label: "Never attack", hint: "Name nothing to start no war at all.", fields: ["polity", "regions"] },
  never_message: { label: "Never write to", hint: "Name nobody to send no message at all.", fields: ["polity"] },
  never: { label: "Never do something else", hint: "Only a model can check a plan against it.", fields: [] },
};
const OPTIONS = Object.entries(ROLES).map(([role, { label }]) => [role as ItemRole, label] as const);

type Row = ReadingItem & { key: number };
const blankRow = (key: number): Row => ({ role: "goal", text: "", test: BLANK_TEST, key });

type Props = {
  /** Empty for what is added beside the text. */
  sentence: string;
  items: ReadingItem[];
  names: Names;
  save: (sentence: string, items: ReadingItem[]) => Promise<unknown>;
  onClose: () => void;
};

export function CorrectionDialog({ sentence, items, names, save, onClose }: Props): ReactNode {
  const [, forms] = useForms();
  const [rows, setRows] = useState(items.length > 0 ? items.map((item, key) => ({ ...item, key })) : [blankRow(0)]);
  /** Without what was typed into fields that are no longer shown. */
  function asShown({ role, text, test }: Row): ReadingItem {
    const fields = ROLES[role]?.fields ?? forms.find(({ kind }) => kind === test.kind)?.fields ?? [];
    const filled = Object.fromEntries(fields.map((field) => [field, test[field]]));
    return { role, text, test: { ...BLANK_TEST, kind: test.kind, ...filled } };
  }
  const saving = useMutation({ mutationFn: (rows: Row[]) => save(sentence, rows.map(asShown)), onSuccess: onClose });
  const add = (): void => setRows([...rows, blankRow((rows.at(-1)?.key ?? 0) + 1)]);
  return (
    <Dialog title={sentence ? "Correct the reading" : "Beside the text"} wide onClose={onClose}>
      <Form
        submit="Save the reading"
        action={{ ...saving, mutate: () => saving.mutate(rows), error: troubleWith(saving, rows) }}
        beside={
          <Button icon={Plus} onClick={add}>
            Add a goal or red line
          </Button>
        }
      >
        {sentence && <p className="prose reply">{sentence}</p>}
        <p className="muted">
          {sentence
            ? "Your reading lasts as long as the sentence stands. With no goal or red line, the sentence is guidance."
            : "These stand whatever becomes of the text."}
        </p>
        {rows.map((row, place) => {
          const change = (to: Partial<ReadingItem>): void => setRows(rows.with(place, { ...row, ...to }));
          const { hint, fields } = ROLES[row.role] ?? {};
          const test = { test: row.test, names, onChange: (test: Row["test"]) => change({ test }) };
          return (
            <div key={row.key} className="card stack">
              <div className="row with-button">
                <Select
                  label="It is"
                  hint={hint}
                  value={row.role}
                  onChange={(role) => change({ role })}
                  options={OPTIONS}
                />
                <TextField
                  label="In a few words"
                  placeholder={sentence}
                  required={!sentence}
                  value={row.text}
                  onChange={(text) => change({ text })}
                />
                <IconButton label="Remove" icon={X} onClick={() => setRows(rows.toSpliced(place, 1))} />
              </div>
              {!fields && (
                <ConditionFields label={row.role === "goal" ? "It is met when" : "It is kept while"} {...test} />
              )}
              {!!fields?.length && (
                <div className="pair">
                  {fields.map((field) => (
                    <TestField key={field} field={field} {...test} />
                  ))}
                </div>
              )}
            </div>
          );
        })}
      </Form>
    </Dialog>
  );
}
