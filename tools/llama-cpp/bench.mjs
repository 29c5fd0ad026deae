// Times llama.cpp on the CPU, and prints {prefill, decode1, decode8} in tokens a second.
// Each figure is the median of warm runs, under the settings that suit that figure best.
//
//   node bench.mjs --gguf FILE --threads 2 --prompt-tokens 512 --completion-tokens 64 --steps 3

import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { getLlama, LlamaLogLevel } from "node-llama-cpp";

const DECODE_PROMPT_TOKENS = 128;

const { values } = parseArgs({
  options: {
    gguf: { type: "string" },
    threads: { type: "string", default: String(availableParallelism()) },
    "prompt-tokens": { type: "string", default: "512" },
    "completion-tokens": { type: "string", default: "64" },
    steps: { type: "string", default: "3" },
  },
});
const counts = [values.threads, values["prompt-tokens"], values["completion-tokens"], values.steps].map(
  Number,
);
if (!values.gguf || !counts.every((count) => Number.isInteger(count) && count > 0)) {
  console.error(
    "Give --gguf FILE. --threads, --prompt-tokens, --completion-tokens and --steps take positive integers.",
  );
  process.exit(2);
}
const [threads, promptTokens, completionTokens, runs] = counts;

const llama = await getLlama({
  gpu: false,
  build: "never",
  maxThreads: threads,
  logLevel: LlamaLogLevel.error,
});
const model = await llama.loadModel({ modelPath: values.gguf });
const words = model.tokenize(" the ferry leaves the harbour at seven and the keeper writes in the log");

/** Starts greedy decoding after a random prompt. End tokens do not stop it. */
function generate(sequence, length) {
  const prompt = Array.from({ length }, () => words[Math.floor(Math.random() * words.length)]);
  return sequence.evaluate(prompt, { temperature: 0, yieldEogToken: true });
}

/** Asks every stream for a token in the same tick, so that they go through the model as one batch. */
function advance(streams) {
  return Promise.all(streams.map((stream) => stream.next()));
}

async function prefill([sequence]) {
  const stream = generate(sequence, promptTokens);
  const start = performance.now();
  await stream.next();
  const seconds = (performance.now() - start) / 1000;
  await stream.return();
  return promptTokens / seconds;
}

async function decode(sequences) {
  const streams = sequences.map((sequence) => generate(sequence, DECODE_PROMPT_TOKENS));
  await advance(streams);
  const start = performance.now();
  for (let step = 0; step < completionTokens; step++) await advance(streams);
  const seconds = (performance.now() - start) / 1000;
  await Promise.all(streams.map((stream) => stream.return()));
  return (sequences.length * completionTokens) / seconds;
}

async function medianRate(work, settings) {
  const context = await model.createContext({ threads, ...settings });
  const sequences = Array.from({ length: settings.sequences }, () => context.getSequence());
  const rates = [];
  for (let run = 0; run <= runs; run++) {
    const rate = await work(sequences);
    if (run > 0) rates.push(rate);
    for (const sequence of sequences) await sequence.clearHistory();
  }
  await context.dispose();
  return rates.sort((a, b) => a - b)[Math.floor(runs / 2)];
}

async function bestRate(work, { sequences, tokens, batchSizes }) {
  let best = 0;
  for (const flashAttention of [true, false]) {
    for (const batchSize of batchSizes) {
      // A context that fills up is shifted, which is other work than the one being timed.
      const settings = { sequences, contextSize: tokens + 8, flashAttention, batchSize };
      const rate = await medianRate(work, settings);
      console.error(`${work.name} ${JSON.stringify(settings)}: ${rate.toFixed(1)}`);
      best = Math.max(best, rate);
    }
  }
  return best;
}

const decoding = { tokens: DECODE_PROMPT_TOKENS + completionTokens, batchSizes: [DECODE_PROMPT_TOKENS] };
const result = {
  prefill: await bestRate(prefill, { sequences: 1, tokens: promptTokens, batchSizes: [128, 512] }),
  decode1: await bestRate(decode, { ...decoding, sequences: 1 }),
  decode8: await bestRate(decode, { ...decoding, sequences: 8 }),
};
console.log(JSON.stringify(result));
await llama.dispose();
