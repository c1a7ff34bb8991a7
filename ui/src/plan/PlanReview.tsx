import "./plan.css";
import { Dices, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Review } from "../bindings";
import { useCampaign } from "../campaign/context";
import { Button } from "../parts/Button";
import { TextField } from "../parts/fields";
import { Note, Section } from "../parts/layout";
import { Markdown } from "../parts/Markdown";
import { TroubleNote } from "../parts/TroubleNote";
import { HeldBack, Suggestions } from "./Differences";
import { OrdersAndMessages } from "./Drafts";
import { LedgerChanges, ObjectivesServed } from "./LedgerChanges";
import { useWaitingPlan } from "./waiting";

function Reroll(): ReactNode {
  const { run } = useCampaign();
  const [question, setQuestion] = useState("");
  return (
    <Section title="Another plan">
      <div className="row with-button">
        <TextField
          label="Ask the advisor first"
          placeholder="Optional"
          hint="Without a question, a re-roll costs no game credits. Your edits carry over."
          value={question}
          onChange={setQuestion}
        />
        <Button icon={Dices} onClick={() => run({ kind: "reroll", question })}>
          Re-roll
        </Button>
      </div>
    </Section>
  );
}

export function PlanReview({ review }: { review: Review }): ReactNode {
  const { id, run } = useCampaign();
  const waiting = useWaitingPlan(id, review);
  const { edited, editor, trouble } = waiting;
  const state = <span className="tag">{review.stale ? "Out of date" : "Awaits your approval"}</span>;
  return (
    <div className="stack loose plan">
      <Section title="The plan" aside={state}>
        {review.stale && (
          <Note tone="warn" actions={<Button onClick={() => run({ kind: "plan" })}>Plan again</Button>}>
            {review.stale} This plan cannot be approved any more.
          </Note>
        )}
        {review.unchanged && !review.stale && <Note>The Brain made the same plan again.</Note>}
        <Markdown text={review.proposal.summary} />
        <TroubleNote trouble={trouble} retry={editor.flush} />
      </Section>
      {review.approved && <Suggestions waiting={waiting} />}
      <HeldBack waiting={waiting} />
      <OrdersAndMessages waiting={waiting} />
      {edited && (
        <div className="row">
          <p className="muted small grow">Your edits are kept until you approve or discard them.</p>
          <Button icon={Undo2} onClick={editor.discard}>
            Discard
          </Button>
        </div>
      )}
      <LedgerChanges waiting={waiting} />
      <ObjectivesServed waiting={waiting} />
      <Reroll />
    </div>
  );
}
