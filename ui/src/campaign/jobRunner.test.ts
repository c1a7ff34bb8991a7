import { expect, type Mock, test, vi } from "vitest";
import type { Job, PlanEdits, Trouble } from "../bindings";
import { JobRunner, type JobShell } from "./jobRunner";

const ADVANCE: Job = { kind: "advance" };
const SIGNED_OUT: Trouble = { message: "Sign in first.", remedy: { kind: "sign_in" } };

function setUp(): { runner: JobRunner; run: Mock<JobShell["run"]>; saveEdits: Mock<JobShell["saveEdits"]> } {
  const run = vi.fn<JobShell["run"]>(async () => "done");
  const saveEdits = vi.fn<JobShell["saveEdits"]>(async () => undefined);
  return { runner: new JobRunner({ run, saveEdits, settle: async () => {} }), run, saveEdits };
}

test("a second click plays no second turn", async () => {
  const { runner, run } = setUp();
  const clicks = [runner.run(ADVANCE), runner.run(ADVANCE), runner.resume()];
  expect(runner.state.kind).toBe("running");
  await Promise.all(clicks);
  expect(run.mock.calls).toEqual([[ADVANCE, false]]);
  expect(runner.state.kind).toBe("idle");
});

test("a failed job is taken up after its remedy, and success clears the trouble", async () => {
  const { runner, run } = setUp();
  run.mockRejectedValueOnce(SIGNED_OUT);
  await runner.run(ADVANCE);
  expect(runner.state).toEqual({ kind: "failed", trouble: SIGNED_OUT });
  await runner.resume({ kind: "sign_in" });
  expect(run.mock.calls.slice(1)).toEqual([
    [{ kind: "sign_in" }, true],
    [ADVANCE, true],
  ]);
  expect(runner.state).toEqual({ kind: "idle" });
});

test("stopping the remedy plays nothing", async () => {
  const { runner, run } = setUp();
  run.mockRejectedValueOnce(SIGNED_OUT).mockResolvedValueOnce("stopped");
  await runner.run(ADVANCE);
  await runner.resume({ kind: "sign_in" });
  expect(run.mock.lastCall?.[0]).toEqual({ kind: "sign_in" });
});

test("once a failure is dismissed, resuming only shows the game", async () => {
  const { runner, run } = setUp();
  run.mockRejectedValueOnce(SIGNED_OUT);
  await runner.run(ADVANCE);
  runner.dismiss();
  await runner.resume();
  expect(run.mock.lastCall).toEqual([{ kind: "show" }, false]);
});

test("an unsaved edit holds play back, and the job then starts as new", async () => {
  const { runner, run, saveEdits } = setUp();
  saveEdits.mockResolvedValueOnce({ message: "Name a model.", remedy: { kind: "model_settings" } });
  await runner.run(ADVANCE);
  expect(run).not.toHaveBeenCalled();
  expect(runner.state).toMatchObject({ trouble: { remedy: { kind: "model_settings" } } });
  await runner.resume();
  expect(run.mock.calls).toEqual([[ADVANCE, false]]);
});

test("an approval is tried again with its latest edits, but never with another proposal", async () => {
  const { runner, run } = setUp();
  const edits = (proposal: number, text: string): PlanEdits =>
    ({ proposal, plan: { orders: [{ text }], messages: [] } }) as unknown as PlanEdits;
  run.mockRejectedValue(SIGNED_OUT);
  await runner.run({ kind: "approve", edits: edits(1, "Invade Belgium") });
  await runner.resume(undefined, edits(1, "Fortify France"));
  expect(run.mock.lastCall).toEqual([{ kind: "approve", edits: edits(1, "Fortify France") }, true]);
  await runner.resume(undefined, edits(2, "Invade Spain"));
  expect(run.mock.lastCall).toEqual([{ kind: "approve", edits: edits(1, "Fortify France") }, true]);
});
