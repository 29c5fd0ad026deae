import { Queue } from "bullmq";
import type { JobData, JobResult, Outcome } from "../protocol.js";
import { BLOB_LOST, blobOf, readShared, writeBlob } from "../redis/blobs.js";
import type { RunKeys } from "../redis/run-keys.js";

const ATTEMPTS = 3;

/** One sending of a job. A job that is sent again gets a new ticket, so a late answer to the old one meets nobody. */
export interface Ticket {
  id: string;
  queue: string;
}

export type Status =
  | { state: "open" | "lost" }
  | { state: "failed"; reason: string }
  | { state: "done"; worker: string; outcome: Outcome };

/** A run's side of its BullMQ queues, which do the retries and find the stalled jobs. */
export class JobQueues {
  readonly #keys: RunKeys;
  readonly #queues = new Map<string, Queue<JobData, JobResult>>();
  #sent = 0;

  constructor(keys: RunKeys) {
    this.#keys = keys;
  }

  async send(queue: string, name: string, input: Uint8Array): Promise<Ticket> {
    const id = `job-${++this.#sent}`;
    const blob = blobOf(this.#keys.blob(id), input);
    await writeBlob(this.#keys.redis, blob, input);
    await this.#open(queue).add(name, blob, { jobId: id, attempts: ATTEMPTS });
    return { id, queue };
  }

  async status({ id, queue }: Ticket): Promise<Status> {
    const state = await this.#open(queue).getJobState(id);
    if (state !== "completed" && state !== "failed" && state !== "unknown") return { state: "open" };
    const job = await this.#open(queue).getJob(id);
    if (!job || state === "unknown") {
      // The queue's settings were lost with it, and a new one writes them again.
      await this.#open(queue).close();
      this.#queues.delete(queue);
      return { state: "lost" };
    }
    if (state === "failed")
      return job.failedReason === BLOB_LOST ? { state: "lost" } : { state, reason: job.failedReason };

    const { redis } = this.#keys;
    const { worker, outcome } = job.returnvalue;
    try {
      return { state: "done", worker, outcome: await readShared(redis, outcome) };
    } catch (error) {
      if ((error as Error).message === BLOB_LOST) return { state: "lost" };
      throw error;
    } finally {
      await redis.unlink(outcome.key);
    }
  }

  /** A job that a worker holds cannot be removed, and goes with the run. */
  async withdraw({ id, queue }: Ticket): Promise<void> {
    await Promise.all([this.#open(queue).remove(id), this.#keys.redis.unlink(this.#keys.blob(id))]);
  }

  async close(): Promise<void> {
    await Promise.all(Array.from(this.#queues.values(), (queue) => queue.close()));
  }

  #open(name: string): Queue<JobData, JobResult> {
    let queue = this.#queues.get(name);
    if (!queue) {
      // Nobody reads the events, and by default ten thousand are kept.
      queue = new Queue(name, { ...this.#keys.queueOptions, streams: { events: { maxLen: 1 } } });
      // A lost connection is told by the run, if it lasts.
      queue.on("error", () => {});
      this.#queues.set(name, queue);
    }
    return queue;
  }
}
