import { isolateHistory } from "@codemirror/commands";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { commands, type Document, type DocumentView, type Trouble } from "../bindings";
import { asTrouble } from "../parts/TroubleNote";
import { manuscripts } from "../shell/unsaved";
import { capitalised } from "../shell/words";
import { markdownEditing } from "./markdown";

const PAUSE_IN_TYPING = 600;

export type Saving = "saved" | "typing" | Trouble;

/**
 * A document being edited. It saves itself, but only over the version that it was loaded from.
 * It outlives its tab, so that undo and any words that could not be saved are still there on return.
 */
export class Manuscript {
  readonly view: EditorView;
  saving: Saving = "saved";
  #file: DocumentView | undefined;
  #timer: number | undefined;
  #queue: Promise<void> = Promise.resolve();
  #watchers = new Set<() => void>();

  constructor(
    readonly id: string,
    readonly document: Document,
  ) {
    this.view = new EditorView();
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  watch = (changed: () => void): (() => void) => {
    this.#watchers.add(changed);
    return () => this.#watchers.delete(changed);
  };

  /** One step of undo brings the old text back. */
  replace(insert: string): void {
    const changes = { from: 0, to: this.view.state.doc.length, insert };
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  save = (): Promise<void> => this.#inTurn(() => this.#write());

  /** Picks up an edit made elsewhere, unless that would lose one made here. */
  sync = (): Promise<void> =>
    this.#inTurn(async () => {
      const file = await commands.document(this.id, this.document);
      await (this.#isEdited() ? this.#write() : this.#load(file));
    });

  settle(keep: "mine" | "theirs"): Promise<void> {
    return this.#inTurn(async () => {
      const file = await commands.document(this.id, this.document);
      if (keep === "theirs") return this.#load(file);
      this.#file = file;
      await this.#write();
    });
  }

  #isEdited(): boolean {
    return this.#file !== undefined && !this.view.state.toText(this.#file.text).eq(this.view.state.doc);
  }

  #load(file: DocumentView): void {
    const first = !this.#file;
    this.#file = file;
    if (first) {
      const typed = EditorView.updateListener.of(({ docChanged }) => docChanged && this.#typed());
      this.view.setState(
        EditorState.create({ doc: file.text, extensions: [markdownEditing(capitalised(this.document)), typed] }),
      );
    } else if (this.#isEdited()) {
      this.replace(file.text);
    }
  }

  #typed(): void {
    if (this.saving === "saved") this.#report("typing");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.save, PAUSE_IN_TYPING);
  }

  async #write(): Promise<void> {
    if (!this.#file || !this.#isEdited()) return;
    const { text } = this;
    this.#file = { text, digest: await commands.saveDocument(this.id, this.document, text, this.#file.digest) };
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    this.#queue = this.#queue.then(work).then(
      () => this.#report(this.#isEdited() ? "typing" : "saved"),
      (thrown) => this.#report(asTrouble(thrown)),
    );
    return this.#queue;
  }

  #report(saving: Saving): void {
    this.saving = saving;
    for (const changed of this.#watchers) changed();
  }
}

export function manuscriptOf(id: string, document: Document): Manuscript {
  const manuscript = manuscripts.get(id)?.[document] ?? new Manuscript(id, document);
  manuscripts.set(id, { ...manuscripts.get(id), [document]: manuscript });
  return manuscript;
}
