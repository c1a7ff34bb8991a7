import { FastForward, Pause, PencilLine, Play, Square } from "lucide-react";
import { type ReactNode, useState } from "react";
import { commands, events } from "../bindings";
import { Button } from "../parts/Button";
import { useShellEvent } from "../shell/events";
import { advanceLabel } from "../shell/turns";
import { AutopilotDialog } from "./AutopilotDialog";
import { useCampaign } from "./context";
import { useStatus } from "./queries";

export function Controls(): ReactNode {
  const { id, overview, busy, draft, run, go } = useCampaign();
  const { autopilot, halt } = useStatus(id, ({ autopilot, halt }) => ({ autopilot, halt })) ?? {};
  const [asking, setAsking] = useState(false);
  const edited = draft !== overview.awaiting?.plan;

  function advance(): void {
    run(draft ? { kind: "approve", plan: draft } : { kind: "advance" });
  }
  function plan(): void {
    go({ tab: "war_room" });
    if (!edited) run({ kind: "plan" });
  }
  useShellEvent(events.menuChoice, (choice) => {
    if (busy || document.querySelector("dialog[open]")) return;
    if (choice === "advance") advance();
    if (choice === "plan") plan();
    if (choice === "autopilot" && !edited) setAsking(true);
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
          <Button
            icon={FastForward}
            disabled={edited}
            title={edited ? "Approve your edited plan first" : undefined}
            onClick={() => setAsking(true)}
          >
            Autopilot
          </Button>
        </>
      )}
      <Button look="primary" icon={Play} disabled={busy} onClick={advance}>
        {draft && !busy ? "Approve plan" : advanceLabel(overview.campaign.settings.jump)}
      </Button>
      {asking && <AutopilotDialog onClose={() => setAsking(false)} />}
    </div>
  );
}
