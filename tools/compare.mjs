// Repeats the whole speed comparison, and prints the tables of docs/performance.md. It needs Linux, Python 3, llama-quantize,
// tcmalloc (libtcmalloc-minimal4 in Debian), 20 GB of memory, an otherwise idle machine and half an hour. It resumes from its
// results file. FOLDER is a checkout of the first release, in which `npm run setup` has run.
//
//   npm run setup && node tools/compare.mjs --release FOLDER [--out FILE] [--python EXECUTABLE] [--threads N] [--rounds N]
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { meanInterval } from "../packages/core/dist/index.js";
import { ggufOf } from "./llama-cpp/gguf.mjs";
import { bench, inRepository, json, printTable, resultsFile, run } from "./measurements.mjs";

const [SMALL, LARGE] = ["135M", "1.7B"].map((size) => `HuggingFaceTB/SmolLM2-${size}-Instruct`);
const FORMATS = ["stored", "int8", "int4"];
const SHAPES = [
  [512, 16, 8],
  [128, 128, 8],
];
const { values } = parseArgs({
  options: {
    release: { type: "string" },
    out: { type: "string", default: "runs/performance.json" },
    python: { type: "string" },
    threads: { type: "string", default: String(availableParallelism()) },
    rounds: { type: "string", default: "5" },
  },
});
if (!values.release) throw new Error("Give --release, a checkout in which `npm run setup` has run.");
const measure = resultsFile(values.out);
const threads = ["--threads", values.threads];

const python = values.python ?? inRepository(".venv/bin/python");
if (!values.python) {
  await run("python3", ["-m", "venv", inRepository(".venv")]);
  await run(python, ["-m", "pip", "install", "-r", inRepository("tools/requirements.txt")]);
}
if (!existsSync(inRepository("tools/llama-cpp/node_modules")))
  await run("npm", ["install"], { cwd: inRepository("tools/llama-cpp") });
// glibc's allocator hands PyTorch's large tensors back to the system each time, which can double TRL's step.
const TCMALLOC = "libtcmalloc_minimal.so.4";
await run("env", [`LD_PRELOAD=${TCMALLOC}`, "grep", "-q", "tcmalloc", "/proc/self/maps"]).catch(() => {
  throw new Error(`${TCMALLOC} is missing. Install it, so that TRL is timed at its best.`);
});

const { device, hasBf16Dot } = await measure("machine", () => bench("doctor", ...threads));
console.log(`${device}, ${values.threads} threads\n`);
const fastest = ["--precision", hasBf16Dot ? "bf16" : "fp32"];

const shapeFlags = ([prompt, completion, group]) => [
  "--prompt-tokens",
  prompt,
  "--completion-tokens",
  completion,
  "--group-size",
  group,
];
const perf = (...flags) => measure(flags.join(" "), () => bench("perf", ...threads, ...flags));
const step = (shape, ...flags) => perf(...shapeFlags(shape), ...flags);
const trlStep = (shape, ...flags) =>
  measure(["trl", shape, ...flags].join(" "), () => {
    const given = [...shapeFlags(shape), ...fastest, ...threads, ...flags];
    return json("env", `LD_PRELOAD=${TCMALLOC}`, python, inRepository("tools/trl_step.py"), ...given);
  });
const cost = (result) =>
  `${result.secondsPerStep.toFixed(2)} s, ${(result.peakMemoryBytes / 1e9).toFixed(2)} GB`;
const times = (theirs, ours) => (theirs.secondsPerStep / ours.secondsPerStep).toFixed(1);
const medianOf = (results) =>
  results.toSorted((a, b) => a.secondsPerStep - b.secondsPerStep)[results.length >> 1];
async function each(items, work) {
  const results = [];
  for (const item of items) results.push(await work(item));
  return results;
}

/** The sides take turns, so that they meet the same noise. TRL runs in the middle. */
async function wholeSteps(shape) {
  const flags = ["perf", ...threads, ...shapeFlags(shape), "--steps", shape[1] > 16 ? 2 : 5];
  const sides = {
    release: () => json(process.execPath, join(values.release, "apps/bench/dist/cli.js"), ...flags, "--json"),
    stored: () => bench(...flags),
    int8: () => bench(...flags, "--weights", "int8"),
  };
  const rounds = [];
  let trl;
  for (let round = 0; round < values.rounds; round++) {
    if (round === values.rounds >> 1) trl = await trlStep(shape, "--steps", 2);
    rounds.push(
      await each(Object.entries(sides), ([side, work]) => measure(`${shape} ${side} ${round}`, work)),
    );
  }
  const ours = Object.keys(sides).map((side, i) => {
    const gains = meanInterval(
      rounds.map((round) => Math.log(round[0].secondsPerStep / round[i].secondsPerStep)),
    );
    const [gain, least, most] = [gains.mean, ...gains.interval].map((logarithm) =>
      Math.exp(logarithm).toFixed(2),
    );
    const middle = medianOf(rounds.map((round) => round[i]));
    return [
      shape.join(", "),
      side,
      cost(middle),
      times(trl, middle),
      i > 0 ? `${gain} (${least} to ${most})` : "",
    ];
  });
  return [[shape.join(", "), "TRL", cost(trl), "", ""], ...ours];
}
printTable(
  ["Prompt, completion, group", "Side", "A step", "Times TRL", "Times the release"],
  (await each(SHAPES, wholeSteps)).flat(),
);

const profiles = await each(SHAPES, (shape) => step(shape, "--weights", "int8", "--steps", 3, "--profile"));
printTable(
  ["Milliseconds of a step in int8", ...SHAPES.map((shape) => shape.join(", "))],
  Object.keys(profiles[0].profile).map((name) => [
    name,
    ...profiles.map(({ profile, secondsPerStep }) => (1000 * secondsPerStep * profile[name]).toFixed(0)),
  ]),
);

printTable(
  ["Shape", "TRL", "Stored", "Times TRL", "int8", "Times TRL"],
  await each(["gemma3-270m", "lfm2-350m"], async (name) => {
    const trl = await trlStep(SHAPES[0], "--shape", name, "--steps", 1);
    const ours = await each(["stored", "int8"], (weights) =>
      step(SHAPES[0], "--shape", name, "--weights", weights, "--steps", 3),
    );
    return [name, cost(trl), ...ours.flatMap((result) => [cost(result), times(trl, result)])];
  }),
);

const SCALES = [
  [[512, 16, 8], "--unshared"],
  [[512, 16, 16]],
  [[512, 16, 8], "--turns", 2],
  [[4096, 16, 8], "--max-memory", "2GB"],
  ...FORMATS.map((weights) => [[512, 16, 8], "--model", LARGE, "--weights", weights]),
  [[512, 16, 8], "--model", LARGE, "--weights", "int8", "--max-memory", "4GB"],
  [[512, 16, 8], "--shape", "qwen2.5-7b", "--weights", "int4", "--max-memory", "8GB"],
];
printTable(
  ["Work", "A step"],
  await each(SCALES, async (work) => [work.join(" "), cost(await step(...work, "--steps", 1))]),
);

const rates = (keys, results) => keys.map((key) => [key, ...results.map((result) => result[key].toFixed(1))]);
for (const [model, ...sizes] of [
  [SMALL, "--steps", 3],
  [LARGE, "--steps", 1, "--completion-tokens", 24],
]) {
  const ours = (weights) => perf("--suite", "inference", "--model", model, "--weights", weights, ...sizes);
  const theirs = (type) =>
    measure(`node-llama-cpp ${basename(model)} ${type}`, async () => {
      const gguf = await ggufOf(model, type, python);
      return json(
        process.execPath,
        inRepository("tools/llama-cpp/bench.mjs"),
        "--gguf",
        gguf,
        ...threads,
        ...sizes,
      );
    });
  const sides = ["stored", "int8", "Q8_0", "int4", "Q4_0"];
  const results = await each(sides, (side) => (FORMATS.includes(side) ? ours(side) : theirs(side)));
  printTable(
    [`${basename(model)}, tokens a second`, ...sides],
    rates(["prefill", "decode1", "decode8"], results),
  );
}

const torch = await measure("pytorch product", () =>
  json(python, inRepository("tools/torch_product.py"), ...threads),
);
const products = await each(
  [["--precision", "fp32"], ...FORMATS.map((weights) => ["--weights", weights, ...fastest])],
  (flags) => perf("--suite", "product", ...flags),
);
printTable(
  ["GFLOP/s", "PyTorch, fp32", "fp32", ...FORMATS],
  rates(["forward", "transposed"], [torch, ...products]),
);
