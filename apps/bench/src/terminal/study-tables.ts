import type { ArmSummary, Verdict } from "../study/summarize-study.js";
import { table, withInterval } from "./tables.js";

/** For each model, its arms and then its verdicts. */
export function studyTables(
  { arms, claims }: { arms: ArmSummary[]; claims: Verdict[] },
  metric: string,
): string {
  const types = [...new Set(arms.flatMap(({ byType }) => Object.keys(byType)))];
  const named = (name: string, variation: string): string => [name, variation].filter(Boolean).join("\n  ");
  const sections = [...new Set(arms.map(({ model }) => model))].flatMap((model) => {
    const scores = arms
      .filter((arm) => arm.model === model)
      .map(({ arm, variation, seeds, mean, interval, byType, trainingSeconds }) => [
        named(arm, variation),
        seeds.length,
        withInterval(mean, interval),
        ...types.map((type) => byType[type]?.toFixed(3) ?? ""),
        Math.round(trainingSeconds),
      ]);
    const verdicts = claims
      .filter((claim) => claim.model === model)
      .map(({ text, variation, seeds, mean, interval, verdict }) => [
        named(text, variation),
        seeds.length,
        withInterval(mean, interval),
        verdict,
      ]);
    return [
      model,
      table(scores, ["arm", "seeds", `${metric} (95% interval)`, ...types, "seconds"]),
      ...(verdicts.length > 0
        ? [table(verdicts, ["claim", "seeds", `paired change in ${metric}`, "verdict"])]
        : []),
    ];
  });
  if (claims.some(({ seeds }) => seeds.length === 1)) {
    sections.push("With one seed, an interval covers the choice of questions, and not the luck of training.");
  }
  return sections.map((section) => `${section}\n`).join("");
}
