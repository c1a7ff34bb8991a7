import { afterEach, beforeEach, expect, type Mock, test, vi } from "vitest";
import type { PlanEdits, Planned, PlannedOrder, Review, Trouble } from "../bindings";
import { droppingOperation, including, isTaken, keepingOperation, orphans, without } from "./edits";
import { editsShown, nextMove, PAUSE_IN_EDITING, PlanEditor } from "./planEditor";

const order = (text: string, operation_id: string | null = null): PlannedOrder => ({
  text,
  operation_id,
  step_id: null,
});
const item = (order: PlannedOrder): Planned => ({ kind: "order", order });
const [INVADE, MUSTER, BUILD] = [order("Invade Belgium", "war"), order("Raise an army", "war"), order("Build", "home")];
const FULL_DISK: Trouble = { message: "The disk is full.", remedy: { kind: "fix_files" } };

const editsOf = (orders: PlannedOrder[], proposal = 7): PlanEdits => ({
  proposal,
  plan: { orders, messages: [] },
  dropped_operations: [],
  dropped: [],
  added: [],
});

function reviewOf(orders: PlannedOrder[], rest: Partial<Review> = {}): Review {
  const edits = editsOf(orders);
  const amendment = { operations: [], stances: [], promises: [], belief: null };
  const proposal = { summary: "", plan: edits.plan, held: [], amendment, next_advisor_query: null };
  return { proposal, edits, edited: false, approved: false, suggestions: [], stale: null, unchanged: false, ...rest };
}

function setUp(): { editor: PlanEditor; save: Mock<PlanEditor["save"]> } {
  const save = vi.fn<PlanEditor["save"]>(async () => {});
  return { editor: new PlanEditor(save), save };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("edits are saved once typing pauses, without the empty fields that stay on the screen", async () => {
  const { editor, save } = setUp();
  editor.change(editsOf([order("Bu")]));
  editor.change(editsOf([BUILD, order(" ")]));
  await vi.advanceTimersByTimeAsync(PAUSE_IN_EDITING);
  await editor.flush();
  expect(save.mock.calls).toEqual([[editsOf([BUILD])]]);
  expect(editsShown(reviewOf([INVADE]), editor.state).plan.orders).toHaveLength(2);
});

test("an edit that cannot be saved holds play back until it is", async () => {
  const { editor, save } = setUp();
  save.mockRejectedValueOnce(FULL_DISK);
  editor.change(editsOf([]));
  expect(await editor.flush()).toEqual(FULL_DISK);
  expect(await editor.flush()).toBeUndefined();
  expect(save.mock.calls).toEqual([[editsOf([])], [editsOf([])]]);
});

test("discarding comes after a save that is under way, and nothing is saved afterwards", async () => {
  const { editor, save } = setUp();
  const review = reviewOf([INVADE]);
  save.mockImplementationOnce(() => new Promise((done) => setTimeout(done, 10 * PAUSE_IN_EDITING)));
  editor.change(editsOf([]));
  await vi.advanceTimersByTimeAsync(PAUSE_IN_EDITING);
  editor.change(editsOf([BUILD]));
  editor.discard();
  await vi.runAllTimersAsync();
  expect(save.mock.calls).toEqual([[editsOf([])], [null]]);
  expect(editsShown(review, editor.state)).toBe(review.edits);
});

test("edits of one proposal are neither shown nor saved over the next", async () => {
  const { editor, save } = setUp();
  const next = reviewOf([BUILD], { edits: editsOf([BUILD], 8) });
  editor.change(editsOf([]));
  editor.follow(reviewOf([INVADE]));
  expect(editor.state.edits).toEqual(editsOf([]));
  expect(editsShown(next, editor.state)).toBe(next.edits);
  editor.follow(next);
  expect(await editor.flush()).toBeUndefined();
  expect(save).not.toHaveBeenCalled();
});

test("only a fresh plan that is on the screen can be approved", () => {
  const review = reviewOf([INVADE]);
  expect([7, 6, undefined].map((inView) => nextMove(review, inView))).toEqual(["approve", "review", "review"]);
  expect(nextMove({ ...review, stale: "The model has changed." }, 7)).toBe("plan_again");
  expect(nextMove(null, 7)).toBe("advance");
});

test("dropping an operation is offered when its last order goes, and takes its orders with it", () => {
  const review = reviewOf([INVADE, MUSTER, BUILD]);
  const fewer = without(review.edits, item(INVADE));
  expect(orphans(review, fewer)).toEqual([]);
  expect(orphans(review, without(fewer, item(MUSTER)))).toEqual(["war"]);
  const dropped = droppingOperation(fewer, "war");
  expect(dropped).toEqual({ ...editsOf([BUILD]), dropped_operations: ["war"] });
  expect(orphans(review, dropped)).toEqual([]);
  expect(orphans(review, keepingOperation(dropped, "war"))).toEqual(["war"]);
  expect(including(dropped, item(INVADE))).toEqual(editsOf([BUILD, INVADE]));
});

test("a suggestion changes an approved plan only when it is taken", () => {
  const suggestions = [
    { add: true, planned: item(INVADE) },
    { add: false, planned: item(BUILD) },
  ];
  const review = reviewOf([INVADE], { approved: true, suggestions, edits: editsOf([BUILD]) });
  const taken = (edits: PlanEdits): boolean[] => suggestions.map((it) => isTaken(edits, it));
  expect(taken(review.edits)).toEqual([false, false]);
  expect(orphans(review, review.edits)).toEqual([]);
  expect(taken(including(review.edits, item(INVADE)))).toEqual([true, false]);
  expect(orphans(review, without(review.edits, item(BUILD)))).toEqual(["home"]);
});
