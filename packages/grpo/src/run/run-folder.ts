import { existsSync } from "node:fs";
import { appendFile, mkdir, open, rm, stat, truncate } from "node:fs/promises";
import { join } from "node:path";
import { explainWriteFailure, InputError, lockFolder, writeAtomically } from "@proj/core";
import { type CheckpointParts, loadCheckpoint, type RunState, saveCheckpoint } from "./checkpoint.js";
import { EventFile } from "./event-file.js";
import { breakingChanges, CONFIG, type RunConfig, readRunConfig } from "./run-config.js";

const LOGS = ["metrics.jsonl", "episodes.jsonl", "validation.jsonl", "warm-start.jsonl"] as const;
const CHECKPOINTS = "checkpoints";
const TENSORBOARD = "tensorboard";
/** The name under which TensorBoard shows each log of numbers. */
const PHASES: Record<string, string> = {
  "metrics.jsonl": "rl",
  "validation.jsonl": "validation",
  "warm-start.jsonl": "warm-start",
};
const CONTENTS = [...LOGS, CHECKPOINTS, TENSORBOARD, "adapter", "model", CONFIG];

export type Progress = Omit<RunState, "logBytes">;

/** A run's files, held by one process from `open` to `close`. */
export class RunFolder {
  readonly #events = new Map<string, EventFile>();

  private constructor(
    readonly path: string,
    /** Whether there was a run here before `open`. */
    readonly existed: boolean,
    readonly close: () => Promise<void>,
    private readonly contents: readonly string[],
    readonly config: RunConfig,
  ) {}

  /** `product` names a co-learner's folder in it, and `mayChange` the data that need not be as it was. */
  static async open(
    path: string,
    config: RunConfig,
    { resume, product, mayChange }: { resume: boolean; product?: string; mayChange?: readonly string[] },
  ): Promise<RunFolder> {
    const contents = product === undefined ? CONTENTS : [...CONTENTS, product];
    const unlock = await mkdir(path, { recursive: true })
      .then(() => lockFolder(path))
      .catch((error) => explainWriteFailure(path, error));
    try {
      const existed = contents.some((name) => existsSync(join(path, name)));
      if (existed && !resume) {
        throw new InputError(
          `${path} already holds a run. Continue it with \`resume\`, or choose another folder.`,
        );
      }
      const before = existed ? await readRunConfig(path) : undefined;
      const changes = before ? breakingChanges(before, config, mayChange) : [];
      if (changes.length > 0) {
        throw new InputError(
          `Cannot resume ${path}: ${changes.join("; ")}. Undo that, or start a new run in another folder.`,
        );
      }
      // The budget decides the micro-batches, so a run keeps its own until it is given another.
      const maxMemory = config.policy.maxMemory ?? before?.policy.maxMemory;
      const policy = { ...config.policy, maxMemory };
      return new RunFolder(path, existed, unlock, contents, { ...config, policy });
    } catch (error) {
      await unlock();
      throw error;
    }
  }

  async append(log: (typeof LOGS)[number], rows: readonly object[]): Promise<void> {
    const path = join(this.path, log);
    await appendFile(path, rows.map((row) => `${JSON.stringify(row)}\n`).join("")).catch((error) =>
      explainWriteFailure(path, error),
    );
    const phase = PHASES[log];
    if (phase === undefined) return;
    const events = this.#events.get(phase) ?? new EventFile(join(this.path, TENSORBOARD, phase));
    this.#events.set(phase, events);
    for (const row of rows) await events.append(row as { step: number });
  }

  async size(log: (typeof LOGS)[number]): Promise<number> {
    const path = join(this.path, log);
    return existsSync(path) ? (await stat(path)).size : 0;
  }

  async save(progress: Progress, parts: CheckpointParts): Promise<void> {
    const logBytes: Record<string, number> = {};
    for (const log of this.#logs()) {
      // A checkpoint must not count rows that a power cut could still take away.
      const file = await open(join(this.path, log), "r+");
      logBytes[log] = await file
        .sync()
        .then(async () => (await file.stat()).size)
        .finally(() => file.close());
    }
    await saveCheckpoint(join(this.path, CHECKPOINTS), { ...progress, logBytes }, parts);
  }

  /** Goes back to the newest checkpoint, or to the beginning, and drops the rows that were logged after it. */
  async restore(parts: CheckpointParts): Promise<Progress | undefined> {
    const state = await loadCheckpoint(join(this.path, CHECKPOINTS), parts);
    // Only now is the checkpoint known to fit this configuration.
    await writeAtomically(join(this.path, CONFIG), `${JSON.stringify(this.config, null, 2)}\n`);
    for (const log of this.#logs()) {
      const path = join(this.path, log);
      await truncate(path, Math.min(state?.logBytes[log] ?? 0, (await stat(path)).size));
    }
    return state;
  }

  /** Removes a run that never got going, so that the corrected command can use the folder. */
  async discard(): Promise<void> {
    for (const name of this.contents) await rm(join(this.path, name), { recursive: true, force: true });
  }

  #logs(): string[] {
    return LOGS.filter((log) => existsSync(join(this.path, log)));
  }
}
