import { expect, test } from "vitest";
import { Task } from "./task";

test("an answer outlives a stop and a failure, and is stale for other inputs", async () => {
  const task = new Task<{ model: string }, string>();
  await task.run({ model: "a" }, async () => "Invade.");
  await task.run({ model: "b" }, async () => null);
  await task.run({ model: "b" }, () => Promise.reject("No answer."));
  expect(task.state).toMatchObject({ last: { answer: "Invade." }, trouble: { message: "No answer." } });
  expect([task.isStale({ model: "a" }), task.isStale({ model: "b" })]).toEqual([false, true]);

  await task.run({ model: "b" }, async () => "Rest.");
  expect([task.state.trouble, task.state.since, task.isStale({ model: "b" })]).toEqual([undefined, undefined, false]);
});

test("work that is under way is not paid for twice", async () => {
  const task = new Task<number, number>();
  await Promise.all([task.run(1, async () => 1), task.run(2, async () => 2)]);
  expect(task.state.last?.answer).toBe(1);
});
