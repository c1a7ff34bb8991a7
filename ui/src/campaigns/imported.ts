import { kept, Store } from "../shell/store";

/** Whether the ruler has yet to be told what importing this campaign changed in it. */
export const justImported = (id: string): Store<boolean> => kept(id, "imported", () => new Store(false));
