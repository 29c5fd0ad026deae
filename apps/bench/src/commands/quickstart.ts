import { evaluateAgent, findAgent, newFolderName, optionGroups, trainAgent } from "@proj/agents";
import { pick } from "@proj/core";
import { leaveReport } from "../report/write-report.js";
import { comparisonTables } from "../terminal/evaluation-tables.js";
import { scorerLine } from "../terminal/tables.js";
import type { Invocation, Report } from "./command.js";
import { stopped } from "./train.js";

const agent = findAgent("memory-qa");
/** The options that the evaluation is given too. It reads the rest from the stored run. */
const SHARED = [
  "limit",
  "seed",
  "weights",
  "precision",
  "maxMemory",
  "backend",
  "device",
  "threads",
  "cluster",
];

/** With no warm start, all that the model gains is RL's. */
const defaults = { preset: "plain", steps: 24, evalEvery: 12 };
export const options = optionGroups("train", { ...agent, defaults: { ...agent.defaults, ...defaults } });

export async function run({ given, call, terminal }: Invocation): Promise<Report> {
  // About as many steps as each model takes to learn the sample.
  const own = { ...defaults, ...(given.model === "tiny" && { steps: 72 }), out: newFolderName("quickstart") };
  const { out, saved, aborted, step } = await trainAgent({ ...own, ...given, ...call, agent });
  if (aborted) return { json: { out, aborted }, ...stopped(agent.name, out, step) };
  const evaluation = await evaluateAgent({
    ...pick(given, SHARED),
    ...call,
    run: out,
    split: "test",
    compare: true,
  });
  const report = await leaveReport(terminal, out);

  const {
    before,
    change,
    answers: [example],
  } = evaluation;
  const asked = [example?.conversation, example?.question].map((word) => JSON.stringify(word));
  const after = pick(evaluation, ["count", "scorer", "metrics", "intervals", "byType"]);
  return {
    json: { out, saved, report, before, after, change },
    text: [
      "On questions about conversations that training never saw:",
      ...comparisonTables(evaluation),
      scorerLine(evaluation),
      `${example?.question}\n  before: ${example?.before}\n  after:  ${example?.answer}`,
      ...(report ? [`Open ${report} for the answers, the curves and the episodes.`] : []),
      `The weights are in ${saved}.`,
      "What to try next, each after `npm run bench --` or `proj-bench`:",
      `  ask memory-qa --run ${out} --conversation ${asked.join(" ")}`,
      `  serve --run ${out}   # for any OpenAI client`,
      "  train docs --corpus FOLDER --out runs/docs   # an assistant from your documents",
      "  train agent --data agent.mjs   # the agent that you have: see docs/your-agent.md",
    ].join("\n"),
  };
}
