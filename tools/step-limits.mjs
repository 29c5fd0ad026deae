// How far is each part of an int8 step from this machine's limit? A part's limit is the longer of two times: its arithmetic
// at the best rate that PyTorch reaches on a large product, and its bytes at the best rate of reading memory. Both sides
// are the best of several rounds, since a shared host only ever slows them.
//
//   npm run setup && node tools/step-limits.mjs --python EXECUTABLE [--out FILE]
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { sum } from "../packages/core/dist/index.js";
import { bench, inRepository, json, printTable, resultsFile } from "./measurements.mjs";

const SHAPES = [
  [512, 16, 8],
  [128, 128, 8],
];
const ROUNDS = [1, 2, 3];
const RANK = 16;
const INT8_BYTES = 8.5 / 8;
const { values } = parseArgs({
  options: { python: { type: "string" }, out: { type: "string", default: "runs/step-limits.json" } },
});
if (!values.python) throw new Error("Give --python, a Python that has tools/requirements.txt.");
const measure = resultsFile(values.out);

const rounds = [];
for (const round of ROUNDS) {
  const limits = await measure(`limits, round ${round}`, () =>
    json(values.python, inRepository("tools/machine_limits.py")),
  );
  const steps = [];
  for (const [prompt, completion, group] of SHAPES) {
    const flags = ["--prompt-tokens", prompt, "--completion-tokens", completion, "--group-size", group];
    steps.push(
      await measure(`${prompt}, ${completion}, ${group}, round ${round}`, () =>
        bench("perf", ...flags, "--weights", "int8", "--steps", 3, "--profile"),
      ),
    );
  }
  rounds.push({ limits, steps });
}
const best = Object.fromEntries(
  Object.keys(rounds[0].limits).map((name) => [name, Math.max(...rounds.map(({ limits }) => limits[name]))]),
);
const limit = (type, flops, bytes) => Math.max(flops / best[type], bytes / best.memory) / 1e9;

const model = JSON.parse(readFileSync(inRepository("apps/bench/src/perf/shapes.json")))["smollm2-135m"];
const { hidden_size: width, intermediate_size: inner, num_hidden_layers: layers } = model;
const keyWidth = (width * model.num_key_value_heads) / model.num_attention_heads;
const heads = width + 2 * keyWidth;
/** The inputs, outputs and adapters of each of a layer's products. */
const PRODUCTS = [
  [width, heads, 3],
  [width, width, 1],
  [width, 2 * inner, 2],
  [inner, width, 1],
];
const overProducts = (count) => layers * sum(PRODUCTS.map((product) => count(...product)));
const weights = overProducts((inputs, outputs) => inputs * outputs);
const rowBytes = overProducts((inputs, outputs) => 4 * (inputs + outputs));
const loraWeights = overProducts((inputs, outputs, adapters) => RANK * (adapters * inputs + outputs));
const head = width * model.vocab_size;

/** By part: its kernels, and its limit in seconds. */
function partsOf([prompt, completion, group]) {
  const written = group * completion;
  const tokens = prompt + written;
  const [promptPairs, replyPairs] = [prompt ** 2 / 2, written * (prompt + completion / 2)];
  const cacheBytes = completion * (prompt + written / 2) * layers * 2 * keyWidth * 4;
  const pairFlops = 4 * layers * width;
  // LoRA's term is in fp32, and is added within the frozen product's time.
  const product = (type, rows, frozen, lora = 0) =>
    limit(type, 2 * rows * frozen, INT8_BYTES * frozen + (lora > 0 ? rows * rowBytes : 0)) +
    limit("fp32", 2 * rows * lora, 4 * lora);
  // A row's floats that norms, gates, rotations and sums read and write in a layer, going forward and back.
  const rowFloats = 16 * width + 8 * inner + 4 * heads;
  return {
    "Frozen products, forward": [
      ["packedProduct"],
      product("int8", prompt, weights, loraWeights) +
        completion * product("int8", group, weights + head, loraWeights) +
        product("int8", written, head),
    ],
    "Frozen products, backward": [
      ["packedProductBackward"],
      product("bf16", tokens, weights, loraWeights / 2) + product("bf16", written, head),
    ],
    "Attention, forward": [
      ["attend"],
      limit("fp32", pairFlops * promptPairs, 0) + limit("fp32", pairFlops * replyPairs, cacheBytes),
    ],
    "Attention, backward": [
      ["attendBackward"],
      limit("fp32", 2.5 * pairFlops * (promptPairs + replyPairs), 0),
    ],
    "LoRA's gradients": [["lowRankBackward"], limit("fp32", 4 * tokens * loraWeights, tokens * rowBytes)],
    "Norms, gates, rotations and sums": [
      ["normalize", "normalizeBackward", "gate", "gateBackward", "splitHeads", "add"],
      limit("fp32", 0, 4 * layers * tokens * rowFloats),
    ],
  };
}

const columns = SHAPES.map((shape, s) => {
  const parts = partsOf(shape);
  const least = (isIn) =>
    Math.min(
      ...rounds.map(({ steps }) => {
        const { profile, profiledSeconds } = steps[s];
        return profiledSeconds * sum(Object.keys(profile).map((name) => (isIn(name) ? profile[name] : 0)));
      }),
    );
  const named = ["javascript", ...Object.values(parts).flatMap(([kernels]) => kernels)];
  const ms = (seconds) => (1000 * seconds).toFixed(0);
  return [
    ...Object.entries(parts).map(([part, [kernels, bound]]) => {
      const seconds = least((name) => kernels.includes(name));
      return [part, ms(seconds), `${(seconds / bound).toFixed(1)}`];
    }),
    ["Copies, softmax and AdamW", ms(least((name) => !named.includes(name))), ""],
    ["JavaScript", ms(least((name) => name === "javascript")), ""],
  ];
});
printTable(["fp32 GFLOP/s", "bf16", "int8", "GB/s"], [Object.values(best).map((rate) => rate.toFixed(0))]);
printTable(
  ["Part", ...SHAPES.flatMap((shape) => [`${shape.join(", ")}, ms`, "Times its limit"])],
  columns[0].map(([part], row) => [part, ...columns.flatMap((column) => column[row].slice(1))]),
);
