import { type ReactNode, useState } from "react";
import type { Until } from "../bindings";
import { TurnCost } from "../founding/TurnCost";
import { Dialog } from "../parts/Dialog";
import { Form } from "../parts/Form";
import { NumberField, Segments, TextField } from "../parts/fields";
import { Note } from "../parts/layout";
import { CallMeFields } from "../settings/CallMeFields";
import { LimitFields } from "../settings/LimitFields";
import { useSettingsSaver } from "../settings/SettingsForm";
import type { Changes } from "../settings/saver";
import { journey, span, turnNoun } from "../shell/turns";
import { capitalised } from "../shell/words";
import { useCampaign } from "./context";

const TONES = { passed: "bad", overshoots: "warn", exact: "plain" } as const;

export function AutopilotDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { overview, run } = useCampaign();
  const { game, settings } = overview.campaign;
  const saver = useSettingsSaver();
  const nouns = `${turnNoun(settings.jump)}s`;
  const ends = [
    ["turns", `For some ${nouns}`],
    ["date", "To a date"],
    ["objectives_met", "To the objectives"],
    ["stopped", "Without end"],
  ] as const;
  const [end, setEnd] = useState<(typeof ends)[number][0]>("turns");
  const [turns, setTurns] = useState<number | null>(10);
  const [date, setDate] = useState("");
  const [changes, setChanges] = useState<Changes>({});
  const change = (more: Changes): void => setChanges({ ...changes, ...more });
  const until: Until = end === "turns" ? { turns: turns ?? 1 } : end === "date" ? { date } : end;
  const way = end === "date" ? journey(settings.jump, overview.date, date) : undefined;

  function start(): void {
    saver.change(changes);
    run({ kind: "autopilot", until });
    onClose();
  }
  return (
    <Dialog title="Autopilot" wide onClose={onClose}>
      <Form
        submit="Start"
        action={{ mutate: start, isPending: false, error: null }}
        disabled={way?.kind === "passed"}
        beside={<TurnCost game={game} settings={settings} />}
      >
        <div>
          <Segments label="How long to play" value={end} onChange={setEnd} options={ends} />
        </div>
        {end === "turns" && (
          <NumberField
            label={capitalised(nouns)}
            hint={`${turns ? span(settings.jump, turns) : ""} A fixed number passes the limit on turns a day.`}
            min={1}
            required
            value={turns}
            onChange={setTurns}
          />
        )}
        {end === "date" && (
          <TextField
            label="The game’s date"
            hint={`Like ${overview.date ? `today’s, ${overview.date}` : "1936-08-02"}, or 0218-03-01 BC.`}
            pattern="\d{1,5}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])( BC)?"
            required
            value={date}
            onChange={setDate}
          />
        )}
        {way && <Note tone={TONES[way.kind]}>{way.words}</Note>}
        {overview.awaiting?.stale === null && (
          <Note>It begins by carrying out the waiting plan, with any edits of yours.</Note>
        )}
        <LimitFields limits={{ ...settings.limits, ...changes }} onChange={change} />
        <CallMeFields value={changes.call_me ?? settings.call_me} onChange={(call_me) => change({ call_me })} />
        <p className="muted">Regent keeps this computer awake, and notifies you if it has to pause.</p>
      </Form>
    </Dialog>
  );
}
