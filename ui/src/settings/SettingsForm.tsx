import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { commands, type Settings } from "../bindings";
import { useCampaign } from "../campaign/context";
import { rereadFiles } from "../campaign/queries";
import { Form } from "../parts/Form";
import { prefer } from "../shell/app";

type Props = { children: (settings: Settings, change: (change: Partial<Settings>) => void) => ReactNode };

/** Holds only what was changed, so that saving undoes no edit made elsewhere. */
export function SettingsForm({ children }: Props): ReactNode {
  const { id, overview } = useCampaign();
  const [changes, setChanges] = useState<Partial<Settings>>();
  const settings = { ...overview.campaign.settings, ...changes };
  const save = useMutation({
    mutationFn: () => commands.saveSettings(id, settings),
    onSuccess: async () => {
      if (changes?.model) prefer({ model: changes.model });
      await rereadFiles(id);
      setChanges(undefined);
    },
  });
  const state = (
    <p className="muted" role="status">
      {changes ? "Not saved yet" : save.isSuccess && "Saved"}
    </p>
  );
  return (
    <Form submit="Save" modest action={save} beside={state}>
      {children(settings, (change) => setChanges({ ...changes, ...change }))}
    </Form>
  );
}
