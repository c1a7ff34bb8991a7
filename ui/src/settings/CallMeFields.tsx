import type { ReactNode } from "react";
import type { Occasion } from "../bindings";
import { Checkbox } from "../parts/fields";

const OCCASIONS: Record<Occasion, string> = {
  "region-lost": "A region is lost",
  "red-line": "A red line is at stake",
  "answer-awaited": "A nation awaits an answer",
  "goal-met": "A goal is met",
};

export function CallMeFields({
  value,
  onChange,
}: {
  value: Occasion[];
  onChange: (value: Occasion[]) => void;
}): ReactNode {
  return (
    <fieldset className="stack tight" aria-label="Call me when">
      <p>Call me when</p>
      <div className="row wrap occasions">
        {(Object.keys(OCCASIONS) as Occasion[]).map((occasion) => (
          <Checkbox
            key={occasion}
            label={OCCASIONS[occasion]}
            value={value.includes(occasion)}
            onChange={(wanted) => onChange(wanted ? [...value, occasion] : value.filter((it) => it !== occasion))}
          />
        ))}
      </div>
      <p className="muted small">The autopilot stops and notifies you.</p>
    </fieldset>
  );
}
