import { Send } from "lucide-react";
import type { ReactNode } from "react";
import { useCampaign } from "../campaign/context";
import { Button } from "../parts/Button";
import { NamesField, TextArea } from "../parts/fields";
import { useNames } from "../reading/names";
import { useStore } from "../shell/store";
import { letterOf } from "./letter";

export function Compose({ thread, onSend }: { thread: string[]; onSend: (to: string[]) => void }): ReactNode {
  const { id, overview, busy, run } = useCampaign();
  const letter = letterOf(id);
  const { to = thread, text } = useStore(letter);
  const { polities } = useNames();
  const charged = overview.campaign.game.kind !== "practice" && " The game charges for the reply.";
  return (
    <form
      className="pane stack compose"
      onSubmit={(event) => {
        event.preventDefault();
        onSend(to);
        run({ kind: "write", message: { to, text, operation_id: null } });
      }}
    >
      <NamesField label="To" suggestions={polities} value={to} onChange={(to) => letter.update({ to })} />
      <TextArea label="Your message" rows={3} value={text} onChange={(text) => letter.set({ to, text })} />
      <div className="row">
        <p className="muted small grow">
          {busy ? "It can be sent once play has stopped." : <>It goes out now, and plays no turn.{charged}</>}
        </p>
        <Button type="submit" icon={Send} disabled={busy || to.length === 0 || !text.trim()}>
          Send
        </Button>
      </div>
    </form>
  );
}
