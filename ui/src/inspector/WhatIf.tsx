import { Square } from "lucide-react";
import type { ReactNode } from "react";
import {
  type WhatIf as Change,
  commands,
  type Held,
  type ModelChoice,
  type Plan,
  type Thought,
  type Week,
} from "../bindings";
import { useCampaign } from "../campaign/context";
import { usePast } from "../campaign/queries";
import { gapIn } from "../models/gap";
import { keySaved } from "../models/keys";
import { ModelFields } from "../models/ModelFields";
import { Button } from "../parts/Button";
import { Elapsed, SlowModel } from "../parts/clock";
import { Select, TextArea } from "../parts/fields";
import { Note, Section } from "../parts/layout";
import { Markdown } from "../parts/Markdown";
import { attempt } from "../parts/Toast";
import { TroubleNote } from "../parts/TroubleNote";
import { itemsOf } from "../plan/edits";
import { PlannedText } from "../plan/PlannedText";
import { useCatalogue } from "../shell/app";
import { kept, Store, useStore } from "../shell/store";
import { Task } from "../shell/task";
import { counted, spent } from "../shell/words";

type DecisionProps = { title: string; summary: string; plan: Plan; held: Held[]; cost: string };

function Decision({ title, summary, plan, held, cost }: DecisionProps): ReactNode {
  return (
    <div className="card">
      <Section title={title} aside={<span className="muted small">{cost}</span>}>
        <Markdown text={summary} />
        <ul className="stack tight">
          {[...itemsOf(plan).map((planned) => ({ planned, because: "" })), ...held].map(({ planned, because }) => (
            <li key={JSON.stringify(planned)} className="reply">
              <PlannedText item={planned} /> {because && <span className="warn small">Held back. {because}</span>}
            </li>
          ))}
        </ul>
      </Section>
    </div>
  );
}

/** Without a model of its own, it follows the campaign's. */
type Draft = { source: string; constitution: string | null; model?: ModelChoice };

export function WhatIf({ week }: { week: Week }): ReactNode {
  const { id, overview, go } = useCampaign();
  const { starters, providers } = useCatalogue();
  const main = overview.campaign.settings.model;
  const draft = kept(id, "what if", () => new Store<Draft>({ source: "then", constitution: null }));
  const { source, constitution, model = main } = useStore(draft);
  const rerun = kept(id, `what if in turn ${week.place}`, () => new Task<Change, Thought>());
  const { since, trouble, last } = useStore(rerun);
  const change = { constitution, model };
  const gap = gapIn(model, providers);
  const decide = (): Promise<void> =>
    rerun.run(change, () => keySaved().then(() => commands.whatIf(id, week.place, change)));

  async function choose(source: string): Promise<void> {
    const today = source === "today" ? await commands.document(id, "constitution") : undefined;
    draft.update({ source, constitution: (today ?? starters.find(({ name }) => name === source))?.text ?? null });
  }
  const {
    orders = [],
    messages = [],
    held = [],
    summary,
  } = usePast("report", week.place, commands.report).data?.turn ?? {};
  const happened = { orders: orders.map((it) => it.planned), messages: messages.map((it) => it.planned) };
  const { proposal, spend, readings = [] } = last?.answer ?? {};
  const unread = readings.flatMap((it) => it.sentences).filter(({ reader }) => reader === "nobody");
  return (
    <>
      <div className="pair">
        <div className="stack">
          <Select
            label="Constitution"
            value={source}
            onChange={(name) => attempt(choose(name))}
            options={[
              ["then", "As it was then"],
              ["today", "As it is today"],
              ...starters.map(({ name, title }) => [name, title] as const),
            ]}
          />
          {constitution !== null && (
            <TextArea
              label="Its text"
              rows={6}
              value={constitution}
              onChange={(constitution) => draft.update({ constitution })}
            />
          )}
        </div>
        <ModelFields model={model} main={main} onChange={(model) => draft.update({ model })} />
      </div>
      <div className="row">
        {since === undefined ? (
          <>
            <Button disabled={Boolean(gap)} onClick={decide}>
              Decide this turn again
            </Button>
            <p className="muted">
              {gap ?? "It changes nothing and spends no game credits. A paid model charges for the answer."}
            </p>
          </>
        ) : (
          <>
            <Button icon={Square} onClick={() => commands.stopWhatIf()}>
              Stop
            </Button>
            <p role="status">
              Thinking… <Elapsed since={since} />
            </p>
          </>
        )}
      </div>
      {since !== undefined && (
        <SlowModel
          since={since}
          actions={<Button onClick={() => go({ tab: "settings", topic: "brain" })}>Model settings</Button>}
        />
      )}
      <TroubleNote trouble={trouble} />
      {rerun.isStale(change) && (
        <Note tone="warn">The answer below is for another constitution or model than the one above.</Note>
      )}
      {unread.length > 0 && (
        <Note tone="warn">
          The built-in planner did not follow {counted(unread.length, "sentence")} in this answer.
        </Note>
      )}
      <div className="pair">
        <Decision title="What happened" summary={summary ?? ""} plan={happened} held={held} cost={spent(week.spend)} />
        {proposal && spend ? <Decision title="What would have" {...proposal} cost={spent(spend)} /> : <div />}
      </div>
    </>
  );
}
