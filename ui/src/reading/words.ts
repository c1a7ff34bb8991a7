import { commands, type ReadingItem } from "../bindings";
import { rereadFiles } from "../campaign/queries";
import { keySaved } from "../models/keys";
import { kept } from "../shell/store";
import { Task } from "../shell/task";
import { saveEdits } from "../shell/unsaved";

/** The shell reads the words from their files, so what was typed goes there first. */
async function onSavedWords(id: string, work: () => Promise<unknown>): Promise<void> {
  const unsaved = await keySaved().then(() => saveEdits(id));
  if (unsaved) throw unsaved;
  await work().finally(() => rereadFiles(id));
}

/** The model's reading of whatever is new in a campaign's constitution and directives. */
export const modelReading = (id: string): Task<void, void> => kept(id, "model reading", () => new Task<void, void>());

export const readWithModel = (id: string): Promise<void> =>
  modelReading(id).run(undefined, () => onSavedWords(id, () => commands.readWords(id)));

export const correct = (id: string, directive: number | null, sentence: string, items: ReadingItem[]): Promise<void> =>
  onSavedWords(id, () => commands.correct(id, directive, sentence, items));
