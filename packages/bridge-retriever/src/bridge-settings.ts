import { parseOptions } from "@proj/grpo";
import { InputError } from "@proj/tensor";
import { z } from "zod";

/** Who learns in a step. The retriever alone makes no rollouts: the question is the query. */
type Phase = "retriever" | "policy" | "both";

interface Arm {
  /** With two, the second begins after `switchAfter` steps. */
  phases: [Phase] | [Phase, Phase];
  /** The one signal that the retriever gets, if not both. */
  only?: "advantage" | "likelihood";
  /** How much of the bilevel gradient's bracket the policy gets, if any. */
  bracket?: "whole" | "first half";
}

export const ARMS = {
  bridge: { phases: ["both"] },
  "retriever-only": { phases: ["retriever"] },
  "retriever-then-rl": { phases: ["retriever", "policy"] },
  "rl-then-retriever": { phases: ["policy", "retriever"] },
  "advantage-only": { phases: ["both"], only: "advantage" },
  "likelihood-only": { phases: ["both"], only: "likelihood" },
  "two-state": { phases: ["both"], bracket: "whole" },
  drop: { phases: ["both"], bracket: "first half" },
} satisfies Record<string, Arm>;

export type ArmName = keyof typeof ARMS;

export const armOf = (name: ArmName): Arm => ARMS[name];

const schema = z.strictObject({
  arm: z.enum(Object.keys(ARMS) as ArmName[]).default("bridge"),
  /** The steps of a sequential arm's first phase. */
  switchAfter: z.int().min(0).optional(),
  /** Whether the policy learns from the rollouts that the retriever did, or from new ones with the updated retriever. */
  policyRollouts: z.enum(["same", "new"]).default("same"),
  /** Gamma: the likelihood loss's weight beside the advantage's. */
  likelihoodWeight: z.number().positive().default(0.1),
  likelihoodForm: z.enum(["marginal", "replug"]).default("marginal"),
  /** REPLUG's temperature for the reader's likelihoods. */
  readerTemperature: z.number().positive().default(1),
  /** How far, in nats, the best passage must beat the pool's median for a search's likelihoods to count. 0 counts all. */
  minMargin: z.number().min(0).default(6),
  /** The retriever's, which is constant. */
  learningRate: z.number().positive().default(5e-4),
  /** The passages that "retriever-only" is validated on. */
  topK: z.int().min(1).default(3),
});

export type BridgeSettings = z.output<typeof schema>;

export function parseBridgeSettings(options: Partial<BridgeSettings>): BridgeSettings {
  const settings = parseOptions(schema, options);
  const { arm, switchAfter } = settings;
  const sequential = armOf(arm).phases.length > 1;
  if (sequential === (switchAfter !== undefined)) return settings;
  throw new InputError(
    sequential
      ? `The arm ${arm} has two phases. Give switchAfter, the steps of the first.`
      : `The arm ${arm} has one phase. Leave out switchAfter.`,
  );
}
