import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { train } from "@proj/grpo";
import { loadEncoder, loadPolicy } from "@proj/models";
import { buildIndex } from "@proj/retrieval";
import { tf } from "@proj/tensor";
import { onTestFinished } from "vitest";
import { fixture, flatten } from "#test-support";
import { bridge } from "./bridge.js";
import { TrainableRetriever } from "./trainable-retriever.js";

export const BERT = fixture("encoders/bert");
export const PASSAGES = ["the ferry", "wind", "a light", "boats", "keeper", "cafe"].map((text) => ({
  id: text,
  text,
}));
export const TASKS = ["where", "is it", "who"].map((question, i) => ({
  question,
  answers: [PASSAGES[i].text],
}));

export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => [name, readFileSync(join(parentPath, name), "base64")]);

export function kept(thing) {
  onTestFinished(() => thing.dispose());
  return thing;
}

export const smallEncoder = async () => kept(await loadEncoder({ model: BERT, train: "queries" }));
export const smallPolicy = async (options) =>
  kept(await loadPolicy({ model: fixture("models/llama3"), lora: { rank: 2, topLayers: 1 }, ...options }));

/** Searches once, whatever the policy writes, and pays for letters, so that a random model's groups have a signal. */
const searching =
  (retriever, { topK = 2, queryOf = (task) => task.question } = {}) =>
  (task, { random }) => {
    let searched = false;
    return {
      start: () => task.question,
      async step({ text }) {
        if (searched) return { done: true, rewards: { letters: text.replace(/[^a-z]/g, "").length } };
        searched = true;
        const { hits, draw } = await retriever.search({ query: queryOf(task), topK, random });
        return { observation: hits.map((hit) => hit.text).join(), draw };
      },
    };
  };

const reading = ({ task, passage }) => ({
  prompt: task.question,
  search: "?",
  lead: [passage.text],
  answer: task.answers[0],
});

/** One small run. `moved` has, for each step, the letters of who changed in it: r for the retriever, p for the policy. */
export async function run({
  passages = PASSAGES,
  index,
  pool,
  search,
  trainer,
  policy: given,
  ...options
} = {}) {
  const [encoder, policy] = [await smallEncoder(), given ?? (await smallPolicy())];
  const vectors = await (index ?? (await buildIndex({ passages, encoder }))).vectors({ encoder });
  const retriever = new TrainableRetriever({ encoder, index: vectors, poolSize: 4, ...pool });
  const coLearner = kept(
    bridge({ retriever, policy, reading, minMargin: 0, learningRate: 0.01, ...options }),
  );
  const weights = () => ({ r: flatten(encoder.trained).join(), p: flatten(policy.trained).join() });
  const [rows, warnings, moved] = [[], [], []];
  let last = weights();
  const result = await train({
    policy,
    coLearner,
    tasks: TASKS,
    environment: searching(retriever, search),
    steps: 2,
    groupSize: 3,
    maxTokens: 2,
    learningRate: 3e-3,
    onProgress({ type, metrics, message }) {
      if (type === "warning") warnings.push(message);
      if (type !== "step") return;
      const now = weights();
      rows.push(metrics);
      moved.push([..."rp"].filter((who) => now[who] !== last[who]).join(""));
      last = now;
    },
    ...trainer,
  });
  return { ...result, rows, warnings, moved, weights: weights(), encoder };
}

/** The loss's slope along the gradient by central differences, as a share of the gradient's norm. */
export async function slopeAlong(gradients, weights, loss, distance = 0.003) {
  const norm = Math.hypot(...flatten(gradients));
  const move = (by) => {
    for (const [name, gradient] of gradients)
      tf.tidy(() => weights.get(name).assign(tf.add(weights.get(name), tf.mul(gradient, by / norm))));
  };
  move(distance);
  const above = await loss();
  move(-2 * distance);
  const below = await loss();
  move(distance);
  return (above - below) / (2 * distance) / norm;
}
