import type { Trouble } from "../bindings";
import { allKept } from "./store";

/** Holds edits that must reach their file before anything reads it. Gives what kept one from being saved. */
export type Flushable = { flush: () => Promise<Trouble | undefined> };

const isFlushable = (thing: unknown): thing is Flushable => thing instanceof Object && "flush" in thing;

/** Before a turn reads one campaign's files, and before quitting. */
export async function saveEdits(id?: string): Promise<Trouble | undefined> {
  const editors = allKept(id).filter(isFlushable);
  return (await Promise.all(editors.map((editor) => editor.flush()))).find(Boolean);
}
