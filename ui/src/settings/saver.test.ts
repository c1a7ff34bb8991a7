import { beforeEach, expect, test } from "vitest";
import type { About, ModelChoice, Settings } from "../bindings";
import { SettingsSaver } from "./saver";

const PROVIDERS = [
  { provider: "gemini", default_model: "usual", default_base_url: "https://models.example" },
  { provider: "ollama", default_model: null, default_base_url: "http://127.0.0.1:11434" },
  { provider: "openai-compatible", default_model: null, default_base_url: null },
] as About[];

const choice = (provider: ModelChoice["provider"], model: string | null = null): ModelChoice => ({
  provider,
  model,
  base_url: null,
});

let file: Settings;
let whileWriting: (settings: Settings) => void;
let saver: SettingsSaver;
beforeEach(() => {
  const limits = { dollars_per_day: 1, turns_per_day: null, balance_floor: null };
  file = { model: choice("built-in"), fallback: null, jump: "1 week", exchanges: 1, limits } as Settings;
  whileWriting = () => {};
  async function write(settings: Settings): Promise<void> {
    whileWriting(settings);
    file = settings;
  }
  saver = new SettingsSaver({ read: async () => file, write }, PROVIDERS);
});

test("a field is saved without undoing what changed elsewhere, even in another limit", async () => {
  saver.change({ turns_per_day: 5 });
  file = { ...file, jump: "1 year", limits: { ...file.limits, dollars_per_day: 50 } };
  expect(await saver.flush()).toBeUndefined();
  expect(file).toMatchObject({ jump: "1 year", limits: { dollars_per_day: 50, turns_per_day: 5 } });
  expect(saver.state.changes).toEqual({});
});

test("a saved field is never written again", async () => {
  saver.change({ exchanges: 2 });
  await saver.flush();
  file = { ...file, exchanges: 0 };
  saver.change({ jump: "1 month" });
  await saver.flush();
  expect(file).toMatchObject({ exchanges: 0, jump: "1 month" });
});

test("what is typed during a save is not lost", async () => {
  saver.change({ exchanges: 2 });
  whileWriting = () => saver.change({ exchanges: 3 });
  await saver.flush();
  expect(saver.state.changes).toEqual({ exchanges: 3 });
  await saver.flush();
  expect([file.exchanges, saver.state.changes]).toEqual([3, {}]);
});

test.each(["model", "fallback"] as const)("a %s is saved only once it has a name", async (field) => {
  const before = file[field];
  saver.change({ [field]: choice("ollama"), exchanges: 2 });
  expect(await saver.flush()).toMatchObject({ remedy: { kind: "model_settings" } });
  expect([file[field], file.exchanges]).toEqual([before, 2]);
  saver.change({ [field]: choice("ollama", "llama") });
  expect(await saver.flush()).toBeUndefined();
  expect(file[field]?.model).toBe("llama");
});

test("a provider's default model needs no name, and a server of one's own needs an address", async () => {
  saver.change({ model: choice("gemini"), fallback: choice("openai-compatible", "imp") });
  expect((await saver.flush())?.message).toContain("address");
  expect([file.model.provider, file.fallback]).toEqual(["gemini", null]);
});

test("a refused field holds back no other, and can be discarded", async () => {
  whileWriting = ({ jump }) => {
    if (jump === "1 aeon") throw { message: "No such jump.", remedy: { kind: "fix_input" } };
  };
  saver.change({ jump: "1 aeon", exchanges: 2, turns_per_day: Number.NaN });
  await saver.flush();
  expect(Object.keys(saver.state.refusals).toSorted()).toEqual(["jump", "turns_per_day"]);
  expect(file).toMatchObject({ jump: "1 week", exchanges: 2, limits: { turns_per_day: null } });
  saver.discard();
  expect(await saver.flush()).toBeUndefined();
  expect(saver.state.changes).toEqual({});
});
