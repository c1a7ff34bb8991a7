import type { ReactNode } from "react";
import type { ModelChoice } from "../bindings";
import { ModelFields } from "../models/ModelFields";
import { Checkbox, NumberField, TextField } from "../parts/fields";
import { useCatalogue } from "../shell/app";
import { SettingsForm } from "./SettingsForm";

export function BrainSettings(): ReactNode {
  const { defaults } = useCatalogue();
  const another = (model: ModelChoice): ModelChoice => ({ ...model, model: null });
  return (
    <SettingsForm>
      {({ model, fallback, language, briefing_characters }, change) => (
        <>
          <ModelFields model={model} onChange={(model) => change({ model })} />
          {model.provider !== "built-in" && (
            <>
              <div className="pair">
                <TextField
                  label="The Brain writes in"
                  placeholder="The constitution’s language"
                  value={language ?? ""}
                  onChange={(typed) => change({ language: typed || null })}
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
              <fieldset className="card stack" aria-label="Fallback model">
                <Checkbox
                  label="Ask a fallback model when an answer fails its checks twice"
                  value={fallback !== null}
                  onChange={(wanted) => change({ fallback: wanted ? another(model) : null })}
                />
                {fallback && (
                  <ModelFields modelsOnly model={fallback} main={model} onChange={(fallback) => change({ fallback })} />
                )}
              </fieldset>
            </>
          )}
        </>
      )}
    </SettingsForm>
  );
}
