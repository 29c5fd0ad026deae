import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tf } from "@proj/tensor";
import fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { flatten, tempFolder } from "#test-support";
import { harm, orRefused } from "../../../../test-support/harm.js";
import { loadCheckpoint, saveCheckpoint } from "./checkpoint.js";

const count = fc.nat();
const states = fc.record({
  warmStartStep: count,
  step: count,
  optimizerUpdates: count,
  validations: fc.array(fc.record({ step: count, reward: fc.integer().map((n) => n / 7) })),
  logBytes: fc.dictionary(fc.constantFrom("metrics.jsonl", "episodes.jsonl"), fc.maxSafeNat()),
});

function variables(values) {
  const tensors = new Map(
    Object.entries(values).map(([name, list]) => [name, tf.tidy(() => tf.variable(tf.tensor1d(list)))]),
  );
  onTestFinished(() => tf.dispose([...tensors.values()]));
  return tensors;
}

it("gives back the last of any states and weights that were saved", async () => {
  const folder = tempFolder();
  const weights = fc.float32Array({ minLength: 3, maxLength: 3 });
  const property = fc.asyncProperty(states, weights, async (state, values) => {
    await saveCheckpoint(folder, state, { tensors: variables({ a: values }) });
    const tensors = variables({ a: [0, 0, 0] });
    expect(await loadCheckpoint(folder, { tensors })).toEqual(state);
    expect(flatten(tensors)).toEqual([...values]);
    expect(readdirSync(folder)).toHaveLength(1);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

it("loads a checkpoint with any file damaged as it was saved, or refuses it", async () => {
  const folder = tempFolder();
  const [state] = fc.sample(states, { seed: 1, numRuns: 1 });
  const tensors = variables({ a: [1, 2, 3], b: [4] });
  await saveCheckpoint(folder, state, { tensors });
  const saved = join(folder, readdirSync(folder)[0]);
  const property = fc.asyncProperty(fc.constantFrom(...readdirSync(saved)), harm, async (name, { apply }) => {
    const path = join(saved, name);
    const bytes = readFileSync(path);
    writeFileSync(path, apply(bytes));
    const loading = loadCheckpoint(folder, { tensors }).then((loaded) => [loaded, flatten(tensors)]);
    const outcome = await orRefused(loading).finally(() => writeFileSync(path, bytes));
    expect([[state, [1, 2, 3, 4]], "refused"]).toContainEqual(outcome);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});
