import { FastForward, Pause, PencilLine, Play, Square } from "lucide-react";
import { type ReactNode, useState } from "react";
import { commands, events } from "../bindings";
import { Button } from "../parts/Button";
import { type NextMove, nextMove } from "../plan/planEditor";
import { planInView } from "../plan/waiting";
import { useShellEvent } from "../shell/events";
import { useStore } from "../shell/store";
import { advanceLabel } from "../shell/turns";
import { scrubbedTo } from "../war-room/scrubbed";
import { AutopilotDialog } from "./AutopilotDialog";
import { useCampaign } from "./context";
import { useStatus } from "./queries";

export function Controls(): ReactNode {
  const { id, overview, busy, approve, run, go } = useCampaign();
  const { autopilot, halt } = useStatus(id, ({ autopilot, halt }) => ({ autopilot, halt })) ?? {};
  const [asking, setAsking] = useState(false);
  const { awaiting } = overview;
  const move = nextMove(awaiting, useStore(planInView(id)));

  function showPlan(): void {
    scrubbedTo(id).set(undefined);
    go({ tab: "war_room" });
  }
  function plan(): void {
    showPlan();
    if (!awaiting || awaiting.stale) run({ kind: "plan" });
  }
  function askForAutopilot(): void {
    if (awaiting) showPlan();
    setAsking(true);
  }
  const moves: Record<NextMove, [label: string, make: () => void]> = {
    advance: [advanceLabel(overview.campaign.settings.jump), () => run({ kind: "advance" })],
    review: ["Review plan", showPlan],
    plan_again: ["Plan again", plan],
    approve: ["Approve plan", approve],
  };
  const [label, advance] = moves[busy ? "advance" : move];
  useShellEvent(events.menuChoice, (choice) => {
    if (busy || document.querySelector("dialog[open]")) return;
    if (choice === "advance") advance();
    if (choice === "plan") plan();
    if (choice === "autopilot") askForAutopilot();
  });

  return (
    <div className="controls row">
      {busy && autopilot && (
        <Button icon={Pause} disabled={Boolean(halt)} onClick={() => commands.halt("after_turn")}>
          Pause after turn
        </Button>
      )}
      {busy ? (
        <Button icon={Square} disabled={halt === "now"} onClick={() => commands.halt("now")}>
          Stop
        </Button>
      ) : (
        <>
          <Button icon={PencilLine} onClick={plan} title="See the orders before they are entered">
            Plan
          </Button>
          <Button icon={FastForward} onClick={askForAutopilot}>
            Autopilot
          </Button>
        </>
      )}
      <Button look="primary" icon={Play} disabled={busy} onClick={advance}>
        {label}
      </Button>
      {asking && <AutopilotDialog onClose={() => setAsking(false)} />}
    </div>
  );
}
