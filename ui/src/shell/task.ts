import type { Trouble } from "../bindings";
import { same } from "./same";
import { Store } from "./store";
import { asTrouble } from "./trouble";

export type TaskState<Input, Answer> = {
  /** When the work that is under way began. */
  since?: number;
  trouble?: Trouble;
  last?: { input: Input; answer: Answer; at: number };
};

/** Slow work that carries on, and keeps its last answer, while its screen is closed. */
export class Task<Input, Answer> extends Store<TaskState<Input, Answer>> {
  constructor() {
    super({});
  }

  /** `work` gives `null` when it was stopped. */
  async run(input: Input, work: () => Promise<Answer | null>): Promise<void> {
    if (this.state.since !== undefined) return;
    const { last } = this.state;
    this.set({ last, since: Date.now() });
    try {
      const answer = await work();
      this.set({ last: answer === null ? last : { input, answer, at: Date.now() } });
    } catch (thrown) {
      const trouble = asTrouble(thrown);
      this.set(trouble.remedy.kind === "stopped" ? { last } : { last, trouble });
    }
  }

  /** Whether the last answer was given for something other than `input`. */
  isStale(input: Input): boolean {
    const { last } = this.state;
    return last !== undefined && !same(last.input, input);
  }
}
