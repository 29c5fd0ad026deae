import { grpoObjective, train } from "@proj/grpo";
import { loadPolicy } from "@proj/models";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fixture, flatten, largestGap } from "#test-support";
import { evaluateObjective } from "./batches.test-util.js";
import { driftMonitor } from "./drift-monitor.js";
import { sapoLoss } from "./sapo-loss.js";
import { sapoTerm } from "./sapo-term.js";

const BATCH = [
  { advantage: 1, ratios: [0.5, 2] },
  { advantage: 0, ratios: [1, 0.25] },
  { advantage: -1, ratios: [0.125] },
];
const LN2 = Math.LN2;

const asArrays = (batch) => ({
  logprobs: batch.map(({ ratios }) => ratios.map(Math.log)),
  oldLogprobs: batch.map(({ ratios }) => ratios.map(() => 0)),
  advantages: batch.map(({ advantage }) => advantage),
});

it.each([
  [{}, LN2 / 2, [-1 / 2, 0, 0, 0, 0]],
  [{ threshold: 0.4 }, 0, [0, 0, 0, 0, 0]],
  [{ strict: false }, (3 * LN2) / 4, [-1 / 4, 0, -1 / 4, -1 / 4, 0]],
  [{ condition: "advantage" }, 0, [-1 / 2, -1 / 2, 0, 0, 0]],
  [{ condition: "ratio" }, (6 * LN2) / 5, [-1 / 5, 0, 0, -1 / 5, -1 / 5]],
  [{ condition: "none" }, (5 * LN2) / 5, [-1 / 5, -1 / 5, -1 / 5, -1 / 5, -1 / 5]],
])("gives the worked loss and gradient, as an objective and on arrays: %j", (options, loss, gradient) => {
  const term = evaluateObjective(sapoTerm({ weight: 1, ...options }), BATCH);
  const plain = sapoLoss({ ...asArrays(BATCH), weight: 1, ...options });
  expect(largestGap([term.loss, ...term.gradient], [loss, ...gradient])).toBeLessThan(1e-6);
  expect(largestGap([plain.loss, ...plain.gradients.flat()], [loss, ...gradient])).toBeLessThan(1e-12);
});

it("equals the function on arrays at every micro-batch size", () => {
  const ratios = fc.array(fc.constantFrom(1e-9, 0.3, 0.9, 1, 1.1, 40), { minLength: 1, maxLength: 5 });
  const batches = fc.array(fc.record({ advantage: fc.constantFrom(-1, 0, 0.5), ratios }), { minLength: 1 });
  const settings = fc.record({
    weight: fc.constantFrom(0.1, 2),
    threshold: fc.constantFrom(0.5, 1, 1.2),
    strict: fc.boolean(),
    condition: fc.constantFrom("both", "ratio", "advantage", "none"),
  });
  fc.assert(
    fc.property(batches, settings, fc.integer({ min: 1, max: 4 }), (batch, options, size) => {
      const term = evaluateObjective(sapoTerm(options), batch, size);
      const plain = sapoLoss({ ...asArrays(batch), ...options });
      expect(term.loss).toBeCloseTo(plain.loss, 4);
      expect(largestGap(term.gradient, plain.gradients.flat())).toBeLessThan(1e-6);
      expect(term.metrics.sapoActiveShare ?? 0).toBeCloseTo(plain.activeShare, 5);
    }),
    { seed: 1, numRuns: 60 },
  );
});

it("gives 0 where no episode is good", () => {
  const failures = BATCH.slice(1);
  expect(evaluateObjective(sapoTerm(), failures).loss).toBe(0);
  expect(sapoLoss(asArrays(failures))).toEqual({ loss: 0, gradients: [[0, 0], [0]], activeShare: 0 });
});

it("never reads a masked place of the arrays, nor counts it", () => {
  const { loss, gradients } = sapoLoss({
    logprobs: [[-2, 0, Number.NaN]],
    oldLogprobs: [[-1, -Infinity, 0]],
    mask: [[1, 0, 0]],
    advantages: [1],
  });
  expect([loss, gradients]).toEqual([0.1, [[-0.1, 0, 0]]]);
});

it.each([
  [{ advantages: [1] }, "advantages has 1 episodes and logprobs has 3"],
  [{ mask: [[1], [1, 1], [1]] }, "Episode 0 has 2 logprobs"],
  [{ advantages: [1, Number.NaN, 0] }, "Episode 1 has the advantage NaN"],
  [{ oldLogprobs: [[0, -Infinity], [0, 0], [0]] }, "Token 1 of episode 0"],
  [{ weight: -1 }, "weight"],
])("refuses %j", (options, message) => {
  expect(() => sapoLoss({ ...asArrays(BATCH), ...options })).toThrow(message);
});

describe("in the trainer", () => {
  async function run(terms, updatesPerStep = 4) {
    const policy = await loadPolicy({ model: fixture("models/llama3") });
    const events = [];
    await train({
      policy,
      tasks: ["one", "two", "three"],
      // It is coarse, so that some episodes have an advantage of 0.
      rewards: { letters: ({ completion }) => Math.min(2, completion.replace(/[^a-e]/g, "").length) },
      objective: [grpoObjective(), ...terms],
      ...{ steps: 4, groupSize: 3, groupsPerStep: 4, maxTokens: 5, learningRate: 1e-2, updatesPerStep },
      onProgress: (event) => events.push(event),
    });
    const weights = flatten(policy.trained);
    policy.dispose();
    return {
      weights,
      rows: events.flatMap(({ metrics }) => metrics ?? []),
      warnings: events.flatMap(({ message }) => message ?? []),
    };
  }

  it("is GRPO to the last bit at weight 0, and not at another", async () => {
    const { weights } = await run([]);
    for (const options of [{}, { strict: false }, { condition: "none" }]) {
      expect((await run([sapoTerm({ weight: 0, ...options }), driftMonitor()])).weights).toEqual(weights);
    }
    const sapo = await run([sapoTerm(), driftMonitor()]);
    expect(sapo.weights).not.toEqual(weights);
    expect(sapo.rows.some(({ sapoTerm, minPositiveRatio }) => sapoTerm > 0 && minPositiveRatio < 1)).toBe(
      true,
    );
    expect(sapo.warnings.join()).not.toContain("one update");
  });

  it.each([
    [{}, "does nothing"],
    [{ strict: false }, "only imitates"],
  ])("says that one update a batch cannot drift: %j", async (options, effect) => {
    expect((await run([sapoTerm(options)], 1)).warnings[0]).toMatch(
      new RegExp(`drift cannot occur.*${effect}`),
    );
  });
});
