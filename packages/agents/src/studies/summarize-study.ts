import {
  changeInterval,
  crossedInterval,
  type Estimate,
  groupBy,
  isShare,
  mean,
  shareInterval,
} from "@proj/core";
import { summarizeScores } from "@proj/datasets";
import type { Claim } from "../definition/study.js";
import type { AgentStudy } from "./agent-study.js";
import type { FinishedCell } from "./run-cells.js";

interface MetricSummary extends Estimate {
  bySeed: number[];
  byType: Record<string, Estimate>;
  bySet: Record<string, Estimate>;
}

export interface ArmSummary extends Estimate {
  model: string;
  arm: string;
  variation: string;
  seeds: number[];
  /** The headline score of each seed. */
  bySeed: number[];
  metrics: Record<string, number>;
  /** The metrics besides the headline. A metric is left out unless every seed has it for the same questions. */
  others: Record<string, MetricSummary>;
  /** The headline score for each type of question, and for each benchmark if there are several. */
  byType: Record<string, number>;
  intervalsByType: Record<string, Estimate["interval"]>;
  bySet: Record<string, Estimate>;
  /** For closed questions, the chance and majority rates of each type. */
  baselines?: Record<string, Record<string, number>>;
  /** Means over the seeds. */
  trainingSeconds: number;
  curves: Record<string, (number | null)[]>;
  /** For each seed. */
  warnings: string[][];
}

export interface Verdict extends Claim, Estimate {
  model: string;
  variation: string;
  seeds: number[];
  /** The questions that it rests on. */
  questions: number;
  /** The true difference that a study like this one would show four times in five. */
  detectable: number;
  verdict: "shown" | "not shown" | "contradicted";
}

function meanCurve(curves: (number | null)[][]): (number | null)[] {
  return (curves[0] ?? []).map((_, step) => {
    const values = curves.flatMap((curve) => curve[step] ?? []);
    return values.length > 0 ? mean(values) : null;
  });
}

/** A test at 5% has 80% power at 1.96 + 0.84 standard errors, and an interval's margin is 1.96 of them. */
const DETECTABLE_MARGINS = 2.8 / 1.96;

function scoresOf({ rows }: FinishedCell, metric: string, on?: string): number[] {
  return rows
    .filter(({ set, type }) => on === undefined || on === set || on === type)
    .flatMap(({ scores }) => scores[metric] ?? []);
}

function summarizeMetric(cells: FinishedCell[], metric: string): MetricSummary {
  const table = cells.map((cell) => scoresOf(cell, metric));
  const estimate = (on?: string): Estimate => {
    const part = cells.map((cell) => scoresOf(cell, metric, on));
    // One question is no sample of questions, and its interval has no ends.
    return table.every(isShare) && (part[0]?.length ?? 0) > 1 ? shareInterval(part) : crossedInterval(part);
  };
  const estimates = (names: Iterable<string>) =>
    Object.fromEntries(Array.from(names, (name) => [name, estimate(name)]));
  const rows = (cells[0]?.rows ?? []).filter(({ scores }) => metric in scores);
  const sets = new Set(rows.flatMap(({ set }) => set ?? []));
  return {
    ...estimate(),
    bySeed: table.map(mean),
    byType: estimates([...new Set(rows.map(({ type }) => type))].sort()),
    bySet: estimates(sets.size > 1 ? sets : []),
  };
}

function summarizeArm(cells: FinishedCell[], { definition: { headline }, curves }: AgentStudy): ArmSummary {
  const { model, arm, variation } = cells[0] as FinishedCell;
  const { metrics, byType } = summarizeScores(cells.flatMap(({ rows }) => rows));
  const main = summarizeMetric(cells, headline);
  const having = ({ rows }: FinishedCell, metric: string): string =>
    rows.map(({ scores }) => metric in scores).join();
  const others = Object.keys(metrics).filter(
    (metric) => metric !== headline && new Set(cells.map((cell) => having(cell, metric))).size === 1,
  );
  const ofTypes = (metric: string): Record<string, number> =>
    Object.fromEntries(
      Object.entries(byType).map(([type, scores]) => [type, scores.metrics[metric] as number]),
    );
  return {
    model,
    arm,
    variation,
    seeds: cells.map(({ seed }) => seed),
    ...main,
    metrics,
    others: Object.fromEntries(others.map((metric) => [metric, summarizeMetric(cells, metric)])),
    byType: ofTypes(headline),
    intervalsByType: Object.fromEntries(
      Object.entries(main.byType).map(([type, { interval }]) => [type, interval]),
    ),
    ...("chance" in metrics && { baselines: { chance: ofTypes("chance"), majority: ofTypes("majority") } }),
    trainingSeconds: mean(cells.map(({ trainingSeconds }) => trainingSeconds)),
    curves: Object.fromEntries(
      curves.map((name) => [name, meanCurve(cells.map((cell) => cell.curves[name] ?? []))]),
    ),
    warnings: cells.map(({ warnings }) => warnings),
  };
}

/** Pairs the two arms' cells by seed, and their scores by question. */
function judge(
  claim: Claim,
  better: FinishedCell[],
  than: FinishedCell[],
  metric: string,
): Verdict | undefined {
  const pairs = better.flatMap((cell) =>
    than.filter(({ seed }) => seed === cell.seed).map((other) => ({ cell, other })),
  );
  const [first] = pairs;
  const questions = first ? scoresOf(first.cell, metric, claim.on).length : 0;
  if (!first || questions === 0) return undefined;
  const estimate = changeInterval(
    pairs.map(({ other }) => scoresOf(other, metric, claim.on)),
    pairs.map(({ cell }) => scoresOf(cell, metric, claim.on)),
  );
  const [low, high] = estimate.interval;
  return {
    ...claim,
    model: first.cell.model,
    variation: first.cell.variation || first.other.variation,
    seeds: pairs.map(({ cell }) => cell.seed),
    ...estimate,
    questions,
    detectable: (DETECTABLE_MARGINS * (high - low)) / 2,
    verdict: low > 0 ? "shown" : high < 0 ? "contradicted" : "not shown",
  };
}

/** Whether one variation holds all of the other: an arm drops the settings that cannot affect it. */
function comparable(a: FinishedCell, b: FinishedCell): boolean {
  const within = (part: string, whole: string) =>
    part === "" || part.split(",").every((set) => whole.split(",").includes(set));
  return a.model === b.model && (within(a.variation, b.variation) || within(b.variation, a.variation));
}

export function summarizeStudy(
  study: AgentStudy,
  cells: FinishedCell[],
): { arms: ArmSummary[]; claims: Verdict[] } {
  const byArm = groupBy(cells, ({ model, arm, variation }) => JSON.stringify([model, arm, variation]));
  const groups = [...byArm.values()] as [FinishedCell, ...FinishedCell[]][];
  const ofArm = (name: string) => groups.filter(([{ arm }]) => arm === name);
  return {
    arms: groups.map((group) => summarizeArm(group, study)),
    claims: study.claims.flatMap((claim) =>
      ofArm(claim.better).flatMap((better) =>
        ofArm(claim.than)
          .filter((than) => comparable(better[0], than[0]))
          .flatMap((than) => judge(claim, better, than, claim.metric ?? study.definition.headline) ?? []),
      ),
    ),
  };
}
