import { useSyncExternalStore } from "react";

/** A value that outlives the screen that shows it. */
export class Store<T> {
  #watchers = new Set<() => void>();

  constructor(public state: T) {}

  watch = (changed: () => void): (() => void) => {
    this.#watchers.add(changed);
    return () => this.#watchers.delete(changed);
  };

  set = (state: T): void => {
    this.state = state;
    for (const changed of this.#watchers) changed();
  };

  update = (change: Partial<T>): void => this.set({ ...this.state, ...change });
}

export const useStore = <T>(store: Store<T>): T => useSyncExternalStore(store.watch, () => store.state);

const owners = new Map<string | null, Map<string, unknown>>();

/** What a campaign, or the app itself for `null`, keeps under this name until Regent closes. */
export function kept<T>(owner: string | null, name: string, make: () => T): T {
  const things = owners.get(owner) ?? new Map<string, unknown>();
  owners.set(owner, things);
  if (!things.has(name)) things.set(name, make());
  return things.get(name) as T;
}

/** Everything that one campaign keeps, or that all do. */
export const allKept = (owner?: string): unknown[] =>
  [...owners].flatMap(([of, things]) => (of === (owner ?? of) ? [...things.values()] : []));

export const forgetKept = (owner: string): void => void owners.delete(owner);
