import { type ReactNode, useState } from "react";
import { commands, type Remedy } from "../bindings";
import { ConsentDialog } from "../founding/ConsentDialog";
import { attempt } from "../parts/Toast";
import { type Mend, Remedies } from "../parts/TroubleNote";
import { useGame } from "../shell/app";
import { showLabel, signInLabel } from "../shell/words";
import { type Place, useCampaign } from "./context";
import { rereadFiles } from "./queries";

export function CampaignRemedies({ children }: { children: ReactNode }): ReactNode {
  const { id, overview, go, run, resume } = useCampaign();
  const [consenting, setConsenting] = useState(false);
  const game = useGame(overview.campaign.game.kind);
  const visit = (label: string, place: Place): Mend => ({ label, mend: () => go(place) });

  function remedies(remedy: Remedy): Mend | undefined {
    switch (remedy.kind) {
      case "fix_files":
        return { label: "Show the folder", mend: () => attempt(commands.revealCampaign(id)) };
      case "reload":
        return { label: "Load it again", mend: () => rereadFiles(id) };
      case "consent":
        return { label: "Read and consent", mend: () => setConsenting(true) };
      case "sign_in":
        return { label: signInLabel(game), mend: () => resume({ kind: "sign_in" }) };
      case "teach":
        return { label: "Teach", mend: () => resume({ kind: "teach", control: remedy.control }) };
      case "look_at_game":
        return { label: showLabel(overview), mend: () => run({ kind: "show" }) };
      case "model_settings":
      case "retry_model":
        return visit("Model settings", { tab: "settings", topic: "brain" });
      case "limits":
        return visit("Change the limits", { tab: "settings", topic: "limits" });
      case "shorten":
      case "rethink":
        return visit("Edit the constitution", { tab: "constitution" });
      case "attention":
      case "fix_input":
      case "get_browser":
      case "retry":
      case "stopped":
        return undefined;
    }
  }

  return (
    <Remedies value={remedies}>
      {children}
      {consenting && (
        <ConsentDialog game={overview.campaign.game.kind} onConsent={resume} onClose={() => setConsenting(false)} />
      )}
    </Remedies>
  );
}
