import { readdirSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { tf, useBackend } from "@proj/tensor";
import { beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { BACKENDS, FAMILIES, fileWith, largestGap, relativeError, tempFolder } from "#test-support";
import { fixturePolicy, nudge } from "./fixture-policy.test-util.js";
import { randomStream } from "./index.js";

const tokens = [4, 8, 15, 16, 23, 42, 7, 99, 100, 31];
const sequences = [{ tokens, mask: tokens.map((_, i) => Math.min(i, 1)) }];
const scores = async (policy) => (await policy.score({ sequences }))[0];

async function gradientOf(policy) {
  const { gradients } = await policy.gradient({
    sequences,
    loss: ({ logprobs }) => ({ loss: tf.sum(logprobs) }),
  });
  const names = [...gradients.keys()].sort();
  return (await Promise.all(names.map((name) => gradients.get(name).data()))).flatMap((values) => [
    ...values,
  ]);
}

function warnings() {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  return () => warn.mock.calls.map(([message]) => message).join("\n");
}

beforeEach(async () => {
  vi.stubEnv("XDG_CACHE_HOME", tempFolder());
  await useBackend({ backend: "native" });
  return vi.unstubAllEnvs;
});

describe.each([
  ["int8", 0.03],
  ["int4", 0.4],
])("a base in %s", (weights, tolerance) => {
  it.each(FAMILIES)("of %s is near the stored one, and scores what it sampled to the bit", async (name) => {
    const policy = await fixturePolicy(name, { weights, precision: "fastest" });
    const gap = relativeError(await scores(policy), await scores(await fixturePolicy(name)));
    expect(gap).toBeGreaterThan(0);
    expect(gap).toBeLessThan(tolerance);

    const sampler = nudge(policy).sampler({ temperature: 1 });
    const request = (seed) => ({
      context: tokens,
      maxTokens: 12,
      ignoreEnd: true,
      random: randomStream(seed),
    });
    const samples = await Promise.all([0, 1, 2].map((seed) => sampler.sample(request(seed))));
    await sampler.close();
    const sampled = samples.map((sample) => ({
      tokens: [...tokens, ...sample.tokens],
      mask: [...tokens.map(() => 0), ...sample.tokens.map(() => 1)],
    }));
    expect(await policy.score({ sequences: sampled })).toEqual(samples.map(({ logprobs }) => logprobs));
  });

  it("rounds its gradients at the fastest precision, whatever the processor", async () => {
    const [exact, fastest] = [
      await fixturePolicy("llama3", { weights }),
      await fixturePolicy("llama3", { weights, precision: "fastest" }),
    ];
    expect(fastest.describe().precision).toBe("bf16");
    const gap = relativeError(await gradientOf(nudge(fastest)), await gradientOf(nudge(exact)));
    expect(gap).toBeGreaterThan(0);
    expect(gap).toBeLessThan(0.03);
  });

  it("gives an adapter that fits the stored base", async () => {
    const adapter = tempFolder();
    await nudge(await fixturePolicy("llama3", { weights })).save({ folder: adapter });
    const onStored = await fixturePolicy("llama3", { adapter });
    expect(await scores(onStored)).toEqual(await scores(nudge(await fixturePolicy("llama3"))));
  });

  it.each(BACKENDS.filter(({ options }) => options.backend !== "native"))(
    "is widened on $name, which says so, to the very base that an adapter is merged into",
    async ({ options }) => {
      const run = async (merged) => {
        const policy = nudge(await fixturePolicy("qwen2", { weights }));
        if (merged) await policy.save({ folder: merged, merged: true });
        return [await scores(policy), await gradientOf(policy)];
      };
      const [model, said] = [tempFolder(), warnings()];
      const native = await run(model);
      const merged = await scores(await fixturePolicy("", { model }));
      await useBackend(options);
      const widened = await run();
      expect(said()).toContain("save neither memory nor time");
      expect(largestGap(widened[0], merged)).toBeLessThan(1e-3);
      // Only the native backend rounds a product's input.
      expect(largestGap(widened[0], native[0])).toBeLessThan(0.1);
      expect(relativeError(widened[1], native[1])).toBeLessThan(0.05);
    },
  );
});

async function loadAndScore() {
  const policy = await fixturePolicy("llama3", { weights: "int4" });
  return scores(policy).finally(() => policy.dispose());
}

it("is cached once, made again if cut short, and needs no cache", async () => {
  const expected = await loadAndScore();
  const folder = join(process.env.XDG_CACHE_HOME, "proj-bench/weights");
  const [file, ...others] = readdirSync(folder).map((name) => join(folder, name));
  const { ino, size } = statSync(file);
  expect([await loadAndScore(), statSync(file).ino, others]).toEqual([expected, ino, []]);

  truncateSync(file, size - 100);
  expect([await loadAndScore(), statSync(file).size]).toEqual([expected, size]);

  const said = warnings();
  vi.stubEnv("XDG_CACHE_HOME", fileWith("no-folder", ""));
  expect(await loadAndScore()).toEqual(expected);
  expect(said()).toContain("this work is done again each time");
});

it.each([
  [{ weights: "int8", train: "all" }, "cannot all be trained"],
  [{ weights: "int2" }, "`weights` is"],
])("refuses %j", (options, message) => expect(fixturePolicy("llama3", options)).rejects.toThrow(message));
