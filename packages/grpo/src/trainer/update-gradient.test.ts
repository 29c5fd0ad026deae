import { readSafetensors, readValues, tf, useBackend } from "@proj/tensor";
import { beforeAll, describe, expect, it } from "vitest";
import { BACKENDS, fixture, flatten, readJson, relativeError } from "#test-support";
import { grpoObjective } from "../objectives/grpo-objective.js";
import { smallPolicy } from "../small-policy.test-util.js";
import { planUpdates } from "./plan-updates.js";
import { updateGradient } from "./update-gradient.js";

const { temperature, loss, groups } = readJson(fixture("gradient.json"));
const SETTINGS = { updatesPerStep: 1, maskTruncated: false, maxTokens: 8 };

async function gradientOf(batch, settings = {}, objective = grpoObjective()) {
  const advantages = batch.map(({ episodes }) => episodes.map(({ advantage }) => advantage));
  const [call] = planUpdates(batch, advantages, { ...SETTINGS, ...settings });
  return updateGradient({ policy: await smallPolicy(), objective, temperature }, { ...call, weighted: [] });
}

describe.each(BACKENDS)("on $name", ({ options }) => {
  beforeAll(() => useBackend(options));

  it("a multi-turn batch gives the loss and LoRA gradients of TRL and PyTorch", async () => {
    const ours = await gradientOf(groups);
    expect(relativeError([ours.loss], [loss])).toBeLessThan(1e-3);
    const expected = await readSafetensors(fixture("gradient.safetensors"));
    expect(ours.gradients.size).toBe(expected.size);
    for (const [name, stored] of expected) {
      const own = name
        .replace(/^base_model\.model\.|\.weight$/g, "")
        .replace("lora_A", "lora_down")
        .replace("lora_B", "lora_up");
      expect(
        relativeError(tf.transpose(ours.gradients.get(own)).dataSync(), await readValues(stored)),
        name,
      ).toBeLessThan(1e-3);
    }
  });
});

describe("masks", () => {
  beforeAll(() => useBackend({ backend: "native" }));

  it.each([-200, -Infinity, Number.NaN])("hide an old log-probability of %d completely", async (poison) => {
    const poisoned = groups.map(({ episodes }) => ({
      episodes: episodes.map((episode) => ({
        ...episode,
        logprobs: episode.logprobs.map((value, i) => (episode.mask[i] ? value : poison)),
      })),
    }));
    const [clean, dirty] = [await gradientOf(groups), await gradientOf(poisoned)];
    expect([dirty.loss, ...flatten(dirty.gradients)]).toEqual([clean.loss, ...flatten(clean.gradients)]);
  });

  it.each(["dapo", "grpo", "dr_grpo"])("take a truncated episode out of %s's divisor", async (normalizer) => {
    const [finished, cut] = [
      { ...groups[0].episodes[0], stopReason: "done" },
      { ...groups[0].episodes[1], stopReason: "length" },
    ];
    const masked = (...episodes) =>
      gradientOf([{ episodes }], { maskTruncated: true }, grpoObjective({ normalizer }));
    const alone = await masked(finished);
    expect(alone.loss).not.toBe(0);
    expect((await masked(finished, cut)).loss).toBe(alone.loss);
    expect((await masked(cut, cut)).gradients.size).toBe(0);
  });

  it("train an id of 0 like any other", async () => {
    const episodes = [
      [9, 5, 0],
      [9, 5, 6, 7, 0],
    ].map((tokens) => ({
      tokens,
      mask: tokens.map((_, i) => Math.min(i, 1)),
      logprobs: tokens,
      advantage: 1,
    }));
    const counting = {
      settings: {},
      loss: ({ logprobs }) => ({ loss: tf.sum(logprobs), metrics: { trained: tf.scalar(logprobs.size) } }),
    };
    expect((await gradientOf([{ episodes }], {}, counting)).metrics.trained).toBe(6);
  });

  it("skip episodes without advantage, and change no gradient by it", async () => {
    const quiet = [
      groups[0],
      { episodes: groups[1].episodes.map((episode) => ({ ...episode, advantage: 0 })) },
    ];
    const [skipped, whole] = [
      await gradientOf(quiet),
      await gradientOf(quiet, {}, { ...grpoObjective(), ignoresZeroAdvantage: false }),
    ];
    expect(relativeError(flatten(skipped.gradients), flatten(whole.gradients))).toBeLessThan(1e-5);
  });
});

it.each([
  [2, 4, ["02", "13"]],
  [4, 2, ["0", "1", "0", "1"]],
  [3, 2, ["01", "01", "01"]],
])(
  "shares %d updates among %d groups so that each is trained equally often",
  (updatesPerStep, count, expected) => {
    const batch = Array.from({ length: count }, (_, g) => ({ episodes: [{ tokens: [g], mask: [0] }] }));
    const updates = planUpdates(batch, [], { ...SETTINGS, updatesPerStep });
    expect(updates.map(({ episodes }) => episodes.map(({ tokens }) => tokens).join(""))).toEqual(expected);
  },
);
