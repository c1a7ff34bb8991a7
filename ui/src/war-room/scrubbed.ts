import { kept, Store } from "../shell/store";

/** The place among the played turns that the war room shows. `undefined` is now. */
export const scrubbedTo = (id: string): Store<number | undefined> =>
  kept(id, "scrubbed", () => new Store<number | undefined>(undefined));
