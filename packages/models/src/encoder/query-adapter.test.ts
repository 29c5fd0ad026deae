import { join } from "node:path";
import { tf } from "@proj/tensor";
import { expect, it } from "vitest";
import { fixture, flatten, largestGap, readJson, tempFolder } from "#test-support";
import { nudge } from "../fixture-policy.test-util.js";
import { loadEncoder } from "../load-encoder.js";
import { BERT, fixtureEncoder, joined } from "./fixture-encoder.test-util.js";

const PEFT = fixture("bridge/adapter");
const { searches, queries } = readJson(fixture("bridge/golden.json"));
const texts = searches.map(({ query }) => query);
const embedded = async (encoder, kind) => joined(await encoder.embed({ texts, kind }));

it("gives PEFT's vectors for queries, and leaves passages and the fingerprint as they were", async () => {
  const [plain, adapted] = [await fixtureEncoder(), await fixtureEncoder({ queryAdapter: PEFT })];
  expect(largestGap(await embedded(adapted, "query"), queries.flat())).toBeLessThan(1e-5);
  expect(largestGap(await embedded(plain, "query"), queries.flat())).toBeGreaterThan(1e-2);
  expect(await embedded(adapted, "passage")).toEqual(await embedded(plain, "passage"));
  expect([adapted.fingerprint, adapted.trained.size]).toEqual([plain.fingerprint, 0]);
});

it("starts as the plain encoder, and saves what it has learned", async () => {
  const [plain, encoder] = [await fixtureEncoder(), await fixtureEncoder({ train: "queries" })];
  expect(await embedded(encoder, "query")).toEqual(await embedded(plain, "query"));
  const [untrained, folder] = [encoder.adapterFingerprint, tempFolder()];
  await nudge(encoder).save({ folder });
  const loaded = await fixtureEncoder({ queryAdapter: folder });
  expect(await embedded(loaded, "query")).toEqual(await embedded(encoder, "query"));
  expect(loaded.adapterFingerprint).toBe(encoder.adapterFingerprint);
  expect([encoder.adapterFingerprint === untrained, encoder.fingerprint]).toEqual([false, plain.fingerprint]);
  const config = readJson(join(folder, "adapter_config.json"));
  expect(config).toMatchObject({ task_type: "FEATURE_EXTRACTION", r: 8, lora_alpha: 16 });
  expect(config.target_modules).toContain("encoder.layer.1.output.dense");

  const other = loadEncoder({ model: BERT, queryAdapter: folder, prefixes: { query: "another: " } });
  await expect(other).rejects.toThrow(/was trained on the encoder .* Use that encoder/);
});

it("takes a passage for a constant in a gradient", async () => {
  const encoder = await fixtureEncoder({ train: "queries", queryAdapter: PEFT });
  const [passage] = await encoder.embed({ texts: ["the ferry"], kind: "passage" });
  const query = { text: "where", kind: "query" };
  const mixed = await encoder.gradient({
    texts: [{ text: "the ferry", kind: "passage" }, query],
    loss: (vectors) => tf.sum(tf.mul(...tf.unstack(vectors))),
  });
  const alone = await encoder.gradient({
    texts: [query],
    loss: (vectors) => tf.sum(tf.mul(vectors, passage)),
  });
  expect(flatten(mixed.gradients)).toEqual(flatten(alone.gradients));
});

it("forks an adapter that goes its own way, and frees only that", async () => {
  const encoder = await fixtureEncoder({ train: "queries", queryAdapter: PEFT });
  const [before, tensors] = [await embedded(encoder, "query"), tf.memory().numTensors];
  const fork = encoder.fork();
  expect(await embedded(fork, "query")).toEqual(before);
  expect(await embedded(nudge(fork), "query")).not.toEqual(before);
  fork.dispose();
  expect([await embedded(encoder, "query"), tf.memory().numTensors]).toEqual([before, tensors]);
});
