import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Trouble } from "../bindings";
import { Autosave, type DocumentFile, PAUSE_IN_TYPING, type Sheet } from "./autosave";

const CHANGED: Trouble = { message: "It changed elsewhere.", remedy: { kind: "reload" } };

/** A file whose digest is its text, and a sheet that shows it. */
class Editor implements DocumentFile, Sheet {
  text = "";
  onDisk = "Peace.";
  writes = 0;
  autosave: Autosave = new Autosave(this, this);

  read: DocumentFile["read"] = async () => ({ text: this.onDisk, digest: this.onDisk });
  write: DocumentFile["write"] = async (text, basedOn) => {
    if (basedOn !== this.onDisk) throw CHANGED;
    this.writes += 1;
    this.onDisk = text;
    return text;
  };
  holds: Sheet["holds"] = (text) => text === this.text;
  show: Sheet["show"] = (text) => {
    this.text = text;
  };

  type(text: string): void {
    this.text = text;
    this.autosave.typed();
  }
}

let editor: Editor;
beforeEach(async () => {
  vi.useFakeTimers();
  editor = new Editor();
  await editor.autosave.sync();
});
afterEach(() => void vi.useRealTimers());

test("it saves once, at a pause in typing", async () => {
  editor.type("W");
  await vi.advanceTimersByTimeAsync(PAUSE_IN_TYPING - 1);
  editor.type("War.");
  expect([editor.autosave.state, editor.writes]).toEqual(["typing", 0]);
  await vi.advanceTimersByTimeAsync(PAUSE_IN_TYPING);
  expect([editor.autosave.state, editor.writes, editor.onDisk]).toEqual(["saved", 1, "War."]);
});

test("a sheet that was never loaded does not blank its file", async () => {
  const unloaded = new Editor();
  await unloaded.autosave.flush();
  expect(unloaded.onDisk).toBe("Peace.");
});

test("an edit made elsewhere is picked up", async () => {
  editor.onDisk = "Trade.";
  await editor.autosave.sync();
  expect([editor.text, editor.writes]).toEqual(["Trade.", 0]);
});

test("words typed during a save are saved after it", async () => {
  const { write } = editor;
  editor.write = (text, basedOn) => {
    editor.write = write;
    editor.type("War, then peace.");
    return write(text, basedOn);
  };
  editor.type("War.");
  await editor.autosave.flush();
  expect(editor.autosave.state).toBe("typing");
  await editor.autosave.flush();
  expect([editor.autosave.state, editor.onDisk]).toEqual(["saved", "War, then peace."]);
});

test.each([
  ["mine", "War."],
  ["theirs", "Trade."],
] as const)("two edits are both kept until %s is chosen", async (keep, text) => {
  editor.type("War.");
  editor.onDisk = "Trade.";
  await editor.autosave.sync();
  expect((await editor.autosave.flush())?.message).toBe(CHANGED.message);
  expect([editor.autosave.state, editor.text, editor.onDisk]).toEqual([CHANGED, "War.", "Trade."]);
  await editor.autosave.settle(keep);
  expect([editor.autosave.state, editor.text, editor.onDisk]).toEqual(["saved", text, text]);
});
