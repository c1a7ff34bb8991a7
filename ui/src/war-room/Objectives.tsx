import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import type { FollowThrough, ReadingView, Week } from "../bindings";
import { useCampaign } from "../campaign/context";
import { IconButton } from "../parts/Button";
import { Note, Section } from "../parts/layout";
import { Lines, questionLine } from "../reading/SentenceItems";
import { goalsOf, hasModel, questionsOf, unreadOf } from "../reading/views";
import { counted } from "../shell/words";
import { Aims } from "./Aims";

export function Vitals({ past, steps }: { past: Week | undefined; steps: FollowThrough | undefined }): ReactNode {
  const { regions } = useCampaign().overview;
  const held = past ? past.regions : regions;
  const { proved = 0, reported = 0, ruled = 0, of = 0 } = steps ?? {};
  const grades = Object.entries({ proved, reported, ruled }).flatMap(([grade, n]) => (n > 0 ? `${n} ${grade}` : []));
  return (
    <dl className="pair vitals">
      <div>
        <dt className="muted small">{past ? "Regions held then" : "Regions held"}</dt>
        <dd className="title">{held?.toLocaleString("en") ?? "–"}</dd>
      </div>
      <div title="Steps completed in time, out of those that have ended or are overdue">
        <dt className="muted small">Follow-through</dt>
        <dd className="title">{of > 0 ? `${Math.round(((proved + reported + ruled) / of) * 100)}%` : "–"}</dd>
        {of > 0 && <dd className="muted small">{`${grades.join(", ") || "None"} of ${of}`}</dd>}
      </div>
    </dl>
  );
}

export function Objectives({ reading, past }: { reading: ReadingView; past: boolean }): ReactNode {
  const { overview, go } = useCampaign();
  const withModel = hasModel(overview.campaign.settings);
  const unread = past ? 0 : unreadOf(reading).length;
  const edit = (): void => go({ tab: "constitution" });
  const correct = !past && <IconButton label="Correct the objectives" icon={Pencil} onClick={edit} />;
  return (
    <Section title={past ? "Objectives then" : "Objectives"} aside={correct}>
      {!past && overview.objectives_met && <Note tone="good">Every objective is met.</Note>}
      {goalsOf(reading).length + unread === 0 && <p className="muted">The constitution sets no goal.</p>}
      {unread > 0 && (
        <button type="button" className={`small ${withModel ? "muted" : "warn"}`} onClick={edit}>
          {withModel ? "The next plan reads" : "The built-in planner will not follow"}{" "}
          <span className="link">{counted(unread, "sentence")}</span>.
        </button>
      )}
      <Aims of={reading} editable={!past} />
      {!past && <Lines lines={questionsOf(reading).map(questionLine)} />}
    </Section>
  );
}
