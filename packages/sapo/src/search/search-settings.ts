import { parseOptions } from "@proj/grpo";
import { z } from "zod";

const schema = z.strictObject({
  /** The baselines search once for the question before the policy speaks ("rag"), or never ("closed-book"). */
  mode: z.enum(["agent", "rag", "closed-book"]).default("agent"),
  /** Asks for a thought before each move, as Search-R1 does. A very small model does better without. */
  think: z.boolean().default(false),
  /** Passages for each search. */
  topK: z.int().min(1).default(3),
  /** Searches and invalid moves, after which the policy has one more turn in which to answer. */
  maxSearches: z.int().min(0).default(4),
  /** For each search's passages. */
  observationTokens: z.int().min(1).default(500),
  /** "format" is Search-R1's exact match with partial credit for form. */
  reward: z.enum(["f1", "em", "format"]).default("f1"),
  /** The share of the scripted teacher's first queries that are not the question word for word. */
  queryVariety: z.number().min(0).max(1).default(0.2),
});

export type SearchSettings = z.output<typeof schema>;

export function parseSearchSettings(options: Partial<SearchSettings>): SearchSettings {
  return parseOptions(schema, options);
}
