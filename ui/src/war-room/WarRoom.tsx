import "./war-room.css";
import { type ReactNode, useDeferredValue, useMemo, useState } from "react";
import { useCampaign } from "../campaign/context";
import { Timeline } from "../ledger/Timeline";
import { Scroller } from "../parts/layout";
import { Directives } from "./Directives";
import { LiveView, PastView } from "./MapView";
import { Objectives, Vitals } from "./Objectives";
import { PlanReview } from "./PlanReview";
import { Scrubber } from "./Scrubber";
import { WeekReport } from "./WeekReport";

export function WarRoom(): ReactNode {
  const { weeks, draft, busy } = useCampaign();
  const history = useMemo(() => weeks.filter((week) => !week.undone && week.jumped), [weeks]);
  const [scrubbed, scrub] = useState<number>();
  const shown = useDeferredValue(scrubbed);
  const past = shown === undefined ? undefined : history[shown];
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
        {" "}
        <Scroller label="The week" className="pane stack loose">
          {draft && !busy && !past ? (
            <PlanReview plan={draft} />
          ) : (
            <WeekReport week={past ?? weeks.findLast((week) => week.summary !== null && !week.undone)} live={!past} />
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
