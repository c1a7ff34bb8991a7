import { useMutation } from "@tanstack/react-query";
import { LogIn } from "lucide-react";
import type { ReactNode } from "react";
import { commands } from "../bindings";
import { useCampaign } from "../campaign/context";
import { type Choosing, useChoosing } from "../founding/choosing";
import { GameOptions, GamePicker } from "../founding/GamePicker";
import { PlannerWarning } from "../models/PlannerWarning";
import { Button } from "../parts/Button";
import { asOptions, NumberField, Select } from "../parts/fields";
import { Section } from "../parts/layout";
import { TroubleNote } from "../parts/TroubleNote";
import { useGame } from "../shell/app";
import { troubleWith } from "../shell/trouble";
import { gameName, joined, showLabel, signInLabel } from "../shell/words";
import { SettingsForm } from "./SettingsForm";

const ADVISOR = [
  ["every-turn", "Every turn"],
  ["on-question", "Only when the Brain has a question"],
] as const;

function ChooseGame(): ReactNode {
  const { id, overview, go, dismiss } = useCampaign();
  const choosing = useChoosing(overview.campaign.game.kind);
  const { chosen } = choosing;
  const choose = useMutation({
    mutationFn: ({ game, url }: NonNullable<Choosing["chosen"]>) => commands.chooseGame(id, game, url),
    onSuccess: () => {
      dismiss();
      go({ tab: "war_room" });
    },
  });
  return (
    <Section title={overview.campaign.game.id ? "Choose another game" : "Choose its game"}>
      <GamePicker choosing={choosing} />
      <div className="pair">
        <GameOptions choosing={choosing} />
      </div>
      <PlannerWarning model={overview.campaign.settings.model} game={choosing.game.kind} />
      <TroubleNote trouble={troubleWith(choose, chosen)} />
      <div className="row actions">
        <Button disabled={!chosen || choose.isPending} onClick={() => chosen && choose.mutate(chosen)}>
          Play this game
        </Button>
      </div>
    </Section>
  );
}

export function GameSettings(): ReactNode {
  const { overview, busy, run } = useCampaign();
  const { kind, site, id, scenario, nation, difficulty, quality } = overview.campaign.game;
  const game = useGame(kind);
  const jumps = game?.choices.jump_lengths ?? [];
  return (
    <>
      <div className="card row">
        <div className="grow">
          <h3>{gameName(kind)}</h3>
          <p className="muted">{joined(scenario, nation, difficulty, quality) || joined(site, id)}</p>
        </div>
        {kind !== "practice" && (
          <Button icon={LogIn} disabled={busy} onClick={() => run({ kind: "sign_in" })}>
            {signInLabel(game)}
          </Button>
        )}
        <Button disabled={busy} onClick={() => run({ kind: "show" })}>
          {showLabel(overview)}
        </Button>
      </div>
      {overview.turns === 0 && !busy && <ChooseGame />}
      <SettingsForm>
        {({ jump, advisor, exchanges, seconds_per_event }, change) => (
          <>
            <Select
              label="Each turn lasts"
              value={jump}
              onChange={(jump) => change({ jump })}
              options={asOptions(jumps)}
            />
            <Select
              label="Ask the advisor"
              hint="Each question costs game credits. Regent also asks whenever it cannot read the world for free."
              value={advisor}
              onChange={(advisor) => change({ advisor })}
              options={ADVISOR}
            />
            <NumberField
              label="Exchanges of messages a turn"
              hint="Each costs game credits. With 0, Regent writes to no one."
              required
              value={exchanges}
              onChange={(count) => change({ exchanges: count ?? 0 })}
            />
            <NumberField
              label="Viewing pace, in seconds an event"
              hint="Lets people read each event. 0 is full speed."
              max={60}
              required
              value={seconds_per_event}
              onChange={(seconds) => change({ seconds_per_event: seconds ?? 0 })}
            />
          </>
        )}
      </SettingsForm>
    </>
  );
}
