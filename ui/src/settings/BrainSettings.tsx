import type { ReactNode } from "react";
import type { ModelChoice } from "../bindings";
import { useCampaign } from "../campaign/context";
import { ModelFields } from "../models/ModelFields";
import { ModelPrice } from "../models/ModelPrice";
import { Trust } from "../models/Trust";
import { Checkbox, NumberField, Select, TextField } from "../parts/fields";
import { useCatalogue } from "../shell/app";
import { same } from "../shell/same";
import { SettingsForm } from "./SettingsForm";

const BRIEFINGS = [
  ["auto", "Lean if the model is small"],
  ["lean", "Lean"],
  ["full", "Full"],
] as const;

/** Only of a model that has been saved, since its server may be asked, and a half-typed address is someone else's. */
function Price({ model }: { model: ModelChoice }): ReactNode {
  const { model: main, fallback, cheap_model } = useCampaign().overview.campaign.settings;
  return [main, fallback, cheap_model].some((saved) => same(saved, model)) && <ModelPrice model={model} main={main} />;
}

type SecondProps = {
  name: string;
  wish: string;
  model: ModelChoice | null;
  main: ModelChoice;
  onChange: (model: ModelChoice | null) => void;
};

function SecondModel({ name, wish, model, main, onChange }: SecondProps): ReactNode {
  return (
    <fieldset className="card stack" aria-label={name}>
      <Checkbox
        label={wish}
        value={model !== null}
        onChange={(wanted) => onChange(wanted ? { ...main, model: null } : null)}
      />
      {model && <ModelFields modelsOnly model={model} main={main} onChange={onChange} />}
      {model && <Price model={model} />}
    </fieldset>
  );
}

export function BrainSettings(): ReactNode {
  const { defaults } = useCatalogue();
  return (
    <>
      <div className="row trust">
        <Trust />
      </div>
      <SettingsForm>
        {({ model, fallback, cheap_model, language, briefing, briefing_characters }, change) => (
          <>
            <ModelFields model={model} onChange={(model) => change({ model })} />
            {model.provider !== "built-in" && (
              <>
                <Price model={model} />
                <div className="pair">
                  <TextField
                    label="The Brain writes in"
                    placeholder="The constitution’s language"
                    value={language ?? ""}
                    onChange={(typed) => change({ language: typed || null })}
                  />
                  <Select
                    label="Briefing"
                    hint="A lean one is short, with simpler questions."
                    value={briefing}
                    onChange={(briefing) => change({ briefing })}
                    options={BRIEFINGS}
                  />
                  <NumberField
                    label="Briefing limit, in characters"
                    hint="It shrinks by itself to fit a small model."
                    min={1}
                    required
                    value={briefing_characters}
                    onChange={(count) => change({ briefing_characters: count ?? defaults.briefing_characters })}
                  />
                </div>
                <SecondModel
                  name="Cheaper model"
                  wish="Let a cheaper model read your words and judge the news"
                  model={cheap_model}
                  main={model}
                  onChange={(cheap_model) => change({ cheap_model })}
                />
                <SecondModel
                  name="Fallback model"
                  wish="Ask a fallback model when an answer fails its checks twice"
                  model={fallback}
                  main={model}
                  onChange={(fallback) => change({ fallback })}
                />
              </>
            )}
          </>
        )}
      </SettingsForm>
    </>
  );
}
