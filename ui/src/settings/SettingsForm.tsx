import { type ReactNode, useEffect } from "react";
import { commands, type Settings } from "../bindings";
import { useCampaign } from "../campaign/context";
import { rereadFiles } from "../campaign/queries";
import { Button } from "../parts/Button";
import { Note } from "../parts/layout";
import { prefer, useCatalogue } from "../shell/app";
import { kept, useStore } from "../shell/store";
import { type Changes, type Fields, fieldsOf, SettingsSaver } from "./saver";

export function useSettingsSaver(): SettingsSaver {
  const { id } = useCampaign();
  const { providers } = useCatalogue();
  const read = (): Promise<Settings> => commands.settings(id);
  async function write(settings: Settings): Promise<void> {
    await commands.saveSettings(id, settings);
    if (saver.state.changes.model === settings.model) prefer({ model: settings.model });
    await rereadFiles(id);
  }
  const saver = kept(id, "settings", () => new SettingsSaver({ read, write }, providers));
  return saver;
}

/** Whether the settings on the screen are those in force. */
export function SettingsState(): ReactNode {
  const saver = useSettingsSaver();
  const { changes, refusals } = useStore(saver);
  const reasons = [...new Set(Object.values(refusals))];
  const words = Object.keys(changes).length > 0 ? "Saved when you leave the field." : "Everything is saved.";
  return (
    <div className="settings-state">
      {reasons.length > 0 ? (
        <Note tone="warn" actions={<Button onClick={saver.discard}>Discard the change</Button>}>
          Not saved yet. {reasons.join(" ")}
        </Note>
      ) : (
        <p className="muted small" role="status">
          {words}
        </p>
      )}
    </div>
  );
}

type Props = { children: (fields: Fields, change: (changes: Changes) => void) => ReactNode };

/** Saves what is typed when its field is left, and what is chosen at once. */
export function SettingsForm({ children }: Props): ReactNode {
  const { settings } = useCampaign().overview.campaign;
  const saver = useSettingsSaver();
  const { changes } = useStore(saver);
  // A field that is taken off the screen is never told that it was left.
  useEffect(() => () => void saver.flush(), [saver]);
  return (
    <form
      className="stack"
      onBlur={saver.flush}
      onChange={({ target }) => target.matches("select, [type=checkbox]") && saver.flush()}
      onKeyDown={({ key }) => key === "Enter" && saver.flush()}
      onSubmit={(event) => event.preventDefault()}
    >
      {children({ ...fieldsOf(settings), ...changes }, saver.change)}
    </form>
  );
}
