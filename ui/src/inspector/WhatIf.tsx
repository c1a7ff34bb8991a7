import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { commands, type Plan, type Week } from "../bindings";
import { useCampaign } from "../campaign/context";
import { usePast } from "../campaign/queries";
import { ModelFields } from "../models/ModelFields";
import { Button } from "../parts/Button";
import { Select, TextArea } from "../parts/fields";
import { Section } from "../parts/layout";
import { Markdown } from "../parts/Markdown";
import { attempt } from "../parts/Toast";
import { TroubleNote } from "../parts/TroubleNote";
import { useCatalogue } from "../shell/app";
import { spent } from "../shell/words";

function Decision({
  title,
  summary,
  plan,
  cost,
}: {
  title: string;
  summary: string;
  plan: Plan;
  cost: string;
}): ReactNode {
  return (
    <div className="card">
      <Section title={title} aside={<span className="muted small">{cost}</span>}>
        <Markdown text={summary} />
        <ul className="stack tight">
          {[
            ...plan.orders.map(({ text }) => text),
            ...plan.messages.map(({ to, text }) => `To ${to.join(", ")}: ${text}`),
          ].map((text) => (
            <li key={text} className="reply">
              {text}
            </li>
          ))}
        </ul>
      </Section>
    </div>
  );
}

export function WhatIf({ week }: { week: Week }): ReactNode {
  const { id, overview } = useCampaign();
  const { starters } = useCatalogue();
  const [model, setModel] = useState(overview.campaign.settings.model);
  const [source, setSource] = useState("then");
  const [constitution, setConstitution] = useState<string | null>(null);
  const rerun = useMutation({ mutationFn: () => commands.whatIf(id, week.place, { constitution, model }) });

  async function choose(name: string): Promise<void> {
    const today = name === "today" ? await commands.document(id, "constitution") : undefined;
    setSource(name);
    setConstitution((today ?? starters.find((starter) => starter.name === name))?.text ?? null);
  }
  const { orders = [], messages = [], summary } = usePast("report", week.place, commands.report).data?.turn ?? {};
  const happened = { orders: orders.map((it) => it.planned), messages: messages.map((it) => it.planned) };
  const [proposal, spend] = rerun.data ?? [];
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
            <TextArea label="Its text" rows={6} value={constitution} onChange={setConstitution} />
          )}
        </div>
        <ModelFields model={model} main={overview.campaign.settings.model} onChange={setModel} />
      </div>
      <div className="row">
        <Button disabled={rerun.isPending} onClick={() => rerun.mutate()}>
          {rerun.isPending ? "Thinking…" : "Decide this turn again"}
        </Button>
        <p className="muted">It changes nothing and spends no game credits. A paid model charges for the answer.</p>
      </div>
      <TroubleNote trouble={rerun.error} />
      <div className="pair">
        <Decision title="What happened" summary={summary ?? ""} plan={happened} cost={spent(week.spend)} />
        {proposal && spend ? <Decision title="What would have" {...proposal} cost={spent(spend)} /> : <div />}
      </div>
    </>
  );
}
