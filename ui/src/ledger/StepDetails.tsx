import type { ReactNode } from "react";
import { commands } from "../bindings";
import { useCampaign } from "../campaign/context";
import { useFiles } from "../campaign/queries";
import { Section } from "../parts/layout";
import { Markdown } from "../parts/Markdown";
import { capitalised, joined, longDate } from "../shell/words";
import { Orders } from "../war-room/Orders";
import { Facts } from "./Facts";
import { Graded } from "./Graded";
import { type Mark, STATES } from "./lanes";

/** `children` go between its facts and its history. */
type Props = { operation: string; mark: Mark; children: ReactNode };

export function StepDetails({ operation, mark: { step, state, measure }, children }: Props): ReactNode {
  const { go } = useCampaign();
  const { data: involved } = useFiles(["step", operation, step.step_id], (id) =>
    commands.turnsOfStep(id, operation, step.step_id, step.added_round),
  );
  const facts = {
    Step: joined(
      STATES[state],
      step.ended_round !== null && `round ${step.ended_round}`,
      step.rulers && "added by you",
    ),
    Test: measure && capitalised(measure),
    Due: step.due_round !== null && `Round ${step.due_round}`,
    Evidence: step.evidence && <Graded evidence={step.evidence} />,
    Reason: step.reason,
  };
  return (
    <div className="stack loose">
      <div className="stack">
        <Facts facts={facts} />
        {children}
      </div>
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
