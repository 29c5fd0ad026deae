import { existsSync } from "node:fs";
import { join } from "node:path";
import { keptStep } from "@proj/agents";
import { omit, withoutSecrets } from "@proj/core";
import { type RunConfig, readRunConfig } from "@proj/grpo";
import { readColumns } from "./columns.js";
import { readEpisodes } from "./read-episodes.js";
import { readScores } from "./read-scores.js";
import { readSkills } from "./read-skills.js";
import type { Columns, Run } from "./report-data.js";

const total = (column: Columns[string] = []): number =>
  column.reduce((sum: number, value) => sum + (value ?? 0), 0);

function phases(
  { steps, validations, warmStart }: Pick<Run, "steps" | "validations" | "warmStart">,
  coLearner: boolean,
): Run["seconds"] {
  // A step that made no update has only its whole time.
  const sampling = total(steps.seconds?.map((whole, i) => steps.sampleSeconds?.[i] ?? whole));
  return {
    "Warm start": total(warmStart.seconds),
    [coLearner ? "Rollouts and co-learner" : "Rollouts"]: sampling,
    Updates: total(steps.seconds) - sampling,
    Validation: total(validations.seconds),
  };
}

function describe({
  policy,
  settings,
  objective,
  coLearner,
  backend,
  metadata,
}: RunConfig): Pick<Run, "facts" | "settings" | "plannedSteps"> {
  const options = omit(metadata, ["folder", "corpusFingerprint", "withheld"]);
  const all = Object.entries({ ...policy, ...settings, ...objective, ...coLearner, ...options });
  return {
    facts: [
      metadata.model ?? policy.model,
      policy.weights === "stored" ? undefined : policy.weights,
      policy.precision,
      backend.device,
    ].filter((fact) => typeof fact === "string"),
    settings: Object.fromEntries(
      all.map(([name, value]) => [
        name,
        typeof value === "string" ? withoutSecrets(value) : JSON.stringify(value),
      ]),
    ),
    plannedSteps: Number(settings.steps),
  };
}

function evalCommand(folder: string, { metadata: { agent }, version }: RunConfig): string | undefined {
  const word = /^[\w./-]+$/.test(folder) ? folder : `'${folder.replaceAll("'", "'\\''")}'`;
  const name =
    typeof agent === "string" && /^[\w-]+$/.test(agent) ? agent : version === 1 ? "AGENT" : undefined;
  return name && `proj-bench eval ${name} --run ${word} --compare`;
}

/** A run's folder, or an evaluation's, which has only scores. With a budget of 0 it reads no episodes. */
export async function readRun(folder: string, name: string, episodeBytes: number): Promise<Run> {
  const config = existsSync(join(folder, "config.json")) ? await readRunConfig(folder) : undefined;
  const logs = {
    steps: await readColumns(join(folder, "metrics.jsonl")),
    validations: await readColumns(join(folder, "validation.jsonl")),
    warmStart: await readColumns(join(folder, "warm-start.jsonl")),
  };
  return {
    name,
    ...(config ? describe(config) : { facts: [], settings: {}, plannedSteps: 0 }),
    keptStep: await keptStep(folder),
    evalCommand: config && evalCommand(folder, config),
    ...logs,
    seconds: phases(logs, config?.coLearner !== undefined),
    scores: await readScores(folder),
    episodes:
      episodeBytes > 0
        ? await readEpisodes(join(folder, "episodes.jsonl"), episodeBytes)
        : { logged: 0, groups: [] },
    skills: await readSkills(folder),
  };
}
