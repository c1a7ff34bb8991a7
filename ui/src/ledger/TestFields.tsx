import { Fragment, type ReactNode, useState } from "react";
import { commands, type Test } from "../bindings";
import { useFiles } from "../campaign/queries";
import { NumberField, Select, TextField } from "../parts/fields";

const KINDS: Record<Test["kind"], [label: string, blank: Test]> = {
  own_regions: ["We own these regions", { kind: "own_regions", regions: [] }],
  hold_regions: ["We keep these regions", { kind: "hold_regions", regions: [] }],
  own_count: ["We own this many regions", { kind: "own_count", count: 1 }],
  unit_in: ["Our units stand in a region", { kind: "unit_in", region: "", unit: null, count: 1 }],
  polity_gone: ["A nation is off the map", { kind: "polity_gone", polity: "" }],
  event: ["An event says so", { kind: "event" }],
};

/** Semicolons, because a region's name may hold a comma. */
function Regions({ regions, onChange }: { regions: string[]; onChange: (regions: string[]) => void }): ReactNode {
  const [typed, setTyped] = useState(regions.join("; "));
  function type(text: string): void {
    setTyped(text);
    onChange(text.split(";").flatMap((name) => name.trim() || []));
  }
  return <TextField label="Regions" placeholder="Spain; Portugal" required value={typed} onChange={type} />;
}

export function TestFields({
  test,
  onChange,
}: {
  test: Test | null;
  onChange: (test: Test | null) => void;
}): ReactNode {
  const [polities, regions] = useFiles(["names"], commands.mapNames).data ?? [];
  const options = Object.entries(KINDS).map(([kind, [label]]) => [kind as Test["kind"], label] as const);
  return (
    <div className="pair">
      <Select<Test["kind"] | "">
        label="It is met when"
        value={test?.kind ?? ""}
        onChange={(kind) => onChange(kind ? KINDS[kind][1] : null)}
        options={[["", "There is no test"], ...options]}
      />
      {test && (
        <Fragment key={test.kind}>
          {"regions" in test && (
            <Regions regions={test.regions} onChange={(regions) => onChange({ ...test, regions })} />
          )}
          {"region" in test && (
            <TextField
              label="Region"
              required
              suggestions={regions}
              value={test.region}
              onChange={(region) => onChange({ ...test, region })}
            />
          )}
          {"polity" in test && (
            <TextField
              label="Nation"
              required
              suggestions={polities}
              value={test.polity}
              onChange={(polity) => onChange({ ...test, polity })}
            />
          )}
          {"count" in test && (
            <NumberField
              label="At least"
              min={1}
              required
              value={test.count}
              onChange={(count) => onChange({ ...test, count: count ?? 1 })}
            />
          )}
        </Fragment>
      )}
    </div>
  );
}
