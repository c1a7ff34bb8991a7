import { Dices, Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Plan, PlannedMessage, PlannedOrder } from "../bindings";
import { useCampaign } from "../campaign/context";
import { Button, IconButton } from "../parts/Button";
import { TextArea, TextField } from "../parts/fields";
import { Section } from "../parts/layout";
import { Markdown } from "../parts/Markdown";

type Props<T> = { items: T[]; label: (item: T, number: number) => string; onChange: (items: T[]) => void };

function Drafts<T extends PlannedOrder | PlannedMessage>({ items, label, onChange }: Props<T>): ReactNode {
  return items.map((item, place) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: the text is being edited, so only its place names it
    <div key={place} className="row with-button draft">
      <TextArea
        label={label(item, place + 1)}
        rows={Math.min(Math.ceil((item.text.length + 1) / 40), 8)}
        value={item.text}
        onChange={(text) => onChange(items.with(place, { ...item, text }))}
      />
      <IconButton
        label={`Drop: ${label(item, place + 1)}`}
        icon={X}
        onClick={() => onChange(items.toSpliced(place, 1))}
      />
    </div>
  ));
}

export function PlanReview({ plan }: { plan: Plan }): ReactNode {
  const { overview, edit, run } = useCampaign();
  const [question, setQuestion] = useState("");
  const add = (): void => edit({ ...plan, orders: [...plan.orders, { text: "", operation_id: null, step_id: null }] });
  return (
    <>
      <Section title="The plan" aside={<span className="tag">Awaits your approval</span>}>
        <Markdown text={overview.awaiting?.summary ?? ""} />
      </Section>
      <Section title="Orders" aside={<IconButton label="Add an order" icon={Plus} onClick={add} />}>
        {plan.orders.length === 0 && <p className="muted">None. The turn will pass without orders.</p>}
        <Drafts
          items={plan.orders}
          label={(_, number) => `Order ${number}`}
          onChange={(orders) => edit({ ...plan, orders })}
        />
      </Section>
      {plan.messages.length > 0 && (
        <Section title="Messages">
          <Drafts
            items={plan.messages}
            label={({ to }) => `To ${to.join(", ")}`}
            onChange={(messages) => edit({ ...plan, messages })}
          />
        </Section>
      )}
      <Section title="Another plan">
        <div className="row with-button">
          <TextField
            label="Ask the advisor first"
            placeholder="Optional"
            hint="Without a question, a re-roll costs no game credits."
            value={question}
            onChange={setQuestion}
          />
          <Button icon={Dices} onClick={() => run({ kind: "reroll", question })}>
            Re-roll
          </Button>
        </div>
      </Section>
    </>
  );
}
