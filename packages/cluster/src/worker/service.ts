import type { Shared } from "../redis/blobs.js";

export interface JobContext {
  /** Fires when nobody waits for the result any more. */
  signal: AbortSignal;
  /** Reads what the run has offered with `share`. */
  fetch<T>(shared: Shared<T>): Promise<T>;
}

/** Functions from plain data to plain data, by name. A job may be done twice, and then counts once. */
// biome-ignore lint/suspicious/noExplicitAny: each job has an input of its own
export type Jobs = Record<string, (input: any, context: JobContext) => Promise<unknown>>;

/** A service, opened for one run. It is given one job at a time. */
export interface OpenService<J extends Jobs = Jobs> {
  jobs: J;
  /** Is compared with the run's. */
  identity?: Record<string, unknown>;
  close?(): void | Promise<void>;
}

/** Prepares a worker for a run. If it throws, the worker is refused, with that message. */
// biome-ignore lint/suspicious/noExplicitAny: each service has a setup of its own
export type Service<Setup = any> = (call: { setup: Setup; signal: AbortSignal }) => Promise<OpenService>;
