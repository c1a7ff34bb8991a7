import type { Document, Trouble } from "../bindings";
import type { Manuscript } from "../editor/manuscript";

/** The documents that have been opened for editing, by campaign. */
export const manuscripts = new Map<string, Partial<Record<Document, Manuscript>>>();

/** Before a turn reads one campaign's files, and before quitting. Gives what kept an edit from being saved. */
export async function saveEdits(id?: string): Promise<Trouble | undefined> {
  const open = [...manuscripts].flatMap(([of, documents]) => (of === (id ?? of) ? Object.values(documents) : []));
  await Promise.all(open.map((manuscript) => manuscript.save()));
  return open.map(({ saving }) => saving).find((saving) => typeof saving !== "string");
}
