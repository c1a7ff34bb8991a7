import { isolateHistory } from "@codemirror/commands";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { commands, type Document, type Trouble } from "../bindings";
import { kept, Store } from "../shell/store";
import type { Flushable } from "../shell/unsaved";
import { capitalised } from "../shell/words";
import { Autosave, type DocumentFile, type Sheet } from "./autosave";
import { markdownEditing } from "./markdown";
import { unreadMarks } from "./unread";

/** A document being edited. It outlives its tab, so that undo and any unsaved words are still there on return. */
export class Manuscript implements Sheet, Flushable {
  readonly view = new EditorView();
  /** The text, for what is drawn from it. */
  readonly words = new Store("");
  readonly autosave: Autosave;
  #blank = true;

  constructor(
    id: string,
    readonly document: Document,
  ) {
    const file: DocumentFile = {
      read: () => commands.document(id, document),
      write: (text, basedOn) => commands.saveDocument(id, document, text, basedOn),
    };
    this.autosave = new Autosave(file, this);
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Whatever its line ends are. */
  holds(text: string): boolean {
    return this.view.state.toText(text).eq(this.view.state.doc);
  }

  show(doc: string): void {
    if (this.#blank) {
      const typed = EditorView.updateListener.of(({ docChanged }) => {
        if (!docChanged) return;
        this.autosave.typed();
        this.words.set(this.text);
      });
      const extensions = [markdownEditing(capitalised(this.document)), unreadMarks, typed];
      this.view.setState(EditorState.create({ doc, extensions }));
      this.words.set(this.text);
      this.#blank = false;
    } else {
      this.replace(doc);
    }
  }

  /** One step of undo brings the old text back. */
  replace(insert: string): void {
    const changes = { from: 0, to: this.view.state.doc.length, insert };
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  flush(): Promise<Trouble | undefined> {
    return this.autosave.flush();
  }
}

export const manuscriptOf = (id: string, document: Document): Manuscript =>
  kept(id, document, () => new Manuscript(id, document));
