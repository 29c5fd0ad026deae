import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it, vi } from "vitest";
import { tempFolder } from "#test-support";
import { parseConfig } from "./decoder/config.js";
import { heldByCgroup } from "./free-memory.js";
import { MemoryPlan } from "./memory-plan.js";

const machine = vi.hoisted(() => ({ total: 24e9, free: 23e9 }));
vi.mock("@proj/tensor", async (original) => ({ ...(await original()), usableMemory: () => machine.total }));
vi.mock("./free-memory.js", async (original) => ({
  ...(await original()),
  memoryWithinReach: () => machine.free,
}));

const backend = { device: "cpu" };
const SIZES = [
  "num_hidden_layers",
  "hidden_size",
  "intermediate_size",
  "num_attention_heads",
  "num_key_value_heads",
  "vocab_size",
];
const llama = (...sizes) =>
  parseConfig(
    {
      model_type: "llama",
      max_position_embeddings: 8192,
      ...Object.fromEntries(SIZES.map((key, i) => [key, sizes[i]])),
    },
    "model",
  );
const SMALL = [llama(30, 576, 1536, 9, 3, 49152), { frozenBytes: 270e6, trainedValues: 4.9e6, backend }];
const LARGE = [llama(28, 3584, 18944, 28, 4, 152064), { frozenBytes: 15.2e9, trainedValues: 40e6, backend }];

function planOn(total, free, shape, budget) {
  Object.assign(machine, { total, free });
  const plan = new MemoryPlan(budget, ...shape);
  return { ...plan.limitsNow(), cuts: [false, true].map((shares) => plan.microBatchTokens(1000, shares)) };
}

it("keeps the activations of a 9 GB step on an idle machine, and leaves room for a second run", () => {
  const kept = planOn(24e9, 23e9, SMALL).keepTokens;
  expect(kept).toBeGreaterThan(planOn(24e9, 23e9, SMALL, 11e9).keepTokens);
  expect(kept).toBeLessThan(planOn(24e9, 23e9, SMALL, 12e9).keepTokens);
});

it("cuts the same micro-batches on any machine that can hold them, however busy", () => {
  const plans = [planOn(24e9, 23e9, SMALL), planOn(24e9, 0.1e9, SMALL), planOn(4e9, 3e9, SMALL)];
  expect(plans.map(({ cuts }) => cuts)).toEqual(Array(3).fill([4096, 8709]));
  expect(plans[1]).toMatchObject({ keepTokens: 0, maxTokens: 4096 });
  expect(planOn(2e9, 2e9, SMALL).cuts).toEqual([3198, 3198]);
});

it("follows a given budget alone", () => {
  const expected = { keepTokens: 1331, maxTokens: 4940, cacheTokens: 15612, cuts: [1331, 4940] };
  expect([planOn(24e9, 23e9, SMALL, 2e9), planOn(4e9, 0, SMALL, 2e9)]).toEqual([expected, expected]);
});

it.each([
  [12e9, "Set `weights` to int8, which needs 9.64 GB. Or raise"],
  [8e9, "Set `weights` to int4"],
  [5e9, "5.00 GB. Raise `maxMemory`"],
])("names the most exact weights that would fit in %d bytes", (budget, remedy) => {
  const bytesByFormat = () => Object.entries({ stored: 15.2e9, int8: 8.1e9, int4: 4.8e9 });
  expect(() => new MemoryPlan(budget, LARGE[0], { ...LARGE[1], bytesByFormat })).toThrow(remedy);
});

it("loads a 7B shape in 24 GB whatever is free, and refuses it in 16", () => {
  expect(planOn(24e9, 10e9, LARGE).cuts).toEqual([1387, 1776]);
  expect(() => planOn(16e9, 16e9, LARGE)).toThrow(/This model needs/);
});

it.each([
  ["0::/jobs/a\n", "jobs/a", "anon 100\nfile 5000\nshmem 20\nanon_thp 7\n"],
  ["4:memory:/docker/b\n", "memory", "rss 1\nshmem 0\ntotal_cache 5000\ntotal_rss 100\ntotal_shmem 20\n"],
])("counts what a cgroup holds, without its cached files (%#)", (membership, group, stat) => {
  const root = tempFolder();
  const files = { "proc/self/cgroup": membership, [`sys/fs/cgroup/${group}/memory.stat`]: stat };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  expect([heldByCgroup(root), heldByCgroup(tempFolder())]).toEqual([120, 0]);
});
