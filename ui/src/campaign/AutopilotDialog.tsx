import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { commands, type Until } from "../bindings";
import { WeekCost } from "../founding/WeekCost";
import { Dialog } from "../parts/Dialog";
import { Form } from "../parts/Form";
import { NumberField, Segments, TextField } from "../parts/fields";
import { LimitFields } from "../settings/LimitFields";
import { useCampaign } from "./context";

const ENDS = [
  ["turns", "For some weeks"],
  ["date", "To a date"],
  ["objectives_met", "To the objectives"],
  ["stopped", "Without end"],
] as const;

export function AutopilotDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { id, overview, run } = useCampaign();
  const { game, settings } = overview.campaign;
  const [end, setEnd] = useState<(typeof ENDS)[number][0]>("turns");
  const [turns, setTurns] = useState<number | null>(10);
  const [date, setDate] = useState(overview.date ?? "");
  const [limits, setLimits] = useState(settings.limits);
  const until: Until = end === "turns" ? { turns: turns ?? 1 } : end === "date" ? { date } : end;
  const start = useMutation({
    mutationFn: () => commands.saveSettings(id, { ...settings, limits }),
    onSuccess: () => {
      run({ kind: "autopilot", until });
      onClose();
    },
  });
  return (
    <Dialog title="Autopilot" wide onClose={onClose}>
      <Form submit="Start" action={start} beside={<WeekCost game={game} settings={settings} />}>
        <div>
          <Segments label="How long to play" value={end} onChange={setEnd} options={ENDS} />
        </div>
        {end === "turns" && (
          <NumberField
            label="Weeks"
            hint="A number of weeks overrides the limit on turns a day."
            min={1}
            required
            value={turns}
            onChange={setTurns}
          />
        )}
        {end === "date" && (
          <TextField
            label="The game’s date"
            hint="Like 1936-08-02, or 0218-03-01 BC."
            pattern="\d+-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])( BC)?"
            required
            value={date}
            onChange={setDate}
          />
        )}
        <LimitFields limits={limits} onChange={setLimits} />
        <p className="muted">Regent keeps this computer awake, and notifies you if it has to pause.</p>
      </Form>
    </Dialog>
  );
}
