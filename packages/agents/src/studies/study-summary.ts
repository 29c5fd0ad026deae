import { readVersionedJson } from "@proj/core";
import { z } from "zod";

export const SUMMARY_VERSION = 1;

const [text, number] = [z.string(), z.number()];
/** JSON has null for an infinite end. */
const interval = z.tuple([number.nullable(), number.nullable()]);
const estimate = z.object({ mean: number, interval });
const scoped = estimate.extend({ model: text, variation: text, seeds: z.array(number) });

const schema = z.object({
  study: text,
  metric: text,
  scorer: text.optional(),
  questions: number,
  runs: number,
  finished: number,
  arms: z.array(
    scoped.extend({
      arm: text,
      bySeed: z.array(number),
      metrics: z.record(text, number).default({}),
      others: z
        .record(
          text,
          estimate.extend({
            bySeed: z.array(number),
            byType: z.record(text, estimate),
            bySet: z.record(text, estimate),
          }),
        )
        .default({}),
      warnings: z.array(z.array(text)).default([]),
      byType: z.record(text, number),
      intervalsByType: z.record(text, interval).default({}),
      bySet: z.record(text, estimate).default({}),
      curves: z.record(text, z.array(number.nullable())),
    }),
  ),
  claims: z.array(
    scoped.extend({
      text,
      better: text,
      than: text,
      on: text.optional(),
      metric: text.optional(),
      detectable: number.nullable(),
      verdict: z.enum(["shown", "not shown", "contradicted"]),
    }),
  ),
});

/** What a report uses of `study.json`. */
export type StudySummary = z.infer<typeof schema>;

export function readStudySummary(path: string): Promise<StudySummary> {
  const remedy = "Move it away, and repeat the command of the study, which writes it again.";
  return readVersionedJson(path, { schema, newest: SUMMARY_VERSION, remedy });
}
