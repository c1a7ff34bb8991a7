import type { About, Limits, Settings, Trouble } from "../bindings";
import { gapIn } from "../models/gap";
import { Store } from "../shell/store";
import { asTrouble } from "../shell/trouble";
import type { Flushable } from "../shell/unsaved";

/** The settings, with each limit as a field of its own. A model is one field: its parts only make sense together. */
export type Fields = Omit<Settings, "limits"> & Limits;
export type Changes = Partial<Fields>;
export type Field = keyof Fields;

export type SettingsFile = { read: () => Promise<Settings>; write: (settings: Settings) => Promise<unknown> };

export type SaverState = {
  /** Only what was changed here and is not in the file yet. */
  changes: Changes;
  /** Why a change is still not in the file after its field was left. */
  refusals: Partial<Record<Field, string>>;
};

const MODELS = { model: "The model", fallback: "The fallback model", cheap_model: "The cheaper model" };

export const isModel = (field: Field): field is keyof typeof MODELS => field in MODELS;

export const fieldsOf = ({ limits, ...rest }: Settings): Fields => ({ ...rest, ...limits });

export function withChanges(settings: Settings, changes: Changes): Settings {
  const { dollars_per_day, turns_per_day, balance_floor, ...rest } = { ...fieldsOf(settings), ...changes };
  return { ...rest, limits: { dollars_per_day, turns_per_day, balance_floor } };
}

const fieldsIn = (changes: Changes): Field[] => Object.keys(changes) as Field[];

const without = <T extends object>(all: T, fields: Field[]): T =>
  Object.fromEntries(Object.entries(all).filter(([field]) => !fields.includes(field as Field))) as T;

/** Lays changed fields over the file as it is at that moment, so that it undoes no edit made elsewhere. */
export class SettingsSaver extends Store<SaverState> implements Flushable {
  #queue: Promise<void> = Promise.resolve();

  constructor(
    readonly file: SettingsFile,
    readonly providers: About[],
  ) {
    super({ changes: {}, refusals: {} });
  }

  change = (changes: Changes): void => this.update({ changes: { ...this.state.changes, ...changes } });

  /** Goes back to what the file says of the fields that could not be saved. */
  discard = (): void => {
    const refused = Object.keys(this.state.refusals) as Field[];
    this.set({ changes: without(this.state.changes, refused), refusals: {} });
  };

  flush = async (): Promise<Trouble | undefined> => {
    this.#queue = this.#queue.then(() => this.#save());
    await this.#queue;
    const [field, message] = Object.entries(this.state.refusals)[0] ?? [];
    if (!message) return undefined;
    return { message, remedy: { kind: isModel(field as Field) ? "model_settings" : "fix_input" } };
  };

  #flaw(field: Field, changes: Changes): string | undefined {
    if (!isModel(field)) return Number.isNaN(changes[field]) ? "A number in Settings is out of range." : undefined;
    const model = changes[field];
    const gap = model && gapIn(model, this.providers);
    return gap ? `${MODELS[field]} is not complete. ${gap}` : undefined;
  }

  async #save(): Promise<void> {
    const { changes } = this.state;
    const refusals: SaverState["refusals"] = {};
    for (const field of fieldsIn(changes)) {
      const flaw = this.#flaw(field, changes);
      if (flaw) refusals[field] = flaw;
    }
    const sound = fieldsIn(changes).filter((field) => !refusals[field]);
    // Together first, since the file may only be right once all have changed. Then one bad field holds back no other.
    if (sound.length === 1 || (sound.length > 1 && (await this.#write(sound, changes)))) {
      for (const field of sound) {
        const refusal = await this.#write([field], changes);
        if (refusal) refusals[field] = refusal;
      }
    }
    const saved = sound.filter((field) => !refusals[field] && changes[field] === this.state.changes[field]);
    this.set({ changes: without(this.state.changes, saved), refusals });
  }

  async #write(fields: Field[], changes: Changes): Promise<string | undefined> {
    try {
      const these = Object.fromEntries(fields.map((field) => [field, changes[field]]));
      await this.file.write(withChanges(await this.file.read(), these));
      return undefined;
    } catch (thrown) {
      return asTrouble(thrown).message;
    }
  }
}
