import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Plan, PlannedMessage, PlannedOrder } from "../bindings";
import { IconButton } from "../parts/Button";
import { NamesField, TextArea } from "../parts/fields";
import { Section } from "../parts/layout";
import { useNames } from "../reading/names";
import { DroppedOperations } from "./LedgerChanges";
import type { WaitingPlan } from "./waiting";

type Props<T> = {
  noun: string;
  items: T[];
  onChange: (items: T[]) => void;
  /** A field above the text. */
  above?: (item: T, label: string, change: (item: T) => void) => ReactNode;
};

function Drafts<T extends PlannedOrder | PlannedMessage>({ noun, items, onChange, above }: Props<T>): ReactNode {
  return items.map((item, place) => {
    const label = `${noun} ${place + 1}`;
    const change = (changed: T): void => onChange(items.with(place, changed));
    return (
      <div key={label} className="row with-button draft">
        <div className="stack tight">
          {above?.(item, label, change)}
          <TextArea
            label={label}
            rows={Math.min(Math.ceil((item.text.length + 1) / 40), 8)}
            value={item.text}
            onChange={(text) => change({ ...item, text })}
          />
        </div>
        <IconButton label={`Drop: ${label}`} icon={X} onClick={() => onChange(items.toSpliced(place, 1))} />
      </div>
    );
  });
}

export function OrdersAndMessages({ waiting }: { waiting: WaitingPlan }): ReactNode {
  const { edits, editor } = waiting;
  const { polities } = useNames();
  const { orders, messages } = edits.plan;
  const change = (part: Partial<Plan>): void => editor.change({ ...edits, plan: { ...edits.plan, ...part } });
  const order = (): void => change({ orders: [...orders, { text: "", operation_id: null, step_id: null }] });
  const write = (): void => change({ messages: [...messages, { to: [], text: "", operation_id: null }] });
  return (
    <>
      <Section title="Orders" aside={<IconButton label="Add an order" icon={Plus} onClick={order} />}>
        {orders.length === 0 && <p className="muted">None. The turn will pass without orders.</p>}
        <Drafts noun="Order" items={orders} onChange={(orders) => change({ orders })} />
      </Section>
      <DroppedOperations waiting={waiting} />
      <Section title="Messages" aside={<IconButton label="Add a message" icon={Plus} onClick={write} />}>
        <Drafts
          noun="Message"
          items={messages}
          onChange={(messages) => change({ messages })}
          above={(message, label, change) => (
            <NamesField
              label={`${label} goes to`}
              suggestions={polities}
              value={message.to}
              onChange={(to) => change({ ...message, to })}
            />
          )}
        />
      </Section>
    </>
  );
}
