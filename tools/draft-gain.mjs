// What drafts gain on a run's own prompts. Each is answered alone and greedily, with drafts and without, by turns.
//
//   node tools/draft-gain.mjs RUN [--prompts N] [--max-tokens N] [--weights int8]
import { deepStrictEqual } from "node:assert";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { loadModel } from "../packages/agents/dist/models.js";
import { meanInterval, randomStream } from "../packages/core/dist/index.js";
import { readRows, timed } from "./measurements.mjs";

const {
  values,
  positionals: [run],
} = parseArgs({
  allowPositionals: true,
  options: {
    prompts: { type: "string", default: "20" },
    "max-tokens": { type: "string", default: "64" },
    weights: { type: "string" },
  },
});
const policy = await loadModel({ run, weights: values.weights, loading: { precision: "fastest" } });

/** An agent's log shows its first call as the tools' JSON, and then "user: " and the message. */
function promptOf(logged) {
  const [, tools = "[]", content] = /^(?:tools: ([^\n]*)\n)?user: (.*)$/s.exec(logged) ?? [];
  return content ? { tools: JSON.parse(tools), messages: [{ role: "user", content }] } : logged;
}

/** The prompt is read first, so that only the writing is timed. */
async function answer(context, drafts) {
  const sampler = policy.sampler({ temperature: 0, drafts });
  const sample = (maxTokens) => sampler.sample({ context, maxTokens, random: randomStream(0) });
  await sample(1);
  return timed(() => sample(Number(values["max-tokens"]))).finally(() => sampler.close());
}

const episodes = readRows(join(run, "episodes.jsonl"));
const gains = [];
for (const logged of [...new Set(episodes.map(({ prompt }) => prompt))].slice(-values.prompts)) {
  const context = policy.tokenizer.encodePrompt(promptOf(logged));
  const results = new Map();
  for (const drafts of gains.length % 2 ? [true, false] : [false, true])
    results.set(drafts, await answer(context, drafts));
  const [[plain, plainMs], [drafted, draftedMs]] = [results.get(false), results.get(true)];
  deepStrictEqual(drafted, plain);
  gains.push(Math.log(plainMs / draftedMs));
}
const { mean, interval } = meanInterval(gains);
const [gain, least, most] = [mean, ...interval].map((logarithm) => Math.exp(logarithm).toFixed(2));
console.log(
  `With drafts, ${gains.length} replies are the same, and are written ${gain} times as fast (${least} to ${most}).`,
);
policy.dispose();
