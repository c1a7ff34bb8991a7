import type { ReactNode } from "react";
import type { ConditionDraft, ConditionField } from "../bindings";
import { NamesField, NumberField, Select, TextField } from "../parts/fields";
import { useForms } from "../shell/app";
import type { Names } from "./names";

export const BLANK_TEST: ConditionDraft = { kind: "event", regions: [], polity: "", count: 0, figure: "", value: 0 };

type Props = { test: ConditionDraft; names: Names; onChange: (test: ConditionDraft) => void };

export function TestField({ field, test, names, onChange }: Props & { field: ConditionField }): ReactNode {
  const bound = <F extends ConditionField>(
    name: F,
  ): { value: ConditionDraft[F]; onChange: (value: ConditionDraft[F]) => void } => ({
    value: test[name],
    onChange: (value) => onChange({ ...test, [name]: value }),
  });
  switch (field) {
    case "regions":
      return <NamesField label="Regions" suggestions={names.regions} {...bound(field)} />;
    case "polity":
      return <TextField label="Nation" suggestions={names.polities} {...bound(field)} />;
    case "figure":
      return <TextField label="Figure" required suggestions={names.figures} {...bound(field)} />;
    case "count":
      return (
        <NumberField
          label="How many"
          min={1}
          value={test.count || null}
          onChange={(count) => onChange({ ...test, count: count ?? 0 })}
        />
      );
    case "value":
      return (
        <NumberField
          label="Value"
          required
          min={undefined}
          max={undefined}
          step="any"
          value={test.value}
          onChange={(value) => onChange({ ...test, value: value ?? 0 })}
        />
      );
  }
}

/** Any kind of condition, as the shell's table describes it. */
export function ConditionFields({ label, ...props }: Props & { label: string }): ReactNode {
  const [, forms] = useForms();
  const form = forms.find(({ kind }) => kind === props.test.kind) ?? forms[0];
  if (!form) return null;
  return (
    <>
      <Select
        label={label}
        hint={form.hint}
        value={form.kind}
        onChange={(kind) => props.onChange({ ...props.test, kind })}
        options={forms.map(({ kind, label }) => [kind, label])}
      />
      {form.fields.length > 0 && (
        <div className="pair">
          {form.fields.map((field) => (
            <TestField key={field} field={field} {...props} />
          ))}
        </div>
      )}
    </>
  );
}
