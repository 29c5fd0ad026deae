import type { StudySummary } from "@proj/agents";
import { groupBy } from "@proj/core";
import { PAPERS } from "./paper-figures.js";
import type { ArmScore, StudyClaim, StudyTables } from "./report-data.js";

/** What tells an arm or a claim from others of its name: the model, if there are several, and the variation. */
function scopeOf(
  { arms }: StudySummary,
  { model, variation }: { model: string; variation: string },
): string[] {
  return [arms.some((arm) => arm.model !== model) ? model : "", variation.replaceAll(",", ", ")].filter(
    Boolean,
  );
}

export function armName(summary: StudySummary, arm: StudySummary["arms"][number]): string {
  return [arm.arm, ...scopeOf(summary, arm)].join(" · ");
}

/** A summary of an earlier release has only the means of the metrics besides its headline. */
function scoresOf(
  headline: string,
  { mean, interval, bySeed, bySet, metrics, others }: StudySummary["arms"][number],
): Record<string, ArmScore> {
  const rest = Object.entries(metrics).filter(([name]) => name !== headline);
  return Object.fromEntries([
    [headline, { mean, interval, bySeed, bySet }],
    ...rest.map(([name, mean]) => [name, others[name] ?? { mean, bySeed: [], bySet: {} }]),
  ]);
}

function warningsOf(summary: StudySummary): StudyTables["warnings"] {
  const all = summary.arms.flatMap((arm) =>
    arm.warnings.flatMap((texts, i) =>
      texts.map((text) => ({ text, run: `${armName(summary, arm)}, seed ${arm.seeds[i]}` })),
    ),
  );
  return Array.from(
    groupBy(all, ({ text }) => text),
    ([text, same]) => ({ text, runs: [...new Set(same.map(({ run }) => run))] }),
  );
}

/** A study's arms and verdicts, each with the paper's figure where it has one. */
export function tabulateStudy(summary: StudySummary): StudyTables {
  const { study, metric, scorer, questions, runs, finished } = summary;
  const paper = PAPERS[study];
  const columns = paper?.columns ?? [];

  function tabulateClaim(claim: StudySummary["claims"][number]): StudyClaim {
    const { text, better, than, on, mean, interval, seeds, detectable, verdict } = claim;
    const column = columns.find((known) => known.on === on && known.metric === claim.metric);
    const [high, low] = [column?.arms[better], column?.arms[than]];
    const about = [`${better} − ${than}`, claim.metric ?? metric, on ?? [], scopeOf(summary, claim)];
    const compared = summary.arms.filter(
      ({ arm, model, variation }) =>
        [better, than].includes(arm) &&
        model === claim.model &&
        variation.split(",").every((set) => set === "" || claim.variation.split(",").includes(set)),
    );
    return {
      arms: compared.map((arm) => armName(summary, arm)),
      text,
      detail: about.flat().join(" · "),
      mean,
      interval,
      seeds: seeds.length,
      detectable,
      verdict,
      paper: high === undefined || low === undefined ? undefined : high - low,
    };
  }

  return {
    metric,
    scorer,
    questions,
    runs,
    finished,
    arms: summary.arms.map((arm) => ({
      name: armName(summary, arm),
      seeds: arm.seeds.length,
      scores: scoresOf(metric, arm),
      paper: columns.map(({ arms }) => arms[arm.arm] ?? null),
    })),
    warnings: warningsOf(summary),
    claims: summary.claims.map(tabulateClaim),
    paper: paper && { ...paper, columns: columns.map(({ name }) => name) },
  };
}
