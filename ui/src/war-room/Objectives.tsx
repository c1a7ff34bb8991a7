import { Circle, CircleCheck, CircleDashed, Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ObjectiveView, Week } from "../bindings";
import { useCampaign } from "../campaign/context";
import { IconButton } from "../parts/Button";
import { isMet, Meter, Note, Section } from "../parts/layout";
import { ObjectivesDialog } from "./ObjectivesDialog";

export function Vitals({ past }: { past: Week | undefined }): ReactNode {
  const { regions, follow_through: steps } = useCampaign().overview;
  const held = past ? past.regions : regions;
  return (
    <dl className="pair vitals">
      <div>
        <dt className="muted small">{past ? "Regions held then" : "Regions held"}</dt>
        <dd className="title">{held?.toLocaleString("en") ?? "–"}</dd>
      </div>
      <div title={`${steps.done} of ${steps.of} ended or overdue steps were completed on evidence`}>
        <dt className="muted small">Follow-through</dt>
        <dd className="title">{steps.of > 0 ? `${Math.round((steps.done / steps.of) * 100)}%` : "–"}</dd>
      </div>
    </dl>
  );
}

function Objective({ view: { objective, measure, progress } }: { view: ObjectiveView }): ReactNode {
  const met = progress && isMet(progress);
  const [Sign, state] = met ? [CircleCheck, "Met"] : progress ? [Circle, "Not met"] : [CircleDashed, "Unchecked"];
  return (
    <li className="row" title={measure ?? undefined}>
      <Sign className={met ? "good" : "muted"} role="img" aria-label={state} />
      <div className="grow">
        <p>{objective.text}</p>
        {progress && progress.of > 1 && <Meter progress={progress} />}
        {!progress && <p className="muted small">The map cannot check this.</p>}
      </div>
    </li>
  );
}

export function Objectives(): ReactNode {
  const { objectives, objectives_met, objectives_outdated } = useCampaign().overview;
  const [correcting, setCorrecting] = useState(false);
  const correct = <IconButton label="Correct the objectives" icon={Pencil} onClick={() => setCorrecting(true)} />;
  return (
    <Section title="Objectives" aside={correct}>
      {objectives_met && <Note tone="good">Every objective that the map can check is met.</Note>}
      {objectives.length === 0 && <p className="muted">The first plan draws them from the constitution.</p>}
      {objectives.length > 0 && objectives_outdated && (
        <Note>The constitution has changed. The next plan draws these up again.</Note>
      )}
      <ul className="stack signed">
        {objectives.map((view) => (
          <Objective key={view.objective.text + view.measure} view={view} />
        ))}
      </ul>
      {correcting && <ObjectivesDialog onClose={() => setCorrecting(false)} />}
    </Section>
  );
}
