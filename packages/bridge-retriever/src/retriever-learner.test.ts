import { buildIndex } from "@proj/retrieval";
import { tf } from "@proj/tensor";
import { expect, it, vi } from "vitest";
import { parseBridgeSettings } from "./bridge-settings.js";
import { Reader } from "./reader.js";
import { plainReading } from "./reading.js";
import { RetrieverLearner } from "./retriever-learner.js";
import { kept, PASSAGES, slopeAlong, smallEncoder, smallPolicy, TASKS } from "./setting.test-util.js";
import { TrainableRetriever } from "./trainable-retriever.js";

async function open(options) {
  const [encoder, policy] = [await smallEncoder(), await smallPolicy()];
  const index = await (await buildIndex({ passages: PASSAGES, encoder })).vectors({ encoder });
  const retriever = new TrainableRetriever({ encoder, index });
  // So small a rate leaves the adapter where it is, and the loss that a step reports a function of the policy.
  const settings = parseBridgeSettings({
    minMargin: 0,
    likelihoodWeight: 0.3,
    learningRate: 1e-30,
    ...options,
  });
  return {
    policy,
    retriever,
    learner: kept(new RetrieverLearner(retriever, new Reader(policy, plainReading), settings)),
  };
}

const searches = (advantage) => [
  { task: TASKS[0], query: "where", poolSize: 3, draws: [{ drawn: [1], advantage }] },
];

it.each(["marginal", "replug"])(
  "Drop's sequences have the gradient of gamma times the %s loss in the policy's weights",
  async (likelihoodForm) => {
    const { policy, learner } = await open({ arm: "drop", likelihoodForm });
    const { sequences } = await learner.step(searches(0));
    const weights = sequences.flatMap(({ mask, weight }) =>
      mask.flatMap((scored) => (scored ? -weight : [])),
    );
    const { gradients } = await policy.gradient({
      sequences,
      loss: ({ logprobs }) => ({ loss: tf.sum(tf.mul(logprobs, weights)) }),
    });
    const loss = async () => (await learner.step(searches(0))).metrics.retrieverLoss;
    expect(await slopeAlong(gradients, policy.trained, loss)).toBeCloseTo(1, 1);
  },
);

it("the two-state bracket cancels until an advantage parts the states", async () => {
  const { learner } = await open({ arm: "two-state", learningRate: 0.01 });
  async function largestNetWeight(advantage) {
    const { sequences } = await learner.step(searches(advantage));
    expect(sequences).toHaveLength(6);
    const net = new Map();
    for (const { tokens, weight } of sequences)
      net.set(tokens.join(), (net.get(tokens.join()) ?? 0) + weight);
    return Math.max(...[...net.values()].map(Math.abs));
  }
  expect(await largestNetWeight(0)).toBe(0);
  expect(await largestNetWeight(5)).toBeGreaterThan(1e-3);
});

it("reads a pool once under one policy, again under the next, and leaks no tensor", async () => {
  const { policy, learner } = await open();
  const score = vi.spyOn(policy, "score");
  await learner.step(searches(1));
  await learner.step(searches(1));
  const [weight] = policy.trained.values();
  tf.tidy(() => weight.assign(tf.add(weight, 0.1)));
  const tensors = tf.memory().numTensors;
  await learner.step(searches(1));
  expect(score.mock.calls.map(([{ sequences }]) => sequences.length)).toEqual([3, 0, 3]);
  expect(tf.memory().numTensors).toBe(tensors);
});
