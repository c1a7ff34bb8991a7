import { commands, type ModelChoice } from "../bindings";
import { Store } from "../shell/store";

/** Rises whenever a key is typed or forgotten, so that what was learnt with the old one is no longer shown. */
export const keyEdition = new Store(0);

export const keyChanged = (): void => keyEdition.set(keyEdition.state + 1);

let saving: Promise<unknown> = Promise.resolve();

export function saveKey(model: ModelChoice, key: string): Promise<unknown> {
  const saved = commands.saveKey(model, key);
  saving = saved.catch(() => {});
  return saved;
}

/** The click that needs a key is often the one that left its field. */
export const keySaved = (): Promise<unknown> => saving;
