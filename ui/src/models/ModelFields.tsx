import { useMutation } from "@tanstack/react-query";
import { PlugZap } from "lucide-react";
import type { ReactNode } from "react";
import { type About, commands, type ModelChoice } from "../bindings";
import { Button } from "../parts/Button";
import { Select, TextField } from "../parts/fields";
import { Note } from "../parts/layout";
import { Remedies, TroubleNote } from "../parts/TroubleNote";
import { useCatalogue, useProvider } from "../shell/app";
import { compact, joined } from "../shell/words";
import { KeyField } from "./KeyField";

/** `main` is the campaign's first model, where this is another. */
type Props = { model: ModelChoice; main?: ModelChoice; onChange: (model: ModelChoice) => void };

const alreadyHere = (): undefined => undefined;

function Connection({ model, main = model, onChange, about }: Props & { about: About }): ReactNode {
  const list = useMutation({ mutationFn: () => commands.listModels(model, main) });
  const test = useMutation({ mutationFn: () => commands.testModel(model, main) });
  function change(changed: Partial<ModelChoice>): void {
    test.reset();
    onChange({ ...model, ...changed });
  }
  const listed = list.data?.map(({ id, window }) => [id, joined(id, !!window && `${compact(window)} tokens`)] as const);
  return (
    <Remedies value={alreadyHere}>
      {(!about.needs_key || model.base_url) && (
        <TextField
          label="Server address"
          placeholder={about.default_base_url ?? "http://127.0.0.1:8080/v1"}
          value={model.base_url ?? ""}
          onChange={(typed) => change({ base_url: typed.trim() || null })}
        />
      )}
      <KeyField model={model} main={main} about={about} />
      <div className="row with-button">
        <TextField
          label="Model"
          placeholder={about.default_model ?? ""}
          value={model.model ?? ""}
          onChange={(typed) => change({ model: typed.trim() || null })}
        />
        <Button disabled={list.isPending} onClick={() => list.mutate()}>
          List models
        </Button>
      </div>
      {listed && (
        <Select
          label="Models on offer"
          value={model.model ?? ""}
          onChange={(id) => change({ model: id || null })}
          options={[["", listed.length ? "Choose one" : "The provider lists none"], ...listed]}
        />
      )}
      <TroubleNote trouble={list.error} />
      <div className="row">
        <Button icon={PlugZap} disabled={test.isPending} onClick={() => test.mutate()}>
          Test connection
        </Button>
        <span className="muted small">{test.isPending ? "Testing…" : "It spends nothing."}</span>
      </div>
      {test.data && <Note tone="good">{test.data}</Note>}
      <TroubleNote trouble={test.error} />
    </Remedies>
  );
}

export function ModelFields({ model, main, onChange, modelsOnly }: Props & { modelsOnly?: boolean }): ReactNode {
  const providers = useCatalogue().providers.filter(({ provider }) => !modelsOnly || provider !== "built-in");
  const about = useProvider(model.provider);
  return (
    <div className="stack">
      <Select
        label="Provider"
        hint={about?.note}
        value={model.provider}
        onChange={(provider) => onChange({ provider, model: null, base_url: null })}
        options={providers.map(({ provider, label }) => [provider, label])}
      />
      {about && model.provider !== "built-in" && (
        <Connection key={model.provider} model={model} main={main} onChange={onChange} about={about} />
      )}
    </div>
  );
}
