import type { PlanEdits, Review, Trouble } from "../bindings";
import { Store } from "../shell/store";
import { asTrouble } from "../shell/trouble";
import type { Flushable } from "../shell/unsaved";
import { written } from "./edits";

export const PAUSE_IN_EDITING = 300;

export type PlanEditorState = {
  /** As they stand on the screen, which can be ahead of the file. */
  edits?: PlanEdits;
  /** Why the last change is not in the file. */
  trouble?: Trouble;
};

/** Saves the ruler's edits of the waiting plan as they are made. `save` discards them when given `null`. */
export class PlanEditor extends Store<PlanEditorState> implements Flushable {
  #saved: PlanEdits | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #queue: Promise<void> = Promise.resolve();

  constructor(readonly save: (edits: PlanEdits | null) => Promise<unknown>) {
    super({});
  }

  /** Edits belong to one proposal. The shell carries the saved ones over to the next. */
  follow(review: Review | null): void {
    if (this.state.edits && this.state.edits.proposal !== review?.edits.proposal) this.set({});
  }

  change = (edits: PlanEdits): void => {
    this.update({ edits });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.flush, PAUSE_IN_EDITING);
  };

  flush = async (): Promise<Trouble | undefined> => {
    await this.#inTurn(async () => {
      const { edits } = this.state;
      if (!edits || edits === this.#saved) return;
      await this.save(written(edits));
      this.#saved = edits;
    });
    return this.state.edits && this.state.trouble;
  };

  discard = (): Promise<void> => {
    this.set({});
    return this.#inTurn(() => this.save(null));
  };

  #inTurn(work: () => Promise<unknown>): Promise<void> {
    this.#queue = this.#queue.then(work).then(
      () => this.update({ trouble: undefined }),
      (thrown) => this.update({ trouble: asTrouble(thrown) }),
    );
    return this.#queue;
  }
}

export const editsShown = (review: Review, { edits }: PlanEditorState): PlanEdits =>
  edits?.proposal === review.edits.proposal ? edits : review.edits;

export type NextMove = "advance" | "review" | "plan_again" | "approve";

/** What the main button and its shortcut do. `inView` is the proposal that is on the screen. */
export function nextMove(review: Review | null, inView: number | undefined): NextMove {
  if (!review) return "advance";
  if (review.stale) return "plan_again";
  return review.edits.proposal === inView ? "approve" : "review";
}
