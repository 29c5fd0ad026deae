// What int8 and int4 lose, beside llama.cpp's Q8_0 and Q4_0 on the same tokens. It needs llama.cpp's programs on the PATH,
// and a Python with tools/requirements.txt. The text is the first release's manual, which no model here was trained on.
//
//   node tools/weights-quality.mjs --out FILE --python EXECUTABLE [--model NAME] [--chunks N] [--batch N] [--threads N]
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs, promisify } from "node:util";
import { mean, meanInterval, randomStream } from "../packages/core/dist/index.js";
import { loadPolicy } from "../packages/models/dist/index.js";
import { ops, useBackend } from "../packages/tensor/dist/index.js";
import { ggufOf } from "./llama-cpp/gguf.mjs";
import { inRepository, printTable, resultsFile, run } from "./measurements.mjs";

const { values: flags } = parseArgs({
  options: {
    out: { type: "string", default: "runs/weights-quality.json" },
    python: { type: "string", default: inRepository(".venv/bin/python") },
    model: { type: "string", default: "HuggingFaceTB/SmolLM2-135M-Instruct" },
    chunks: { type: "string", default: "8" },
    // From 32 tokens at once, a llama.cpp with BLAS widens the weights, and does not use its integer kernels.
    batch: { type: "string", default: "16" },
    threads: { type: "string", default: "2" },
  },
});
const { model, chunks, batch, threads } = flags;
const measure = resultsFile(flags.out);
/** As llama-perplexity does, the second half of each chunk is scored. */
const CHUNK = 512;
const PROMPTS = [
  "What is the capital of France?",
  "Explain photosynthesis in two sentences.",
  "Write a Python function that reverses a string.",
  "Give me three tips for sleeping better.",
  "What is 17 times 6?",
  "Write a short email to move a meeting to Friday.",
  "Who wrote Pride and Prejudice?",
  "How do I boil an egg?",
  "What is the difference between a virus and a bacterium?",
  "Suggest a name for a small bakery.",
];

const pages = ["README.md", "docs/architecture.md", "docs/memory.md", "docs/your-reward.md"];
const text = await run("git", ["show", ...pages.map((page) => `8378ec6:${page}`)], { cwd: inRepository("") });
const summary = (losses, divergences) => ({
  perplexity: Math.exp(mean(losses)),
  kl: mean(divergences),
  klMargin: meanInterval(divergences).interval[1] - mean(divergences),
});

/** The log-probabilities of the scored tokens, and of the whole vocabulary at each. */
async function distributions(policy, tokens) {
  const { scoreTokens, linear } = ops();
  const rows = [];
  ops().scoreTokens = (hidden, head, options) => {
    const logits = linear(hidden, head).dataSync();
    for (let at = 0; at < logits.length; at += head.shape[0])
      rows.push(logits.subarray(at, at + head.shape[0]));
    return scoreTokens(hidden, head, options);
  };
  const mask = tokens.map((_, i) => Number(i > CHUNK / 2));
  const [logprobs] = await policy.score({ sequences: [{ tokens, mask }] });
  ops().scoreTokens = scoreTokens;
  for (const [i, row] of rows.entries()) {
    const shift = logprobs[i] - row[tokens[CHUNK / 2 + 1 + i]];
    for (let token = 0; token < row.length; token++) row[token] += shift;
  }
  return { logprobs, rows };
}

function divergence(exact, own) {
  let total = 0;
  for (let token = 0; token < exact.length; token++)
    total += Math.exp(exact[token]) * (exact[token] - own[token]);
  return total;
}

/** How far the log-probabilities of the stored model's greedy replies move. */
async function greedyGaps(stored, others) {
  const sampler = stored.sampler({ temperature: 0 });
  const replies = await Promise.all(
    PROMPTS.map(async (prompt) => {
      const context = stored.tokenizer.encodePrompt(prompt);
      const { tokens, logprobs } = await sampler.sample({ context, maxTokens: 48, random: randomStream(0) });
      return {
        tokens: [...context, ...tokens],
        mask: [...context.map(() => 0), ...tokens.map(() => 1)],
        logprobs,
      };
    }),
  );
  await sampler.close();
  const exact = replies.flatMap(({ logprobs }) => logprobs);
  const results = [];
  for (const policy of others) {
    const gaps = (await policy.score({ sequences: replies }))
      .flat()
      .map((own, i) => Math.abs(own - exact[i]));
    results.push({
      tokens: gaps.length,
      mean: mean(gaps),
      largest: Math.max(...gaps),
      withinATenth: mean(gaps.map((gap) => Number(gap <= 0.1))),
    });
  }
  return results;
}

async function ours() {
  await useBackend({ backend: "native", threads: Number(threads) });
  const formats = ["stored", "int8", "int4"];
  const policies = [];
  for (const weights of formats) policies.push(await loadPolicy({ model, weights, train: "nothing" }));
  const all = policies[0].tokenizer.encode(text);
  const [losses, divergences] = [formats.map(() => []), formats.map(() => [])];
  for (let chunk = 0; chunk < chunks; chunk++) {
    let exact;
    for (const [i, policy] of policies.entries()) {
      const { logprobs, rows } = await distributions(policy, all.slice(chunk * CHUNK, (chunk + 1) * CHUNK));
      exact ??= rows;
      losses[i].push(...logprobs.map((logprob) => -logprob));
      divergences[i].push(...rows.map((row, at) => (i === 0 ? 0 : divergence(exact[at], row))));
    }
  }
  const greedy = [undefined, ...(await greedyGaps(policies[0], policies.slice(1)))];
  for (const policy of policies) policy.dispose();
  return Object.fromEntries(
    formats.map((name, i) => [name, { ...summary(losses[i], divergences[i]), greedy: greedy[i] }]),
  );
}

async function theirs() {
  const folder = mkdtempSync(join(tmpdir(), "weights-quality-"));
  writeFileSync(join(folder, "text"), text);
  async function perplexity(type, ...more) {
    const given = [
      "-m",
      await ggufOf(model, type, flags.python),
      "-f",
      join(folder, "text"),
      "--no-escape",
      "-c",
      CHUNK,
      "--chunks",
      chunks,
      "-t",
      threads,
    ];
    const args = [...given, "--kl-divergence-base", join(folder, "logits"), ...more].map(String);
    const { stdout, stderr } = await promisify(execFile)("llama-perplexity", args);
    return (label) =>
      new RegExp(`${label} *[:=] *([\\d.]+) *(?:±|\\+/-) *([\\d.]+)`)
        .exec(stdout + stderr)
        .slice(1)
        .map(Number);
  }
  try {
    const results = { f16: { perplexity: (await perplexity("f16"))("PPL")[0], kl: 0, klMargin: 0 } };
    for (const type of ["Q8_0", "Q4_0"]) {
      const figure = await perplexity(type, "--kl-divergence", "-ub", batch);
      const [kl, klError] = figure("Mean +KLD");
      results[type] = { perplexity: figure("Mean PPL\\(Q\\)")[0], kl, klMargin: 1.96 * klError };
    }
    return results;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const name = `${basename(model)}, ${chunks} chunks`;
const results = {
  ...(await measure(`${name}: ours`, ours)),
  ...(await measure(`${name}: llama.cpp, batch ${batch}`, theirs)),
};
printTable(
  ["Weights", "Perplexity", "KL", "Greedy gap: mean, largest, share within 0.1"],
  Object.entries(results).map(([weights, { perplexity, kl, klMargin, greedy }]) => [
    weights,
    perplexity.toFixed(2),
    `${kl.toFixed(4)} ± ${klMargin.toFixed(4)}`,
    greedy
      ? [greedy.mean, greedy.largest, greedy.withinATenth].map((value) => value.toFixed(3)).join(", ")
      : "",
  ]),
);
