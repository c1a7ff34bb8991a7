import "./inspector.css";
import { Microscope } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { commands, type Week } from "../bindings";
import { useCampaign } from "../campaign/context";
import { useFiles } from "../campaign/queries";
import { Segments } from "../parts/fields";
import { LongList } from "../parts/LongList";
import { Empty, Scroller } from "../parts/layout";
import { TroubleNote } from "../parts/TroubleNote";
import { kept, Store, useStore } from "../shell/store";
import { joined, longDate, spent } from "../shell/words";
import { Calls } from "./Calls";
import { Records } from "./Records";
import { WhatIf } from "./WhatIf";

const VIEWS = [
  ["answer", "Answer and checks"],
  ["request", "As sent"],
  ["records", "Attempts and timings"],
  ["what_if", "What if"],
] as const;

type Shown = { view: (typeof VIEWS)[number][0]; place?: number };

function useShown(): Store<Shown> {
  return kept(useCampaign().id, "inspector", () => new Store<Shown>({ view: "answer" }));
}

function Inspection({ week }: { week: Week }): ReactNode {
  const shown = useShown();
  const { view } = useStore(shown);
  const { data, error, refetch } = useFiles(["inspection", week.place], (id) => commands.inspect(id, week.place));
  return (
    <Scroller label="The turn" className="pane stack loose inspection">
      <div className="row wrap">
        <div className="grow">
          <h2 className="title">Round {week.round}</h2>
          <p className="muted">{joined(longDate(week.date), spent(week.spend), week.undone && "Undone by a rewind")}</p>
        </div>
        <Segments label="Show" value={view} onChange={(view) => shown.update({ view })} options={VIEWS} />
      </div>
      <TroubleNote trouble={error} retry={refetch} />
      {data && (view === "answer" || view === "request") && <Calls calls={data.calls} show={view} />}
      {data && view === "records" && <Records lines={data.records} />}
      {view === "what_if" && <WhatIf key={week.place} week={week} />}
    </Scroller>
  );
}

export function Inspector({ turn }: { turn: number | undefined }): ReactNode {
  const { weeks, go } = useCampaign();
  const shown = useShown();
  // It holds still while the autopilot plays on, and comes back to the turn that a What if was left on.
  const [first] = useState(() => {
    const { view, place } = shown.state;
    return (view === "what_if" ? place : undefined) ?? weeks.findLast((week) => week.decided)?.place ?? 0;
  });
  const place = turn ?? first;
  useEffect(() => shown.update({ place }), [shown, place]);
  const week = weeks[place];
  if (!week) {
    return (
      <Empty icon={Microscope} title="No turn to inspect yet">
        Every briefing, answer, check and attempt is kept, exactly as it was.
      </Empty>
    );
  }
  return (
    <div className="panes inspector">
      <nav className="pane stack" aria-label="Turns">
        <h2 className="eyebrow">Turns</h2>
        <LongList items={weeks.toReversed()} height={2.4} current={weeks.length - 1 - week.place}>
          {({ place, round, date, undone }) => (
            <button
              type="button"
              className="entry row"
              aria-current={place === week.place}
              onClick={() => go({ tab: "inspector", turn: place })}
            >
              <span className="grow figure">Round {round}</span>
              <span className="muted small">{undone ? "Undone" : longDate(date)}</span>
            </button>
          )}
        </LongList>
      </nav>
      <Inspection week={week} />
    </div>
  );
}
