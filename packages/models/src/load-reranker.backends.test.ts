import { tf, useBackend } from "@proj/tensor";
import { expect, it } from "vitest";
import { BACKENDS, fixture, largestGap, readJson } from "#test-support";
import { loadReranker } from "./load-reranker.js";

const model = fixture("encoders/reranker");
const { texts, scores } = readJson(fixture("encoders/reranker/golden.json"));

it.each(BACKENDS)(
  "gives transformers' logits, cut as it cuts, and leaks nothing on $name",
  async ({ options }) => {
    await useBackend(options);
    const { numTensors } = tf.memory();
    const reranker = await loadReranker({ model });
    for (const [query, expected] of Object.entries(scores)) {
      expect(largestGap(await reranker.score({ query, texts }), expected)).toBeLessThan(1e-5);
    }
    reranker.dispose();
    expect(tf.memory().numTensors).toBe(numTensors);
  },
);

it("refuses a sentence encoder", async () => {
  await expect(loadReranker({ model: fixture("encoders/bert") })).rejects.toThrow("not a BERT cross-encoder");
});
