import "./war-room.css";
import { type ReactNode, useDeferredValue, useEffect, useMemo } from "react";
import { commands } from "../bindings";
import { useCampaign } from "../campaign/context";
import { usePast } from "../campaign/queries";
import { Timeline } from "../ledger/Timeline";
import { Scroller } from "../parts/layout";
import { TroubleNote } from "../parts/TroubleNote";
import { PlanReview } from "../plan/PlanReview";
import { useStore } from "../shell/store";
import { Directives } from "./Directives";
import { LiveView, PastView } from "./MapView";
import { Objectives, Vitals } from "./Objectives";
import { Scrubber } from "./Scrubber";
import { scrubbedTo } from "./scrubbed";
import { WeekReport } from "./WeekReport";

export function WarRoom(): ReactNode {
  const { id, overview, weeks, latest, ledger, busy } = useCampaign();
  const history = useMemo(() => weeks.filter((week) => !week.undone && week.jumped), [weeks]);
  const scrubbed = useStore(scrubbedTo(id));
  useEffect(() => () => scrubbedTo(id).set(undefined), [id]);
  const shown = useDeferredValue(scrubbed);
  const past = shown === undefined ? undefined : history[shown];
  const then = usePast("report", past?.place, commands.report);
  const ledgerThen = usePast("ledger", past?.place, commands.ledger);
  const shownLedger = (past ? ledgerThen.data : ledger) ?? undefined;
  const objectives = past ? shownLedger?.constitution : overview.constitution;
  const review = !busy && !past && overview.awaiting;
  return (
    <div className="panes war-room">
      <Scroller label="Aims" className="pane stack loose aims">
        <Vitals past={past} steps={(past ? shownLedger : overview)?.follow_through} />
        {objectives && <Objectives reading={objectives} past={Boolean(past)} />}
      </Scroller>
      <section className="map" aria-label="The game">
        {past ? <PastView week={past} /> : <LiveView />}
      </section>
      <div className="week">
        <Scroller key={review ? review.edits.proposal : "report"} label="The turn" className="pane stack loose">
          <TroubleNote trouble={then.error} retry={then.refetch} />
          {review ? (
            <PlanReview review={review} />
          ) : (
            (!past || then.data) && <WeekReport report={past ? (then.data ?? null) : latest} live={!past} />
          )}
        </Scroller>
        <div className="pane directives">
          <Directives />
        </div>
      </div>
      <Timeline past={past} view={shownLedger}>
        <TroubleNote trouble={ledgerThen.error} retry={ledgerThen.refetch} />
        <Scrubber history={history} at={scrubbed} onScrub={scrubbedTo(id).set} />
      </Timeline>
    </div>
  );
}
