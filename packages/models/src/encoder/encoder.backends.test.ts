import { tf, useBackend } from "@proj/tensor";
import { beforeEach, describe, expect, it } from "vitest";
import { BACKENDS, largestGap } from "#test-support";
import { loadEncoder } from "../load-encoder.js";
import { contrastive, expectGoldenGradient, pooledBy } from "./contrastive.test-util.js";
import { BERT, fixtureEncoder, golden, joined } from "./fixture-encoder.test-util.js";

describe.each(BACKENDS)("on $name", ({ options }) => {
  beforeEach(() => useBackend(options).then(() => {}));

  it.each(["mean", "cls"])("gives the vectors of sentence-transformers with %s pooling", async (pooling) => {
    const encoder = await fixtureEncoder({ model: pooledBy(pooling) });
    for (const kind of ["query", "passage"]) {
      const vectors = await encoder.embed({ texts: golden.texts, kind });
      expect(largestGap(joined(vectors), golden[pooling][kind].flat())).toBeLessThan(1e-5);
    }
  });

  it.each(["mean", "cls"])("gives PyTorch's gradient with %s pooling", async (pooling) => {
    await expectGoldenGradient(await fixtureEncoder({ model: pooledBy(pooling), train: "all" }), pooling);
  });

  it("leaks no tensor, even when stopped or when the loss throws", async () => {
    const before = tf.memory().numTensors;
    const encoder = await loadEncoder({ model: BERT, train: "all" });
    const task = contrastive(golden.pairs);
    await encoder.embed({ texts: ["wind"], kind: "query" });
    tf.dispose([...(await encoder.gradient(task)).gradients.values()]);
    await expect(encoder.gradient({ ...task, loss: () => expect.fail("No loss") })).rejects.toThrow(
      "No loss",
    );
    // The signal is looked at before the embedding, before each of two layers, and before the backward pass.
    for (let looks of [1, 2, 3, 4]) {
      const signal = { throwIfAborted: () => --looks > 0 || expect.fail("Stopped") };
      await expect(encoder.gradient({ ...task, signal })).rejects.toThrow("Stopped");
    }
    encoder.dispose();
    expect(tf.memory().numTensors).toBe(before);
  });
});
