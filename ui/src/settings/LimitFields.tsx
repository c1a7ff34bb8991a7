import type { ReactNode } from "react";
import type { Limits } from "../bindings";
import { NumberField } from "../parts/fields";

export function LimitFields({ limits, onChange }: { limits: Limits; onChange: (limits: Limits) => void }): ReactNode {
  const field = (name: keyof Limits, label: string, usual: string, step = "any"): ReactNode => (
    <NumberField
      label={label}
      hint={`Left empty: ${usual} in paid play, and none in free play.`}
      step={step}
      value={limits[name]}
      onChange={(value) => onChange({ ...limits, [name]: value })}
    />
  );
  return (
    <div className="pair">
      {field("dollars_per_day", "Model dollars a day", "$2")}
      {field("turns_per_day", "Turns a day", "100", "1")}
      {field("balance_floor", "Lowest game balance", "$0.10")}
    </div>
  );
}
