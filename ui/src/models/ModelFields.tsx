import { useQuery } from "@tanstack/react-query";
import { PlugZap } from "lucide-react";
import type { ReactNode } from "react";
import { type About, commands, type ModelChoice, type Trouble } from "../bindings";
import { Button } from "../parts/Button";
import { Select, TextField } from "../parts/fields";
import { Note } from "../parts/layout";
import { Remedies, TroubleNote } from "../parts/TroubleNote";
import { useCatalogue, useProvider } from "../shell/app";
import { useStore } from "../shell/store";
import { compact, joined } from "../shell/words";
import { KeyField } from "./KeyField";
import { keyEdition, keySaved } from "./keys";

/** `main` is the campaign's first model, where this is another. */
type Props = { model: ModelChoice; main?: ModelChoice; onChange: (model: ModelChoice) => void };

const alreadyHere = (): undefined => undefined;

type Asked<T> = { ask: () => void; waiting: boolean; data?: T; error: Trouble | null; at: number };

/** A question to the provider, put only when the person asks. */
function useAsked<T>(key: unknown[], question: () => Promise<T>): Asked<T> {
  const queryFn = (): Promise<T> => keySaved().then(question);
  const query = useQuery({ queryKey: ["provider", ...key], queryFn, enabled: false, gcTime: 0 });
  const { isFetching: waiting, data, error } = query;
  const at = Math.max(query.dataUpdatedAt, query.errorUpdatedAt);
  return { ask: () => query.refetch(), waiting, data: error ? undefined : data, error: waiting ? null : error, at };
}

function Connection({ model, main = model, onChange, about }: Props & { about: About }): ReactNode {
  const edition = useStore(keyEdition);
  // An answer is filed under all that it depends on, so that none is shown for another address, key or model.
  const server = [model.provider, model.base_url, main.provider, main.base_url, edition];
  const list = useAsked(["list", server], () => commands.listModels(model, main));
  const test = useAsked(["test", server, model.model], () => commands.testModel(model, main));
  const change = (changed: Partial<ModelChoice>): void => onChange({ ...model, ...changed });
  const listed = list.data?.map(({ id, window }) => [id, joined(id, !!window && `${compact(window)} tokens`)] as const);
  const trouble = list.at > test.at ? list.error : test.error;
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
        <Button disabled={list.waiting} onClick={list.ask}>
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
      <div className="row">
        <Button icon={PlugZap} disabled={test.waiting} onClick={test.ask}>
          Test connection
        </Button>
        <span className="muted small">{test.waiting ? "Testing…" : "It spends nothing."}</span>
      </div>
      {test.data && !test.waiting && !trouble && <Note tone="good">{test.data}</Note>}
      <TroubleNote trouble={trouble} />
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
