import "./settings.css";
import { type ComponentType, type ReactNode, Suspense } from "react";
import { type Topic, useCampaign } from "../campaign/context";
import { Segments } from "../parts/fields";
import { Scroller } from "../parts/layout";
import { Safety } from "../parts/Safety";
import { prefer, usePreferences } from "../shell/app";
import { advanceLabel } from "../shell/turns";
import { BrainSettings } from "./BrainSettings";
import { CallMeFields } from "./CallMeFields";
import { Doctor } from "./Doctor";
import { GameSettings } from "./GameSettings";
import { LimitFields } from "./LimitFields";
import { SettingsForm, SettingsState } from "./SettingsForm";
import { Streaming } from "./Streaming";

const THEMES = [
  ["system", "Like the system"],
  ["light", "Light"],
  ["dark", "Dark"],
] as const;

function Appearance(): ReactNode {
  return (
    <div>
      <Segments label="Theme" value={usePreferences().theme} onChange={(theme) => prefer({ theme })} options={THEMES} />
    </div>
  );
}

function Limits(): ReactNode {
  const advance = advanceLabel(useCampaign().overview.campaign.settings.jump);
  return (
    <SettingsForm>
      {(fields, change) => (
        <>
          <LimitFields limits={fields} onChange={change} />
          <p className="muted">
            Dollars count what all your campaigns spend in a day. An autopilot set to a fixed number of turns passes the
            limit on turns a day, while {advance} keeps it.
          </p>
          <CallMeFields value={fields.call_me} onChange={(call_me) => change({ call_me })} />
        </>
      )}
    </SettingsForm>
  );
}

const TOPICS: Record<Topic, [title: string, about: string, Page: ComponentType]> = {
  brain: ["Brain", "What this campaign thinks with.", BrainSettings],
  game: ["Game", "How each turn is played.", GameSettings],
  limits: ["Limits", "Regent pauses when it reaches one. They still hold after a restart.", Limits],
  doctor: ["Doctor", "Checks Chrome, sign-in, the model and each of the game’s controls.", Doctor],
  streaming: ["Streaming", "Let an audience watch, and suggest what to do.", Streaming],
  appearance: ["Appearance", "For every campaign. The accent colour is always the nation’s.", Appearance],
};

const FORMS: Topic[] = ["brain", "game", "limits"];

export function Settings({ topic }: { topic: Topic }): ReactNode {
  const { go } = useCampaign();
  const [title, about, Page] = TOPICS[topic];
  return (
    <div className="panes settings">
      <nav className="pane" aria-label="Settings">
        {(Object.keys(TOPICS) as Topic[]).map((to) => (
          <button
            key={to}
            type="button"
            className="entry"
            aria-current={to === topic}
            onClick={() => go({ tab: "settings", topic: to })}
          >
            {TOPICS[to][0]}
          </button>
        ))}
      </nav>
      <div className="settings-page">
        <Scroller key={topic} label={`${title} settings`} className="pane">
          <div className="page stack loose">
            <div className="stack tight">
              <h2 className="title">{title}</h2>
              <p className="muted">{about}</p>
            </div>
            <Safety>
              <Suspense>
                <Page />
              </Suspense>
            </Safety>
          </div>
        </Scroller>
        {FORMS.includes(topic) && <SettingsState />}
      </div>
    </div>
  );
}
