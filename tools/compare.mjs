// Repeats the whole speed comparison, and prints the tables of docs/performance.md. It needs Linux, Python 3,
// tcmalloc (libtcmalloc-minimal4 in Debian), 24 GB of memory, an otherwise idle machine and about 25 minutes. It resumes from its results file.
//
//   npm run setup && node tools/compare.mjs [--out FILE] [--python EXECUTABLE] [--threads N]
import { existsSync, mkdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { bench, inRepository, json, printTable, resultsFile, run } from "./measurements.mjs";

const MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";
const { values } = parseArgs({
  options: {
    out: { type: "string", default: "runs/performance.json" },
    python: { type: "string" },
    threads: { type: "string", default: String(availableParallelism()) },
  },
});
const measure = resultsFile(values.out);
const threads = ["--threads", values.threads];

const python = values.python ?? inRepository(".venv/bin/python");
if (!values.python) {
  await run("python3", ["-m", "venv", inRepository(".venv")]);
  await run(python, ["-m", "pip", "install", "-r", inRepository("tools/requirements.txt")]);
}
if (!existsSync(inRepository("tools/llama-cpp/node_modules")))
  await run("npm", ["install"], { cwd: inRepository("tools/llama-cpp") });

const shapeFlags = ([prompt, completion, group]) => [
  "--prompt-tokens",
  prompt,
  "--completion-tokens",
  completion,
  "--group-size",
  group,
];
const perf = (name, ...flags) => measure(name, () => bench("perf", ...threads, ...flags));
const step = (shape, ...flags) => perf(["step", shape, ...flags].join(" "), ...shapeFlags(shape), ...flags);
// glibc's allocator hands PyTorch's large tensors back to the system each time, which can double TRL's step.
const TCMALLOC = "libtcmalloc_minimal.so.4";
await run("grep", ["-q", "tcmalloc", "/proc/self/maps"], {
  env: { ...process.env, LD_PRELOAD: TCMALLOC },
}).catch(() => {
  throw new Error(`${TCMALLOC} is missing. Install it, so that TRL is timed at its best.`);
});
const trlStep = (shape, precision, allocator) =>
  measure(`trl ${shape} ${precision} ${allocator ? "tcmalloc" : "glibc"}`, () => {
    const flags = [
      "--model",
      MODEL,
      ...shapeFlags(shape),
      "--precision",
      precision,
      "--steps",
      2,
      ...threads,
    ];
    return json("env", `LD_PRELOAD=${allocator ?? ""}`, python, inRepository("tools/trl_step.py"), ...flags);
  });
const fastest = (results) =>
  results.reduce((best, result) => (result.secondsPerStep < best.secondsPerStep ? result : best));
const gigabytes = (result) => `${(result.peakMemoryBytes / 1e9).toFixed(2)} GB`;
const cost = (result) => `${result.secondsPerStep.toFixed(2)} s, ${gigabytes(result)}`;

const { device, hasBf16Dot } = await measure("machine", () => bench("doctor", ...threads));
const precisions = hasBf16Dot ? ["bf16", "fp32"] : ["fp32"];
const each = async (items, work) => {
  const results = [];
  for (const item of items) results.push(await work(item));
  return results;
};
console.log(`${device}, ${values.threads} threads\n`);

const SHAPES = [
  [512, 16, 8],
  [512, 16, 4],
  [128, 128, 8],
];
printTable(
  ["Prompt, completion, group", "TRL", "Ours", "Times as fast", "Ours in fp32", "Ours with sharing off"],
  await each(SHAPES, async (shape) => {
    const trl = await each(precisions, (precision) => trlStep(shape, precision, TCMALLOC));
    const ours = await each(precisions, (precision) => step(shape, "--precision", precision, "--profile"));
    const [theirs, best] = [fastest(trl), fastest(ours)];
    const unshared = await step(shape, "--unshared", "--steps", 2);
    const times = (theirs.secondsPerStep / best.secondsPerStep).toFixed(1);
    return [
      shape.join(", "),
      `${cost(theirs)} (${theirs.precision})`,
      `${cost(best)} (${best.precision})`,
      times,
      cost(ours.at(-1)),
      cost(unshared),
    ];
  }),
);

console.log(
  `TRL at ${SHAPES[0].join(", ")} without tcmalloc: ${cost(await trlStep(SHAPES[0], precisions[0]))}\n`,
);

const SCALES = {
  "512, 16, 4": () => step([512, 16, 4]),
  "512, 16, 16": () => step([512, 16, 16]),
  "512, 16, 8, one turn": () => step([512, 16, 8]),
  "512, 16, 8, two turns": () => step([512, 16, 8], "--turns", 2, "--steps", 2),
  "512, 16, 8, three turns": () => step([512, 16, 8], "--turns", 3, "--steps", 2),
  "4096, 16, 8": () => step([4096, 16, 8], "--steps", 1),
  "4096, 16, 8 within 2 GB": () => step([4096, 16, 8], "--steps", 1, "--max-memory", "2GB"),
  "512, 16, 4 as Qwen2.5-1.5B": () => step([512, 16, 4], "--shape", "qwen2.5-1.5b", "--steps", 1),
  "512, 16, 4 as Qwen2.5-7B": () =>
    step([512, 16, 4], "--shape", "qwen2.5-7b", "--steps", 1, "--max-memory", "21GB"),
};
printTable(
  ["Work", "A step"],
  await each(Object.entries(SCALES), async ([name, work]) => [name, cost(await work())]),
);

mkdirSync(inRepository("build"), { recursive: true });
const llama = await each(["bf16", "f16"], (type) =>
  measure(`node-llama-cpp ${type}`, async () => {
    const gguf = inRepository(`build/${type}.gguf`);
    await run(python, [
      inRepository("tools/llama-cpp/to_gguf.py"),
      "--model",
      MODEL,
      "--type",
      type,
      "--out",
      gguf,
    ]);
    return json(process.execPath, inRepository("tools/llama-cpp/bench.mjs"), "--gguf", gguf, ...threads);
  }),
);
const suite = (name) =>
  each(precisions, (precision) => perf(`${name} ${precision}`, "--suite", name, "--precision", precision));
const inference = await suite("inference");
const torch = await measure("pytorch product", () =>
  json(python, inRepository("tools/torch_product.py"), ...threads),
);
const product = await suite("product");
const compared = (keys, results) =>
  keys.map((key) => [key, ...results.map((result) => result[key].toFixed(0))]);
const ours = precisions.map((precision) => `Ours, ${precision}`);
printTable(
  ["Tokens a second", "node-llama-cpp, bf16", "node-llama-cpp, f16", ...ours],
  compared(["prefill", "decode1", "decode8"], [...llama, ...inference]),
);
printTable(["GFLOP/s", "PyTorch, fp32", ...ours], compared(["forward", "transposed"], [torch, ...product]));

const firstToken = await measure("first token", () =>
  each(Array(7).keys(), async () => {
    const start = performance.now();
    await bench("generate", "--model", MODEL, "--chat", "--max-tokens", 1, "Hello");
    return (performance.now() - start) / 1000;
  }),
);
console.log(
  `Seconds from the command to the first token: ${firstToken.map((seconds) => seconds.toFixed(2)).join(", ")}`,
);
