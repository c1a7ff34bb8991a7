import type { ReactNode } from "react";
import type { Limits } from "../bindings";
import { NumberField } from "../parts/fields";
import { useCatalogue } from "../shell/app";
import { dollars } from "../shell/words";

type Props = { limits: Limits; onChange: (change: Partial<Limits>) => void };

export function LimitFields({ limits, onChange }: Props): ReactNode {
  const usual = useCatalogue().usual_limits;
  const field = (name: keyof Limits, label: string, words: (amount: number) => string, step = "any"): ReactNode => (
    <NumberField
      label={label}
      hint={`Left empty: ${words(usual[name] ?? 0)} in paid play, and none in free play.`}
      step={step}
      value={limits[name]}
      onChange={(value) => onChange({ [name]: value })}
    />
  );
  return (
    <div className="pair">
      {field("dollars_per_day", "Model dollars a day", dollars)}
      {field("turns_per_day", "Turns a day", String, "1")}
      {field("balance_floor", "Lowest game balance", dollars)}
    </div>
  );
}
