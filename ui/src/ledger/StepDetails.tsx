import type { ReactNode } from "react";
import { useCampaign } from "../campaign/context";
import { Section } from "../parts/layout";
import { Markdown } from "../parts/Markdown";
import { capitalised, joined, longDate } from "../shell/words";
import { Orders } from "../war-room/Orders";
import { type Mark, STATES } from "./lanes";

const MOST_WEEKS = 6;

export function StepDetails({
  operation,
  mark: { step, state, measure },
}: {
  operation: string;
  mark: Mark;
}): ReactNode {
  const { weeks, go } = useCampaign();
  const involved = weeks.flatMap((week) => {
    const orders = week.orders.filter(
      ({ planned }) => planned.operation_id === operation && planned.step_id === step.step_id,
    );
    return !week.undone && (orders.length > 0 || week.round === step.added_round) ? { week, orders } : [];
  });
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
      {involved.slice(-MOST_WEEKS).map(({ week, orders }) => (
        <Section
          key={week.place}
          title={joined(`Round ${week.round}`, longDate(week.date))}
          aside={
            <button type="button" className="link small" onClick={() => go({ tab: "inspector", turn: week.place })}>
              Inspect
            </button>
          }
        >
          <Markdown text={week.summary ?? ""} />
          {orders.length > 0 && <Orders orders={orders} />}
        </Section>
      ))}
    </div>
  );
}
