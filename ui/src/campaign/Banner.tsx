import { X } from "lucide-react";
import type { ReactNode } from "react";
import { commands, type Remedy } from "../bindings";
import { justImported } from "../campaigns/imported";
import { Trust } from "../models/Trust";
import { Button, IconButton } from "../parts/Button";
import { SlowModel, useNow } from "../parts/clock";
import { Note } from "../parts/layout";
import { TroubleNote } from "../parts/TroubleNote";
import { useNavigation } from "../shell/navigation";
import { useStore } from "../shell/store";
import { useCampaign } from "./context";
import { useStatus, useWorkingSince } from "./queries";

/** How a game that was never chosen, or whose address was mistyped, can fail to open. */
const ABOUT_THE_GAME: Remedy["kind"][] = ["fix_input", "look_at_game", "retry", "sign_in", "teach"];

function Countdown({ until }: { until: string }): ReactNode {
  const now = useNow();
  // A screen reader should hear the reason once, and not every second.
  return (
    <span className="figure" aria-live="off">
      Trying again in {Math.max(Math.ceil((Date.parse(until) - now) / 1000), 0)} s.
    </span>
  );
}

function Imported(): ReactNode {
  const { id, go } = useCampaign();
  if (!useStore(justImported(id))) return null;
  const actions = (
    <>
      <Trust asksAtOnce />
      <Button onClick={() => go({ tab: "settings", topic: "limits" })}>Set the limits</Button>
      <IconButton label="Dismiss" icon={X} onClick={() => justImported(id).set(false)} />
    </>
  );
  return (
    <Note actions={actions}>
      Imported. The sender’s limits were reset, and so was any game site or remote model’s address that you have not
      chosen on this computer.
    </Note>
  );
}

/** The one thing that most needs saying, on every tab. */
export function Banner(): ReactNode {
  const { id, overview, trouble, dismiss, resume, go } = useCampaign();
  const { show } = useNavigation();
  const activity = useStatus(id, (status) => status.activity);
  const since = useWorkingSince(id);
  const { game } = overview.campaign;

  if (overview.fallen) {
    const another = <Button onClick={() => show({ name: "new" })}>New campaign</Button>;
    return (
      <Note tone="bad" actions={another}>
        {overview.nation} has fallen: it owns no region.
      </Note>
    );
  }
  const close = <IconButton label="Dismiss" icon={X} onClick={dismiss} />;
  if (trouble?.remedy.kind === "attention") {
    const actions = (
      <>
        <Button onClick={() => resume()}>Carry on</Button>
        {close}
      </>
    );
    return <Note actions={actions}>{trouble.message}</Note>;
  }
  if (trouble) {
    return (
      <TroubleNote trouble={trouble} retry={resume}>
        {overview.turns === 0 && game.kind !== "practice" && ABOUT_THE_GAME.includes(trouble.remedy.kind) && (
          <Button onClick={() => go({ tab: "settings", topic: "game" })}>Choose the game</Button>
        )}
        {trouble.remedy.kind === "model_settings" && <Trust onTrusted={resume} />}
        {close}
      </TroubleNote>
    );
  }
  if (activity?.kind === "waiting") {
    return (
      <Note tone="warn">
        {activity.reason} <Countdown key={activity.until} until={activity.until} />
      </Note>
    );
  }
  if (activity?.kind === "working" && activity.stage === "learning") return <Note>{activity.detail}.</Note>;
  const actions = (
    <>
      <Button onClick={() => commands.halt("now")}>Stop</Button>
      <Button onClick={() => go({ tab: "settings", topic: "brain" })}>Model settings</Button>
    </>
  );
  return (
    <>
      {activity?.kind === "working" && activity.stage === "thinking" && <SlowModel since={since} actions={actions} />}
      <Imported />
      {overview.unparsed && (
        <Note tone="warn">
          The game’s state could not be parsed. The Brain reads it as plain text, and no region counts as anyone’s.
        </Note>
      )}
    </>
  );
}
