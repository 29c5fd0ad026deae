// Asks the docs agent this folder's questions on a manual, one at a time, and prints its scores and its time for an answer.
// The questions are model-written and model-labelled, on the docs folders of fastify 5.12.10 and pino 10.4.0.
//
//   node tools/manuals/score.mjs fastify --run RUN [--top-k 1] [--answers FILE]
//   node tools/manuals/score.mjs fastify --index RUN/index [--model NAME] [--weights stored]    # untrained
//
// --every N asks only each Nth question, which is enough for the time.
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { loadAgent } from "../../packages/agents/dist/index.js";
import { shareInterval } from "../../packages/core/dist/index.js";
import { holdsAnswer } from "../../packages/datasets/dist/index.js";
import { inRepository, printTable, readRows, timed } from "../measurements.mjs";

const text = { type: "string" };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    run: text,
    index: text,
    model: text,
    weights: text,
    threads: text,
    "top-k": text,
    answers: text,
    every: { ...text, default: "1" },
  },
});
const { answers: answersFile, every, threads, "top-k": topK, ...options } = values;
const agent = await loadAgent({
  agent: "docs",
  ...options,
  ...(threads && { threads: Number(threads) }),
  ...(topK && { topK: Number(topK) }),
});

const letters = (heading) => heading.toLowerCase().replace(/\]\(.*?\)|[^a-z0-9]/g, "");
const isListed = (listed, { file, heading }) =>
  listed.some((one) => one.file === file && letters(one.heading) === letters(heading.split(" > ").at(-1)));

const questions = readRows(inRepository(`tools/manuals/${positionals[0]}.jsonl`));
const rows = [];
for (const { question, answer: keys, sources: listed, type } of questions.filter((_, i) => i % every === 0)) {
  const [{ answer, sources, prompt }, ms] = await timed(() => agent.ask({ question }));
  const rightSource = sources.some((source) => isListed(listed, source));
  const right = rightSource && holdsAnswer(keys, answer);
  const shown = prompt.split(/Doc \d+\(Title: |<\/information>/).slice(1, -1);
  rows.push({
    type,
    question,
    answer,
    source: sources[0]?.id,
    right,
    rightSource,
    declined: sources.length === 0,
    inFirst: holdsAnswer([keys].flat(), shown[0] ?? ""),
    inShown: holdsAnswer([keys].flat(), shown.join("\n")),
    ms,
  });
}
await agent.close();
if (answersFile) writeFileSync(answersFile, rows.map((row) => `${JSON.stringify(row)}\n`).join(""));

function share(type, name) {
  const { mean, interval } = shareInterval([
    rows.filter((row) => row.type === type).map((row) => Number(row[name])),
  ]);
  return `${mean.toFixed(2)} (${interval.map((end) => end.toFixed(2)).join(" to ")})`;
}
const times = rows.map(({ ms }) => ms).sort((a, b) => a - b);
printTable(
  [
    "Right, with a right source",
    "A right source",
    "Wrongly declined",
    "Unanswerable, declined",
    "Median seconds",
  ],
  [
    [
      ...["right", "rightSource", "declined"].map((name) => share("answerable", name)),
      share("unanswerable", "declined"),
      (times[times.length >> 1] / 1000).toFixed(1),
    ],
  ],
);
console.log(
  `The answer's key stood in the first sentence shown for ${share("answerable", "inFirst")}, and in any for ${share("answerable", "inShown")}.`,
);
