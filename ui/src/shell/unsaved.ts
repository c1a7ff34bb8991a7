/** Each open editor's way to save at once. */
export const unsaved = new Set<() => Promise<unknown>>();

/** Before a turn reads the files, and before quitting. */
export const saveEdits = (): Promise<unknown> => Promise.allSettled([...unsaved].map((save) => save()));
