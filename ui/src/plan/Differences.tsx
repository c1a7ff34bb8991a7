import type { ReactNode } from "react";
import type { Planned } from "../bindings";
import { useCampaign } from "../campaign/context";
import { Button } from "../parts/Button";
import { Section } from "../parts/layout";
import { Orders } from "../war-room/Orders";
import { has, including, isSame, isTaken, without } from "./edits";
import { PlannedText } from "./PlannedText";
import type { WaitingPlan } from "./waiting";

type Props = { waiting: WaitingPlan };

/** Something that is in the plan, or out of it, only by the ruler's click. */
function Difference(props: Props & { item: Planned; about: string; action: string; struck?: boolean }): ReactNode {
  const { waiting, item, about, action, struck } = props;
  const { edits, editor } = waiting;
  return (
    <div className="card stack tight difference">
      <p className={struck ? "struck" : undefined}>
        <PlannedText item={item} />
      </p>
      <div className="row">
        <p className="muted small grow">{about}</p>
        <Button onClick={() => editor.change((has(edits, item) ? without : including)(edits, item))}>{action}</Button>
      </div>
    </div>
  );
}

export function HeldBack({ waiting }: Props): ReactNode {
  const { held } = waiting.review.proposal;
  if (held.length === 0) return null;
  return (
    <Section title="Held back">
      {held.map(({ planned, because }) => {
        const through = has(waiting.edits, planned);
        return (
          <Difference
            key={JSON.stringify(planned)}
            waiting={waiting}
            item={planned}
            about={through ? `${because} You are letting it through.` : because}
            action={through ? "Hold it back" : "Let it through"}
          />
        );
      })}
    </Section>
  );
}

export function Suggestions({ waiting }: Props): ReactNode {
  const { review, edits } = waiting;
  const sent = useCampaign().latest?.turn.messages.filter(({ attempt }) => attempt !== null) ?? [];
  return (
    <Section title="Replies and suggestions">
      <Orders orders={sent} />
      <p className="muted">The plan that you approved stands. The Brain suggests these changes to it.</p>
      {review.suggestions.map((suggestion) => {
        const { add, planned } = suggestion;
        const dropped = add && review.edits.dropped.some((item) => isSame(item, planned));
        const [about, action] = isTaken(edits, suggestion)
          ? [add ? "Added to your plan." : "Taken out of your plan.", "Undo"]
          : add
            ? [dropped ? "You dropped this earlier." : "Not in your plan.", "Add it"]
            : ["Still in your plan.", "Take it out"];
        const shown = { item: planned, about, action, struck: !add };
        return <Difference key={JSON.stringify(planned)} waiting={waiting} {...shown} />;
      })}
    </Section>
  );
}
