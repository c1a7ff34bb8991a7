import { kept, Store } from "../shell/store";

/** Without `to`, it goes to the thread that is open. */
export type Letter = { to?: string[]; text: string };

export const NO_LETTER: Letter = { text: "" };

/** The ruler's own message, which is kept until it has gone out. */
export const letterOf = (id: string): Store<Letter> => kept(id, "letter", () => new Store(NO_LETTER));
