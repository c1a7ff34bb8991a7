import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { type About, commands, type KeyPlace, type ModelChoice } from "../bindings";
import { Button } from "../parts/Button";
import { TextField } from "../parts/fields";
import { TroubleNote } from "../parts/TroubleNote";
import { refresh } from "../shell/client";
import { keyChanged, saveKey } from "./keys";

const PLACES: Record<KeyPlace, string> = {
  keychain: "The key is kept in this computer’s keychain.",
  this_run: "There is no keychain here, so the key is kept in memory until Regent closes.",
  environment: "The key comes from an environment variable.",
};

export function KeyField({ model, main, about }: { model: ModelChoice; main: ModelChoice; about: About }): ReactNode {
  const [key, setKey] = useState("");
  const { data: place } = useQuery({
    queryKey: ["key", model.provider, model.base_url, main.provider, main.base_url],
    queryFn: () => commands.keyPlace(model, main),
  });
  const save = useMutation({
    mutationFn: (key: string) => saveKey(model, key),
    onSuccess: () => refresh("key").then(() => setKey("")),
    gcTime: 0,
  });
  const saveTyped = (): void => void (key.trim() && save.mutate(key));
  return (
    <>
      <div className="row with-button">
        <TextField
          label={about.needs_key ? "API key" : "API key, if the server wants one"}
          hint={place ? PLACES[place] : "It goes only to this provider, and is never written to a file."}
          type="password"
          autoComplete="off"
          placeholder={place ? "Saved" : ""}
          value={key}
          onChange={(typed) => {
            setKey(typed);
            keyChanged();
            save.reset();
          }}
          onBlur={saveTyped}
          onKeyDown={(event) => {
            if (event.key !== "Enter") return;
            event.preventDefault();
            saveTyped();
          }}
        />
        {place && place !== "environment" && !key && (
          <Button onClick={() => save.mutate("", { onSettled: keyChanged })}>Forget key</Button>
        )}
      </div>
      <TroubleNote trouble={save.error} />
    </>
  );
}
