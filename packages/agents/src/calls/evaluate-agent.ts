import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type Estimate, explainWriteFailure, hashOf, InputError, type OptionValues, omit } from "@proj/core";
import { type QaQuestion, type Question, type ScoreSummary, summarizeScores } from "@proj/datasets";
import type { Context } from "../context/context.js";
import type { Given } from "../context/values.js";
import { type OpenAgent, withOpenAgent } from "../definition/open-agent.js";
import { shapeOf } from "../definition/resolve-options.js";
import { BUDGETS, type SharedOptions } from "../definition/shared-options.js";
import type { Task } from "../definition/tasks.js";
import { summarizeSets } from "../evaluation/benchmark-sets.js";
import { type PairedChange, pairedChanges } from "../evaluation/compare.js";
import { heldOutTasks } from "../evaluation/held-out.js";
import { type Judged, type judgeOptions, withJudge } from "../evaluation/judge.js";
import { type Played, type Player, playHere } from "../evaluation/play-tasks.js";
import { requireOwnPredictions, writePredictions } from "../evaluation/predictions.js";
import { recordEvaluation } from "../runs/evaluation-record.js";
import { keptStep } from "../runs/kept-step.js";
import { baseModelOf, newFolderName, storable } from "../runs/stored-run.js";
import { type ClusterCallOptions, withClusterContext } from "./call-context.js";
import { configureTrained, describeOtherCorpus, type TrainedAgent } from "./configure-agent.js";
import type { AgentChoice } from "./find-agent.js";
import type { LoadAgentOptions } from "./load-agent.js";
import { type evaluateCallOptions, hasOwnJudge } from "./option-groups.js";

type Own = OptionValues<typeof evaluateCallOptions & typeof judgeOptions>;

export type EvaluateAgentOptions<Choice extends AgentChoice = AgentChoice> = ClusterCallOptions &
  LoadAgentOptions<Choice> &
  Own &
  Given<Pick<SharedOptions, "limit" | "seed">>;

interface Comparison {
  /** The untrained model's scores. */
  before: ScoreSummary;
  /** The paired difference in the agent's headline score. */
  change: Estimate;
  /** The same for each score that the agent compares, and then for each type of question. */
  changes: Record<string, Estimate>;
  changesByType: Record<string, Record<string, PairedChange>>;
}

export interface Evaluation extends ScoreSummary, Pick<Judged, "judge">, Partial<Comparison> {
  split: string;
  /** The questions that were not scored, since training saw them. */
  leftOut: number;
  /** The file of predictions, and for LongMemEval the one that its own script reads. */
  predictions: string;
  hypotheses?: string;
  /** Where each type is a benchmark of its own, the means over those. */
  mean?: Record<string, number>;
  multiHopMean?: Record<string, number>;
  /** Each question's answer, and with `compare` the untrained model's. */
  answers: { question: string; conversation?: string; answer: string; before?: string }[];
}

const answersOf = ({ episodes }: Played): string[] => episodes.map(({ answer }) => answer);

async function playerOf({ cluster }: Context): Promise<Player> {
  return cluster ? (await import("../cluster/eval-jobs.js")).playOnCluster : playHere;
}

/** A retriever that was trained is part of the workload, which must then be opened again without it. */
async function playUntrained(
  { run, given }: TrainedAgent,
  agent: OpenAgent,
  tasks: Task[],
  context: Context,
): Promise<Played> {
  const model = run && given.model === undefined ? baseModelOf(run) : agent.options.model;
  const options = { ...agent.options, model, adapter: undefined, queryAdapter: undefined };
  const player = await playerOf(context);
  const play = (untrained: OpenAgent) => player(untrained, tasks, context, "Evaluating the untrained model");
  if (agent.options.queryAdapter === undefined) return play({ ...agent, options });
  return withOpenAgent({ definition: agent.definition, options }, { ...context, purpose: "evaluate" }, play);
}

function compare({ definition }: OpenAgent, before: Played, after: Judged): Comparison {
  const { headline, compared = [] } = definition;
  const others = compared === "all" ? after.rows.flatMap(({ scores }) => Object.keys(scores)) : compared;
  const byType = [...new Set([headline, ...others])].map(
    (metric) => [metric, pairedChanges(before.rows, after.rows, metric)] as const,
  );
  const having = byType.filter(([, { all }]) => all !== undefined);
  const changes = Object.fromEntries(
    having.map(([metric, { all }]) => [metric, omit(all as Estimate, ["count"]) as Estimate]),
  );
  return {
    before: summarizeScores(before.rows),
    change: changes[headline] as Estimate,
    changes,
    changesByType: Object.fromEntries(having),
  };
}

/** Moves aside an earlier evaluation of another step, data or sample. */
async function makeRoom(
  path: string,
  { run }: TrainedAgent,
  agent: OpenAgent,
  split: string,
  tasks: Task[],
): Promise<void> {
  const { data, limit, seed } = agent.options;
  const step = run && (await keptStep(run.folder));
  const identity = hashOf([step, tasks, storable(shapeOf(agent.definition), omit(agent.options, BUDGETS))]);
  await recordEvaluation(path.replace(/\.jsonl$/, ""), {
    split,
    step,
    data,
    headline: agent.definition.headline,
    questions: tasks.length,
    limit,
    seed,
    identity,
  });
}

async function evaluateOpen(trained: TrainedAgent, agent: OpenAgent, context: Context): Promise<Evaluation> {
  const own = trained.given as Own;
  const change = describeOtherCorpus(trained, agent);
  if (change) throw new InputError(change);
  const { split, tasks, leftOut } = await heldOutTasks(agent, own.split, context);
  const {
    predictions = join(own.out ?? trained.run?.folder ?? newFolderName("eval"), `predictions-${split}.jsonl`),
  } = own;
  await requireOwnPredictions(predictions);
  await mkdir(dirname(predictions), { recursive: true }).catch((error) =>
    explainWriteFailure(predictions, error),
  );

  const judgeWith = hasOwnJudge(agent.definition) ? {} : { ...own, timeout: agent.options.timeout };
  const { answers, hypotheses, ...after } = await withJudge(judgeWith, context, async (judging) => {
    const played = await (await playerOf(context))(agent, tasks, context, "Evaluating");
    const answers = answersOf(played);
    if (own.predictions === undefined) await makeRoom(predictions, trained, agent, split, tasks);
    // Before the judge, whose failure must not cost the predictions.
    const hypotheses = await writePredictions(predictions, tasks, answers, played.rows);
    const steps = played.episodes.map(({ turns }) =>
      turns.map(({ action, observation = "" }) => action + observation).join(""),
    );
    const judged = await judging(
      played.rows,
      tasks as (Question | QaQuestion)[],
      own.judgeScale === "reasoning" ? steps : answers,
    );
    if (judged.judge) await writePredictions(predictions, tasks, answers, judged.rows);
    return { answers, hypotheses, ...judged };
  });

  const before = own.compare ? await playUntrained(trained, agent, tasks, context) : undefined;
  if (before && own.predictions === undefined)
    await writePredictions(
      predictions.replace(/\.jsonl$/, "-untrained.jsonl"),
      tasks,
      answersOf(before),
      before.rows,
    );
  const summary = summarizeScores(after.rows);
  return {
    ...summary,
    ...(agent.data.typesAreSets && summarizeSets(summary)),
    split,
    leftOut,
    predictions,
    hypotheses,
    judge: after.judge,
    ...(before && compare(agent, before, after)),
    answers: tasks.map(({ question, ...task }, i) => ({
      question,
      ...("conversationId" in task && { conversation: String(task.conversationId) }),
      answer: answers[i] as string,
      before: before?.episodes[i]?.answer,
    })),
  };
}

/** Scores a run or a model on questions that its training never saw, and writes the predictions. */
export function evaluateAgent<Choice extends AgentChoice>(
  call: EvaluateAgentOptions<Choice>,
): Promise<Evaluation> {
  return withClusterContext(call, async (context, raw) => {
    const trained = await configureTrained("evaluate", call.agent, raw);
    const { run, given, configured } = trained;
    if (given.compare && (run ?? given.adapter ?? given.queryAdapter) === undefined)
      throw new InputError("`compare` needs a trained model to compare. Add `run` or `adapter`.");
    return withOpenAgent(configured, { ...context, purpose: "evaluate" }, (agent) =>
      evaluateOpen(trained, agent, context),
    );
  });
}
