import "./war-room.css";
import { type ReactNode, useDeferredValue, useMemo, useState } from "react";
import { commands } from "../bindings";
import { useCampaign } from "../campaign/context";
import { usePast } from "../campaign/queries";
import { Timeline } from "../ledger/Timeline";
import { Scroller } from "../parts/layout";
import { TroubleNote } from "../parts/TroubleNote";
import { Directives } from "./Directives";
import { LiveView, PastView } from "./MapView";
import { Objectives, Vitals } from "./Objectives";
import { PlanReview } from "./PlanReview";
import { Scrubber } from "./Scrubber";
import { WeekReport } from "./WeekReport";

export function WarRoom(): ReactNode {
  const { weeks, latest, draft, busy } = useCampaign();
  const history = useMemo(() => weeks.filter((week) => !week.undone && week.jumped), [weeks]);
  const [scrubbed, scrub] = useState<number>();
  const shown = useDeferredValue(scrubbed);
  const past = shown === undefined ? undefined : history[shown];
  const then = usePast("report", past?.place, commands.report);
  return (
    <div className="panes war-room">
      <Scroller label="Aims" className="pane stack loose aims">
        <Vitals past={past} />
        <Objectives />
      </Scroller>
      <section className="map" aria-label="The game">
        {past ? <PastView week={past} /> : <LiveView />}
      </section>
      <div className="week">
        <Scroller label="The turn" className="pane stack loose">
          <TroubleNote trouble={then.error} retry={then.refetch} />
          {draft && !busy && !past ? (
            <PlanReview plan={draft} />
          ) : (
            (!past || then.data) && <WeekReport report={past ? (then.data ?? null) : latest} live={!past} />
          )}
        </Scroller>
        <div className="pane directives">
          <Directives />
        </div>
      </div>
      <Timeline past={past}>
        <Scrubber history={history} at={scrubbed} onScrub={scrub} />
      </Timeline>
    </div>
  );
}
