// One run of the second-query task. It prints JSON: each validation question's recall at the end, and the run's curves.
// Without --adapter it makes the warm start, whose lessons show only the form, with a name picked at random.
//
//   node tools/second-query/run.mjs --data open-qa --out WARM
//   node tools/second-query/run.mjs --data open-qa --adapter WARM/adapter --steps 270 --out RUN
import { parseArgs } from "node:util";
import { mean, meanInterval, randomStream, shuffled } from "../../packages/core/dist/index.js";
import { demonstration, evaluate, grpoObjective, train } from "../../packages/grpo/dist/index.js";
import { loadPolicy } from "../../packages/models/dist/index.js";
import { driftMonitor, sapoTerm } from "../../packages/sapo/dist/index.js";
import { useBackend } from "../../packages/tensor/dist/index.js";
import { STOP, secondQueryTask } from "./task.mjs";

const MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";
const LESSONS = 96;
const MAX_TOKENS = 10;
const text = (fallback) => ({ type: "string", default: fallback });
const { values } = parseArgs({
  options: {
    data: text(),
    out: text(),
    adapter: text(),
    seed: text("0"),
    steps: text("70"),
    updates: text("1"),
    groups: text("4"),
    rate: text("2e-4"),
    "sapo-weight": text("0"),
  },
});
const { data, out, adapter } = values;
const [seed, weight] = [values.seed, values["sapo-weight"]].map(Number);

await useBackend({ threads: 1 });
const policy = await loadPolicy({
  model: MODEL,
  adapter,
  seed,
  weights: "int8",
  precision: "fastest",
  maxMemory: 5e9,
});
const { tokenizer } = policy;
const { train: tasks, validation, environment, recall } = await secondQueryTask(data, tokenizer);

function lessons() {
  const random = randomStream(seed, "lessons");
  return shuffled(tasks, random)
    .slice(0, LESSONS)
    .map(({ prompt, names }) => {
      const turns = [{ action: ` ${shuffled(names, random)[0]}\n` }];
      return demonstration({ tokenizer, prompt, turns, stop: STOP });
    });
}

const rows = [];
await train({
  policy,
  tasks,
  environment,
  demonstrations: adapter ? [] : lessons(),
  objective: [grpoObjective(), ...(weight > 0 ? [sapoTerm({ weight })] : []), driftMonitor()],
  steps: adapter ? Number(values.steps) : 0,
  groupsPerStep: Number(values.groups),
  groupSize: 16,
  updatesPerStep: Number(values.updates),
  learningRate: Number(values.rate),
  maxTokens: MAX_TOKENS,
  seed,
  out,
  onProgress: (event) => event.type === "step" && rows.push(event.metrics),
});

const episodes = await evaluate({ policy, tasks: validation, environment, maxTokens: MAX_TOKENS });
const topFour = await Promise.all(validation.map((task) => recall(task, task.question)));
const curves = ["reward", "entropy", "driftShare", "noSignalShare", "seconds"];
console.log(
  JSON.stringify({
    recall: episodes.map(({ reward }) => reward),
    topFour: mean(topFour),
    overTopFour: meanInterval(episodes.map(({ reward }, i) => reward - topFour[i])),
    topTwo: mean(await Promise.all(validation.map((task) => recall(task, "")))),
    ...Object.fromEntries(curves.map((name) => [name, rows.map((row) => row[name] ?? null)])),
  }),
);
