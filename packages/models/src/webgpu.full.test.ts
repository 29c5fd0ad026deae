import { randomStream } from "@proj/core";
import { AdamW, ops, tf, useBackend } from "@proj/tensor";
import { beforeEach, expect, it, vi } from "vitest";
import { relativeError, tempFolder } from "#test-support";
import { useSwiftShader } from "../../tensor/src/webgpu/swiftshader.test-util.js";
import { contrastive } from "./encoder/contrastive.test-util.js";
import { fixtureEncoder, golden } from "./encoder/fixture-encoder.test-util.js";
import { gradientOf } from "./episodes.test-util.js";
import { fixturePolicy, nudge } from "./fixture-policy.test-util.js";

beforeEach(async () => {
  useSwiftShader();
  await useBackend({ backend: "webgpu" });
});

/** Replies of unequal lengths, and observations that do and do not fit what is left of a page. */
async function playUnevenly(policy) {
  const sampler = policy.sampler({ temperature: 0.8, forTraining: true });
  const episodes = [2, 35].map(async (observed, member) => {
    const random = randomStream(member);
    const episode = { tokens: [], mask: [] };
    for (const given of [[4, 5, 6], Array(observed).fill(50)]) {
      const context = [...episode.tokens, ...given];
      const { tokens } = await sampler.sample({
        context,
        maxTokens: 11 - 3 * member,
        ignoreEnd: true,
        random,
      });
      episode.tokens.push(...given, ...tokens);
      episode.mask.push(...given.map(() => 0), ...tokens.map(() => 1));
    }
    return episode;
  });
  return Promise.all(episodes).finally(() => sampler.close());
}

it("activations that were copied into pages give the gradient of a fresh forward pass", async () => {
  const policy = nudge(await fixturePolicy());
  const reserveRows = vi.spyOn(ops(), "reserveRows");
  const sequences = await playUnevenly(policy);
  const [pagesOfOneTensor, embed] = [
    reserveRows.mock.calls.length / (5 * policy.config.layers),
    vi.spyOn(ops(), "embed"),
  ];
  expect(pagesOfOneTensor).toBe(2);
  const reused = await gradientOf(policy, sequences);
  // The backward pass embeds once, and a forward pass would again.
  expect(embed).toHaveBeenCalledTimes(1);
  await policy.sampler({ temperature: 0 }).close();
  expect(relativeError(reused, await gradientOf(policy, sequences))).toBeLessThan(1e-4);
});

it("an encoder's fingerprint follows an update on the device, and is that of the saved model", async () => {
  const encoder = await fixtureEncoder({ train: "all" });
  const untrained = encoder.fingerprint;
  const optimizer = new AdamW({ weights: encoder.trained });
  const { gradients } = await encoder.gradient(contrastive(golden.pairs.slice(0, 2)));
  await optimizer.step(gradients, 0.01);
  tf.dispose([...gradients.values()]);
  optimizer.dispose();
  const { fingerprint } = encoder;
  expect(fingerprint).not.toBe(untrained);
  const folder = tempFolder();
  await encoder.save({ folder });
  expect((await fixtureEncoder({ model: folder })).fingerprint).toBe(fingerprint);
});
