import type { ReactNode } from "react";
import type { Activity, Ending, Stage, Status } from "../bindings";
import { useModelName } from "../models/name";
import { Elapsed } from "../parts/clock";
import { dollars, joined, spent } from "../shell/words";
import { useCampaign } from "./context";
import { useStatus, useWorkingSince } from "./queries";

const STAGES: [Stage, string][] = [
  ["observing", "Observe"],
  ["thinking", "Think"],
  ["negotiating", "Negotiate"],
  ["acting", "Act"],
  ["jumping", "Jump"],
];

const ENDINGS: Record<Ending, string> = {
  done: "Ready",
  planned: "The plan awaits your approval",
  sent: "Your message has gone out",
  objectives_met: "Every objective is met",
  stopped: "Stopped",
};

const isCall = (activity: Activity): boolean =>
  activity.kind === "paused" && activity.trouble.remedy.kind === "attention";

function sentence({ activity, autopilot, halt }: Status): string {
  switch (activity.kind) {
    case "idle":
      return "Ready";
    case "working":
      return joined(autopilot && "Autopilot", activity.detail, halt && (halt === "now" ? "Stopping" : "Last turn"));
    case "waiting":
      return "Waiting to try again";
    case "finished":
      return ENDINGS[activity.ending];
    case "paused":
      return isCall(activity) ? "Waiting for you" : "Paused";
  }
}

export function StatusBar(): ReactNode {
  const { id, overview, go } = useCampaign();
  const status = useStatus(id, (status) => status);
  const model = useModelName(overview.campaign.settings.model);
  const since = useWorkingSince(id);
  const stage = status?.activity.kind === "working" ? status.activity.stage : undefined;
  return (
    <footer className="statusbar row small">
      <ol className="stages row" aria-label="Stages of a turn">
        {STAGES.map(([step, label]) => (
          <li key={step} aria-current={step === stage ? "step" : undefined}>
            {label}
          </li>
        ))}
      </ol>
      <p
        className="doing grow clip"
        role="status"
        data-activity={status && isCall(status.activity) ? "waiting" : status?.activity.kind}
      >
        {status && sentence(status)} {stage && <Elapsed since={since} />}
      </p>
      <button type="button" className="clip muted" onClick={() => go({ tab: "settings", topic: "brain" })}>
        {model}
      </button>
      <button type="button" className="figure muted" title="Spent on the model" onClick={() => go({ tab: "charts" })}>
        {spent(overview.spend)}
      </button>
      {overview.balance !== null && overview.campaign.game.kind !== "practice" && (
        <span className="figure muted">Game balance {dollars(overview.balance)}</span>
      )}
    </footer>
  );
}
