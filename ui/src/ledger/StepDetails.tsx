import type { ReactNode } from "react";
import { commands } from "../bindings";
import { useCampaign } from "../campaign/context";
import { useFiles } from "../campaign/queries";
import { Section } from "../parts/layout";
import { Markdown } from "../parts/Markdown";
import { capitalised, joined, longDate } from "../shell/words";
import { Orders } from "../war-room/Orders";
import { type Mark, STATES } from "./lanes";

export function StepDetails({
  operation,
  mark: { step, state, measure },
}: {
  operation: string;
  mark: Mark;
}): ReactNode {
  const { go } = useCampaign();
  const { data: involved } = useFiles(["step", operation, step.step_id], (id) =>
    commands.turnsOfStep(id, operation, step.step_id, step.added_round),
  );
  const facts = Object.entries({
    Status: joined(STATES[state], step.ended_round !== null && `round ${step.ended_round}`),
    Test: capitalised(measure ?? "None, so nothing can complete it"),
    Due: step.due_round !== null && `Round ${step.due_round}`,
    Evidence: step.evidence,
    Cited: step.citation,
    Reason: step.reason,
  });
  return (
    <div className="stack loose">
      <dl className="facts">
        {facts.map(
          ([name, fact]) =>
            fact && (
              <div key={name}>
                <dt className="muted">{name}</dt>
                <dd>{fact}</dd>
              </div>
            ),
        )}
      </dl>
      {involved?.map(([place, week]) => (
        <Section
          key={place}
          title={joined(`Round ${week.round}`, longDate(week.date))}
          aside={
            <button type="button" className="link small" onClick={() => go({ tab: "inspector", turn: place })}>
              Inspect
            </button>
          }
        >
          <Markdown text={week.summary ?? ""} />
          {week.orders.length > 0 && <Orders orders={week.orders} />}
        </Section>
      ))}
    </div>
  );
}
