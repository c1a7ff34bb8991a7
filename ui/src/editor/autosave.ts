import type { Digest, DocumentView, Trouble } from "../bindings";
import { Store } from "../shell/store";
import { asTrouble } from "../shell/trouble";
import type { Flushable } from "../shell/unsaved";

export const PAUSE_IN_TYPING = 600;

export type Saving = "saved" | "typing" | Trouble;

export type DocumentFile = {
  read: () => Promise<DocumentView>;
  /** Refuses unless the file is still the version `basedOn`. */
  write: (text: string, basedOn: Digest) => Promise<Digest>;
};

/** Where the words are typed. */
export type Sheet = { readonly text: string; holds: (text: string) => boolean; show: (text: string) => void };

/** Saves a sheet as it is typed on, but only over the version that it was loaded from. */
export class Autosave extends Store<Saving> implements Flushable {
  #loaded: DocumentView | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #queue: Promise<void> = Promise.resolve();

  constructor(
    readonly file: DocumentFile,
    readonly sheet: Sheet,
  ) {
    super("saved");
  }

  typed(): void {
    if (this.state === "saved") this.set("typing");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), PAUSE_IN_TYPING);
  }

  async flush(): Promise<Trouble | undefined> {
    await this.#inTurn(() => this.#write());
    return typeof this.state === "string" ? undefined : { ...this.state, remedy: { kind: "rethink" } };
  }

  /** Picks up an edit made elsewhere, unless that would lose one made here. */
  sync = (): Promise<void> =>
    this.#inTurn(async () => {
      const version = await this.file.read();
      await (this.#isEdited() ? this.#write() : this.#load(version));
    });

  settle(keep: "mine" | "theirs"): Promise<void> {
    return this.#inTurn(async () => {
      const version = await this.file.read();
      if (keep === "theirs") return this.#load(version);
      this.#loaded = version;
      await this.#write();
    });
  }

  #isEdited(): boolean {
    return this.#loaded !== undefined && !this.sheet.holds(this.#loaded.text);
  }

  #load(version: DocumentView): void {
    const first = !this.#loaded;
    this.#loaded = version;
    if (first || this.#isEdited()) this.sheet.show(version.text);
  }

  async #write(): Promise<void> {
    if (!this.#loaded || !this.#isEdited()) return;
    const { text } = this.sheet;
    this.#loaded = { text, digest: await this.file.write(text, this.#loaded.digest) };
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    this.#queue = this.#queue.then(work).then(
      () => this.set(this.#isEdited() ? "typing" : "saved"),
      (thrown) => this.set(asTrouble(thrown)),
    );
    return this.#queue;
  }
}
