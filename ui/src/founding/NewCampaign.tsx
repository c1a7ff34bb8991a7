import { useMutation } from "@tanstack/react-query";
import { ArrowLeft } from "lucide-react";
import { type ReactNode, useState } from "react";
import { commands, type FirstReading, type Founding, type ModelChoice } from "../bindings";
import { gapIn } from "../models/gap";
import { ModelFields } from "../models/ModelFields";
import { useModelName } from "../models/name";
import { PlannerWarning } from "../models/PlannerWarning";
import { Button, IconButton } from "../parts/Button";
import { Dialog } from "../parts/Dialog";
import { Flag } from "../parts/Flag";
import { asOptions, Choice, Select, TextArea } from "../parts/fields";
import { useNationAccent } from "../parts/heraldry";
import { Note, Scroller, Section } from "../parts/layout";
import { TroubleNote } from "../parts/TroubleNote";
import { withSentence } from "../reading/text";
import { prefer, useCatalogue, usePreferences } from "../shell/app";
import { useNavigation } from "../shell/navigation";
import { kept, Store, useStore } from "../shell/store";
import { troubleWith } from "../shell/trouble";
import { gameName } from "../shell/words";
import { useChoosing } from "./choosing";
import { FirstReadingPane, firstModelReading, UNREAD } from "./FirstReadingPane";
import { GameOptions, GamePicker } from "./GamePicker";
import { TurnCost } from "./TurnCost";

const OWN = { title: "Your own", blurb: "Say who you are and what you want, in your own words." };

/** What was typed, which is still there on return. */
type Draft = { title: string | undefined; own: string; model?: ModelChoice; earlier?: FirstReading };

export function NewCampaign({ constitution }: { constitution?: string }): ReactNode {
  const { starters, defaults, providers } = useCatalogue();
  const { show, open } = useNavigation();
  const choosing = useChoosing("practice");
  const { chosen, info } = choosing;
  const [connecting, setConnecting] = useState(false);
  const blank: Draft = { title: constitution === undefined ? starters[0]?.title : OWN.title, own: constitution ?? "" };
  const draft = kept(null, `new campaign from ${constitution}`, () => new Store(blank));
  const usual = usePreferences().model;
  const { title, own, model = usual, earlier = UNREAD } = useStore(draft);
  const gap = gapIn(model, providers);
  const [wantedJump, setJump] = useState(defaults.jump);

  const jumps = info?.choices.jump_lengths ?? [];
  const settings = { ...defaults, model, jump: jumps.includes(wantedJump) ? wantedJump : defaults.jump };
  const text = starters.find((starter) => starter.title === title)?.text ?? own;
  const nation = chosen?.game.nation ?? null;
  useNationAccent(nation);
  const nations = choosing.nations.menu.data?.map(({ name }) => name) ?? [];
  const words = { text, game: chosen?.game ?? choosing.game, nations, earlier };
  const isReading = useStore(firstModelReading()).since !== undefined;
  const begin = useMutation({
    mutationFn: async (founding: Founding) => {
      const [reading] = await commands.readFirst(words, { kind: "forms" });
      return commands.createCampaign({ ...founding, reading });
    },
    onSuccess: (id) => {
      prefer({ model });
      draft.set(blank);
      open(id);
    },
  });
  const name = nation ?? gameName(choosing.game.kind);
  const founding = chosen && { ...chosen, name, settings, constitution: { text }, reading: earlier };

  return (
    <main className="founding">
      <div className="row heading">
        <IconButton label="All campaigns" icon={ArrowLeft} onClick={() => show({ name: "campaigns" })} />
        <h1 className="title">New campaign</h1>
      </div>
      <div className="stack game">
        <GamePicker choosing={choosing} />
      </div>
      <div className="stack loose scroll">
        <Section title="Constitution">
          {[...starters, OWN].map((starter) => (
            <Choice
              key={starter.title}
              group="constitution"
              className="card starter"
              checked={starter.title === title}
              onChoose={() => draft.update({ title: starter.title })}
            >
              <strong>{starter.title}</strong> <span className="muted">{starter.blurb}</span>
            </Choice>
          ))}
          {title === OWN.title && (
            <TextArea label="Your constitution" rows={8} value={own} onChange={(own) => draft.update({ own })} />
          )}
        </Section>
        <Section title="Brain">
          <div className="row">
            <p className="grow">{useModelName(model)}</p>
            <Button onClick={() => setConnecting(true)}>
              {model.provider === "built-in" ? "Connect a model" : "Change"}
            </Button>
          </div>
          {gap && <Note tone="warn">{gap}</Note>}
          <PlannerWarning model={model} game={choosing.game.kind} />
        </Section>
        <div className="pair">
          <Select label="Each turn lasts" value={settings.jump} onChange={setJump} options={asOptions(jumps)} />
          <GameOptions choosing={choosing} />
        </div>
      </div>
      <Scroller label="The constitution’s reading">
        <FirstReadingPane
          words={words}
          settings={settings}
          onRead={(earlier) => draft.update({ earlier })}
          onPick={title === OWN.title ? (sentence) => draft.update({ own: withSentence(own, sentence) }) : undefined}
          connectModel={() => setConnecting(true)}
        />
      </Scroller>
      <div className="stack begin">
        <TroubleNote trouble={troubleWith(begin, founding)} />
        <div className="row">
          {nation && <Flag nation={nation} />}
          {nation && <strong className="subtitle clip">{nation}</strong>}
          <TurnCost game={choosing.game} settings={settings} />
          <Button
            look="primary"
            disabled={!founding || Boolean(gap) || !text.trim() || isReading || begin.isPending || begin.isSuccess}
            onClick={() => founding && begin.mutate(founding)}
          >
            Begin campaign
          </Button>
        </div>
      </div>
      {connecting && (
        <Dialog title="Connect a model" onClose={() => setConnecting(false)}>
          <ModelFields model={model} onChange={(model) => draft.update({ model })} />
          {gap && <p className="muted">{gap}</p>}
          <div className="row actions">
            <Button look="primary" disabled={Boolean(gap)} onClick={() => setConnecting(false)}>
              Done
            </Button>
          </div>
        </Dialog>
      )}
    </main>
  );
}
