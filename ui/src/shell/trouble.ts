import type { Trouble } from "../bindings";
import { same } from "./same";

/** What Tauri or the page itself throws is not a `Trouble`, but is shown as one. */
export const asTrouble = (thrown: unknown): Trouble =>
  typeof thrown === "object" && thrown && "remedy" in thrown
    ? (thrown as Trouble)
    : { message: String(thrown), remedy: { kind: "retry" } };

/** Why an action failed, for as long as its input is the one that it failed with. */
export const troubleWith = <T>(action: { error: Trouble | null; variables?: T }, input: T): Trouble | null =>
  same(action.variables, input) ? action.error : null;

export const refusal = (message: string): Trouble => ({ message, remedy: { kind: "fix_input" } });
