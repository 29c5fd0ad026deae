import type { ScoreSummary } from "@proj/datasets";
import { table } from "./tables.js";

/** The papers' seven benchmarks, in their order, by how a file's or a hub repository's name begins. */
const SETS = [
  { title: "NQ", name: /^nq/, multiHop: false },
  { title: "TriviaQA", name: /^trivia/, multiHop: false },
  { title: "PopQA", name: /^pop/, multiHop: false },
  { title: "HotpotQA", name: /^hotpot/, multiHop: true },
  { title: "2Wiki", name: /^2wiki/, multiHop: true },
  { title: "MuSiQue", name: /^musique/, multiHop: true },
  { title: "Bamboogle", name: /^bamboogle/, multiHop: true },
];

const placeOf = (type: string): number => SETS.findIndex(({ name }) => name.test(type.replace(/^.*\//, "")));

export function isMultiHopSet(type: string): boolean {
  return SETS[placeOf(type)]?.multiHop ?? false;
}

/** As in the papers, each set counts alike. A metric that some set lacks has no mean. */
function meanOfSets({ byType, metrics }: ScoreSummary, types: string[]): Record<string, number> {
  const means = Object.keys(metrics).map((metric) => {
    const total = types.reduce((sum, type) => sum + (byType[type]?.metrics[metric] ?? Number.NaN), 0);
    return [metric, total / types.length] as const;
  });
  return Object.fromEntries(means.filter(([, mean]) => !Number.isNaN(mean)));
}

export function summarizeSets(
  summary: ScoreSummary,
): Record<"multiHopMean" | "mean", Record<string, number>> {
  const types = Object.keys(summary.byType);
  const multiHop = types.filter(isMultiHopSet);
  return { multiHopMean: meanOfSets(summary, multiHop), mean: meanOfSets(summary, types) };
}

/** The papers' table: a column for each set, the multi-hop mean and the mean. */
export function setsTable(summary: ScoreSummary): string {
  const rank = (type: string): number => (placeOf(type) < 0 ? SETS.length : placeOf(type));
  const sets = Object.entries(summary.byType).sort(([a], [b]) => rank(a) - rank(b));
  const { multiHopMean, mean } = summarizeSets(summary);
  const cell = (value?: number): string => value?.toFixed(3) ?? "";
  const rows = Object.keys(summary.metrics).flatMap((metric) => {
    const means = [
      metric,
      ...sets.map(([, { metrics }]) => cell(metrics[metric])),
      cell(multiHopMean[metric]),
      cell(mean[metric]),
    ];
    const ends = sets.map(
      ([, { intervals }]) => intervals[metric]?.map((end) => end.toFixed(2)).join("-") ?? "",
    );
    return metric === "em" ? [means, ["95% interval", ...ends, "", ""]] : [means];
  });
  return table(
    [["questions", ...sets.map(([, { count }]) => count), "", ""], ...rows],
    ["", ...sets.map(([type]) => SETS[placeOf(type)]?.title ?? type), "multi-hop", "mean"],
  );
}
