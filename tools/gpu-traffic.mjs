// What passes between the host and the device on the webgpu backend, for each decoded token and each GRPO update.
// The model has Qwen2.5's architecture and LoRA on every linear layer. It is narrow, so that a software driver can run it.
//
//   npm run setup && node tools/gpu-traffic.mjs [--device cpu] [--layers 2,28] [--groups 2,8,32] [--prompt 64] [--reply 16] [--json]
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { train } from "../packages/grpo/dist/index.js";
import { loadPolicy, randomStream, wordTokenizerFiles } from "../packages/models/dist/index.js";
import { ops, useBackend } from "../packages/tensor/dist/index.js";
import { printTable } from "./measurements.mjs";

const text = (fallback) => ({ type: "string", default: fallback });
const { values: flags } = parseArgs({
  options: {
    device: text("gpu"),
    layers: text("2,28"),
    groups: text("2,8,32"),
    prompt: text("64"),
    reply: text("16"),
    json: { type: "boolean" },
  },
});
const numbers = (list) => list.split(",").map(Number);
const [promptWords, reply] = [Number(flags.prompt), Number(flags.reply)];
const prompt = "word ".repeat(promptWords).trim();

async function blankPolicy(layers) {
  const folder = mkdtempSync(join(tmpdir(), "gpu-traffic-"));
  const config = {
    model_type: "qwen2",
    torch_dtype: "bfloat16",
    max_position_embeddings: 32_768,
    vocab_size: 512,
    hidden_size: 32,
    intermediate_size: 64,
    num_hidden_layers: layers,
    num_attention_heads: 2,
    num_key_value_heads: 1,
    tie_word_embeddings: true,
  };
  try {
    const files = { ...wordTokenizerFiles([prompt]).files, "config.json": JSON.stringify(config) };
    for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
    return await loadPolicy({ model: folder, randomWeights: true });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function trafficSince(before, times = 1) {
  const counts = Object.entries(ops().traffic());
  return Object.fromEntries(counts.map(([name, count]) => [name, (count - before[name]) / times]));
}

/** One pass gives every member of the group its next token. */
async function countDecoding(policy, groupSize) {
  const sampler = policy.sampler({ temperature: 1, forTraining: true });
  const extend = (contexts, maxTokens) =>
    Promise.all(
      contexts.map(async (context, member) => {
        const random = randomStream(0, maxTokens, member);
        return [
          ...context,
          ...(await sampler.sample({ context, maxTokens, ignoreEnd: true, random })).tokens,
        ];
      }),
    );
  const begun = await extend(Array(groupSize).fill(policy.tokenizer.encodePrompt(prompt)), 1);
  const before = ops().traffic();
  await extend(begun, reply);
  await sampler.close();
  return trafficSince(before, reply);
}

/** From the last reward to the end of the trainer's second step. The first also uploads the optimiser's moments. */
async function countUpdate(policy, groupSize) {
  let [before, counts] = [];
  await train({
    policy,
    tasks: [prompt],
    environment: (task, { random }) => ({
      start: () => task,
      step() {
        before = ops().traffic();
        return { done: true, rewards: { random: random() } };
      },
    }),
    steps: 2,
    groupSize,
    groupsPerStep: 1,
    maxTokens: reply,
    ignoreEnd: true,
    onProgress(event) {
      if (event.type === "step") counts = trafficSince(before);
    },
  });
  return counts;
}

const { device } = await useBackend({ backend: "webgpu", device: flags.device });
const rows = [];
for (const layers of numbers(flags.layers)) {
  const policy = await blankPolicy(layers);
  for (const groupSize of numbers(flags.groups)) {
    const token = await countDecoding(policy, groupSize);
    rows.push({ layers, groupSize, token, update: await countUpdate(policy, groupSize) });
  }
  policy.dispose();
}

if (flags.json) console.log(JSON.stringify({ device, rows }));
else {
  console.log(`Counted on ${device}.\n`);
  for (const [work, title] of Object.entries({ token: "Each decoded token", update: "Each update" })) {
    printTable(
      [`${title}: layers`, "Group", "Dispatches", "Submissions", "Read-backs", "Bytes up", "Bytes down"],
      rows.map((row) => [
        row.layers,
        row.groupSize,
        ...Object.values(row[work]).map((count) => Math.round(count).toLocaleString("en")),
      ]),
    );
  }
}
