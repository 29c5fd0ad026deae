import { join } from "node:path";
import { readVersionedJson } from "@proj/core";
import { weightsOption } from "@proj/models";
import { z } from "zod";

/** The format of the run folder as a whole: its configuration, logs and checkpoints. */
export const RUN_VERSION = 2;
export const CONFIG = "config.json";

const section = z.record(z.string(), z.unknown());
const schema = z.object({
  version: z.int(),
  policy: z.looseObject({
    model: z.string(),
    /** A hash of the base model's weights. Version 1 has none. */
    fingerprint: z.string().optional(),
    weights: weightsOption,
    precision: z.enum(["fp32", "bf16"]),
    maxMemory: z.number().optional(),
  }),
  /** A run of version 1 lacks the settings below, and gets the values that it was trained with. */
  settings: section.transform(
    (stored): Record<string, unknown> => ({
      branchFrom: 0,
      branchEnding: "played",
      guidedShare: 0,
      ...stored,
    }),
  ),
  objective: section,
  coLearner: section.optional(),
  /** Hashes of the data, and whatever else the caller says must not change. */
  data: section,
  backend: section,
  metadata: section,
});

export type RunConfig = z.infer<typeof schema>;

/** Reads a run's `config.json`. */
export function readRunConfig(folder: string): Promise<RunConfig> {
  const remedy = "Name a folder that training wrote.";
  return readVersionedJson(join(folder, CONFIG), { schema, newest: RUN_VERSION, remedy });
}

/**
 * Describes each difference between two configurations that forbids resuming the run. The keys of `data` that
 * `mayChange` lists are ignored.
 */
export function breakingChanges(
  before: RunConfig,
  now: RunConfig,
  mayChange: readonly string[] = [],
): string[] {
  const moved = ["backend", "device"].some((key) => before.backend[key] !== now.backend[key]);
  const free: Record<string, readonly string[]> = {
    // After a device has failed, the way on is a smaller budget or another device, which may lack bf16.
    policy: ["model", "maxMemory", ...(moved ? ["precision"] : [])],
    settings: ["checkpointEvery", "allEpisodes", "timeout", "steps"],
    data: mayChange,
  };
  return (["policy", "settings", "objective", "coLearner", "data"] as const).flatMap((name) =>
    Object.keys({ ...before[name], ...now[name] }).flatMap((key) => {
      const [was, is] = [before, now].map((config) => JSON.stringify(config[name]?.[key]));
      if (was === is || free[name]?.includes(key)) return [];
      if (name === "policy" && key === "fingerprint")
        return was
          ? `the weights of ${now.policy.model} are not those that it began with, in ${before.policy.model}`
          : [];
      const whose = name === "coLearner" ? "the co-learner's " : "";
      return name === "data" ? `the ${key} changed` : `${whose}${key} was ${was} and is now ${is}`;
    }),
  );
}
