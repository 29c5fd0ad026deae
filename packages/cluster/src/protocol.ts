/** What a run and its workers agree on. */
import { hashOf } from "@proj/core";
import manifest from "../package.json" with { type: "json" };
import type { Shared } from "./redis/blobs.js";

export const VERSION = manifest.version;

/** How often each side shows that it is alive, and looks at the other. */
export const BEAT_MS = 1000;
/** A worker that is silent for this long has lost its jobs. */
export const WORKER_LEASE_MS = 4000;
/** Longer than a worker's, since the trainer beats from the thread that also computes. */
export const RUN_LEASE_MS = 30_000;

/** The queue from which any of a run's workers takes jobs. Each has one more, under its own name. */
export const COMMON_QUEUE = "common";

/** A run's entry in the roster of runs. `version` keeps its name and place in every release. */
export interface Announcement {
  version: string;
  service: string;
  terms: Shared<Terms>;
}

export interface Terms {
  setup: unknown;
  /**
   * A hash of each named value of the run's identity. A worker whose own hash differs is refused, with a message that
   * gives the name.
   */
  identity: Record<string, string>;
}

/** A worker's entry in a run's roster. */
export type Standing = { state: "loading" | "ready" } | { state: "refused"; reason: string };

/** A fault of the job itself, which another worker would meet too, is a result and is not retried. */
export type Outcome = { value: unknown } | { fault: { name: string; message: string } };

/** What BullMQ carries for a job and for its result. The bulk goes beside it, as blobs. */
export type JobData = Shared;
export type JobResult = { worker: string; outcome: Shared<Outcome> };

export interface Notice {
  type: "note" | "warning";
  message: string;
}

export function emitWarnings({ type, message }: Notice): void {
  if (type === "warning") process.emitWarning(message);
}

export function hashEach(identity: Record<string, unknown>): Terms["identity"] {
  return Object.fromEntries(
    Object.entries(identity).flatMap(([name, value]) => (value === undefined ? [] : [[name, hashOf(value)]])),
  );
}
