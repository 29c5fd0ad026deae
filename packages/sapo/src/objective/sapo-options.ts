import { parseOptions } from "@proj/grpo";
import { z } from "zod";

const schema = z.strictObject({
  /** The paper's value is not known, so the default is this project's choice. */
  weight: z.number().min(0).default(0.1),
  /** A token is active where its ratio is under this. */
  threshold: z.number().positive().default(1),
  /** Tests A > 0 and ratio < threshold, as the paper's formula does. Its code listing has ≥ and ≤. */
  strict: z.boolean().default(true),
  /** Which of the two tests apply. All but "both" are ablations. */
  condition: z.enum(["both", "ratio", "advantage", "none"]).default("both"),
});

export type SapoOptions = z.input<typeof schema>;

export interface SapoRule extends z.output<typeof schema> {
  /** Whether an episode with this advantage is in the term, and so in its denominator. */
  selects(advantage: number): boolean;
  /** The log-ratio that an active token is under, or in the non-strict mode at most. */
  logThreshold: number;
}

export function sapoRule(options: SapoOptions): SapoRule {
  const settings = parseOptions(schema, options);
  const { strict, condition, threshold } = settings;
  const testsAdvantage = condition === "both" || condition === "advantage";
  const testsRatio = condition === "both" || condition === "ratio";
  return {
    ...settings,
    selects: (advantage) => !testsAdvantage || advantage > 0 || (!strict && advantage === 0),
    logThreshold: testsRatio ? Math.log(threshold) : Infinity,
  };
}
