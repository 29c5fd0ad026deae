import { InputError, option, parseOptions } from "@proj/core";
import { z } from "zod";

/** Who learns in a step. The retriever alone makes no rollouts: the question is the query. */
type Phase = "retriever" | "policy" | "both";

interface Arm {
  /** With two, the second begins after `switchAfter` steps. */
  phases: [Phase] | [Phase, Phase];
  /** The one signal that the retriever gets, if not both. */
  only?: "advantage" | "likelihood";
  /**
   * How much the policy gets, if any, of the extra term in its exact gradient, which `bridge.ts` calls the bracket.
   * "first half" leaves out the part that needs a second adapter.
   */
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

export const bridgeOptions = {
  policyRollouts: option
    .choice("same", "new")
    .default("same")
    .describe("the policy learns from the same rollouts as the retriever, or from new ones after its update"),
  likelihoodWeight: option.positive
    .default(0.1)
    .describe("gamma: the weight of the retriever's likelihood loss beside its advantage loss"),
  likelihoodForm: option
    .choice("marginal", "replug")
    .default("marginal")
    .describe("marginal, as in RAG, or replug"),
  readerTemperature: option.positive.default(1).describe("divides the answer's log-likelihoods in replug"),
  minMargin: option.atLeastZero
    .default(6)
    .describe(
      "nats by which the best passage must beat the pool's median for a search to count; 0 counts all, even where many passages hold the answer",
    ),
  learningRate: option.positive.default(5e-4).describe("the retriever's learning rate, which is constant"),
  topK: option.whole(1).default(3).describe("passages or memories for each search"),
};

const schema = z.strictObject({
  ...bridgeOptions,
  arm: z.enum(Object.keys(ARMS) as ArmName[]).default("bridge"),
  /** The steps of a sequential arm's first phase. */
  switchAfter: z.int().min(0).optional(),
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
