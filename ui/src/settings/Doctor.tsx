import { Bug, CircleCheck, CircleDashed, CircleX, type LucideIcon, Stethoscope } from "lucide-react";
import type { ReactNode } from "react";
import { commands, type Finding, type Settings, type Verdict } from "../bindings";
import { useCampaign } from "../campaign/context";
import { Button } from "../parts/Button";
import { Elapsed } from "../parts/clock";
import { Note, Section } from "../parts/layout";
import { attempt, attemptSave } from "../parts/Toast";
import { TroubleNote } from "../parts/TroubleNote";
import { useGame } from "../shell/app";
import { refresh } from "../shell/client";
import { kept, useStore } from "../shell/store";
import { Task } from "../shell/task";
import { saveEdits } from "../shell/unsaved";
import { counted } from "../shell/words";

const VERDICTS: Record<Verdict, [sign: LucideIcon, tone: string, word: string]> = {
  good: [CircleCheck, "good", "Good"],
  broken: [CircleX, "bad", "Broken"],
  unchecked: [CircleDashed, "muted", "Not checked"],
};

const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

function Findings({ found, at, stale }: { found: Finding[]; at: number; stale: boolean }): ReactNode {
  const { busy, trouble, run } = useCampaign();
  // Some faults, such as an account with no credit, show only in paid play.
  const detail = `${trouble?.message} Only playing shows whether that is mended.`;
  const pause: Finding[] = trouble ? [{ subject: "Play is paused", verdict: "broken", detail, control: null }] : [];
  const findings = [...pause, ...found];
  const count = (verdict: Verdict): number => findings.filter((finding) => finding.verdict === verdict).length;
  return (
    <>
      <Note tone={stale || count("broken") > 0 ? "warn" : "plain"}>
        At {TIME.format(at)}: {count("good")} good, {count("broken")} broken, {count("unchecked")} not checked.
        {stale && " The settings have changed since, so check again."}
      </Note>
      <ul className="findings">
        {findings
          .toSorted((a, b) => Number(b.verdict === "broken") - Number(a.verdict === "broken"))
          .map(({ subject, verdict, detail, control }) => {
            const [Sign, tone, word] = VERDICTS[verdict];
            return (
              <li key={subject + detail} className="row">
                <Sign className={tone} role="img" aria-label={word} />
                <h3>{subject}</h3>
                <p className="grow muted">{detail}</p>
                {control && (
                  <Button disabled={busy} onClick={() => run({ kind: "teach", control })}>
                    Teach
                  </Button>
                )}
              </li>
            );
          })}
      </ul>
    </>
  );
}

function Taught(): ReactNode {
  const { kind } = useCampaign().overview.campaign.game;
  const taught = useGame(kind)?.taught ?? [];
  const change = (changing: Promise<unknown>): void => attempt(changing.then(() => refresh("games")));
  return (
    <Section title="Taught controls">
      <p className="muted">
        {taught.length > 0
          ? `You have taught Regent ${counted(taught.length, "control")}: ${taught.join(", ")}.`
          : "When the game’s page changes, Regent asks you to click the control that it cannot find, and remembers it."}
      </p>
      <div className="row">
        <Button disabled={taught.length === 0} onClick={() => attemptSave(commands.exportTaught(kind))}>
          Export…
        </Button>
        <Button onClick={() => change(commands.importTaught(kind))}>Import…</Button>
        <Button onClick={() => change(commands.resetTaught(kind))}>Reset…</Button>
      </div>
    </Section>
  );
}

export function Doctor(): ReactNode {
  const { id, busy, overview } = useCampaign();
  const checkup = kept(id, "doctor", () => new Task<Settings, Finding[]>());
  const { since, trouble, last } = useStore(checkup);
  const { settings } = overview.campaign;
  const examine = (spend: boolean): Promise<void> =>
    checkup.run(settings, () => saveEdits(id).then(() => commands.doctor(id, spend)));
  const waiting = busy || since !== undefined;
  return (
    <>
      <div className="stack">
        <div className="row">
          <Button icon={Stethoscope} disabled={waiting} onClick={() => examine(false)}>
            Check for free
          </Button>
          <Button disabled={waiting} onClick={() => examine(true)}>
            Also send one question and one order
          </Button>
        </div>
        <p className="muted small">On a real game the question spends credits, and the order stays in the round.</p>
        {since !== undefined && (
          <Note actions={<Button onClick={() => commands.halt("now")}>Stop</Button>}>
            Checking… <Elapsed since={since} />
          </Note>
        )}
        <TroubleNote trouble={trouble} />
        {last && since === undefined && <Findings found={last.answer} at={last.at} stale={checkup.isStale(settings)} />}
      </div>
      <Taught />
      <Section title="Bug report">
        <p className="muted">The settings, the last two turns and the log, with no key, cookie or account id.</p>
        <div>
          <Button icon={Bug} onClick={() => attemptSave(commands.bugReport(id))}>
            Save a bug report…
          </Button>
        </div>
      </Section>
    </>
  );
}
