import { randomUUID } from "node:crypto";
import { type Job, Worker } from "bullmq";
import {
  type Announcement,
  BEAT_MS,
  COMMON_QUEUE,
  type JobData,
  type JobResult,
  type Outcome,
  type Standing,
  WORKER_LEASE_MS,
} from "../protocol.js";
import { BLOB_LOST, blobOf, readBlob, writeBlob } from "../redis/blobs.js";
import type { RunKeys } from "../redis/run-keys.js";
import type { Host } from "./host.js";

/**
 * Results expire after this long, because one that came too late is never read, and nothing else would remove it
 * while the run lasts.
 */
const RESULT_SECONDS = 600;
/** A job that has stalled more often than this fails, since it is probably what kills the workers. */
const MOST_STALLS = 5;

const ignore = (): void => {};

/** One worker's place in one run: its entry in the roster, and the two queues that it takes jobs from. */
export class Membership {
  /** Beats in a row in which the run was not announced. */
  absences = 0;
  readonly #name: string;
  readonly #keys: RunKeys;
  readonly #host: Host;
  /** Missing before the first try to join, and after one that Redis cut short. */
  #standing?: Standing;
  #workers: Worker<JobData, JobResult>[] = [];
  #left = false;

  constructor(name: string, keys: RunKeys, host: Host) {
    this.#name = name;
    this.#keys = keys;
    this.#host = host;
  }

  async beat(announcement: Announcement): Promise<void> {
    this.absences = 0;
    if (!this.#standing) {
      this.#join(announcement).catch(() => {
        this.#standing = undefined;
      });
    }
    await this.#renew();
  }

  /** Leaves the run without finishing the jobs in hand. They stall, and other workers take them over. */
  async leave(): Promise<void> {
    this.#left = true;
    this.#host.close(this.#keys.id).catch(ignore);
    await Promise.all(this.#workers.map((worker) => worker.close(true)));
    await this.#keys.workers.remove(this.#name);
  }

  async #renew(): Promise<void> {
    if (this.#standing && !this.#left)
      await this.#keys.workers.renew(this.#name, this.#standing, WORKER_LEASE_MS);
  }

  async #join(announcement: Announcement): Promise<void> {
    this.#standing = { state: "loading" };
    const reason = await this.#host.open(this.#keys.id, announcement);
    if (this.#left) return;
    this.#standing = reason === undefined ? { state: "ready" } : { state: "refused", reason };
    if (reason === undefined) this.#workers = [COMMON_QUEUE, this.#name].map((queue) => this.#serve(queue));
    await this.#renew().catch(ignore);
  }

  #serve(queue: string): Worker<JobData, JobResult> {
    const { redis, queueOptions, finished } = this.#keys;
    const worker = new Worker<JobData, JobResult>(queue, (job, _, signal) => this.#process(job, signal), {
      ...queueOptions,
      lockDuration: WORKER_LEASE_MS,
      lockRenewTime: BEAT_MS,
      stalledInterval: BEAT_MS,
      maxStalledCount: MOST_STALLS,
      // A frozen worker can swallow the signal that a job has come, so the others must also look by themselves.
      drainDelay: BEAT_MS / 1000,
      runRetryDelay: BEAT_MS,
    });
    return worker
      .on("completed", ({ id }) => redis.publish(finished, id as string).catch(ignore))
      .on("lockRenewalFailed", (ids) => {
        for (const id of ids) worker.cancelJob(id);
      })
      .on("error", ignore);
  }

  async #process({ name, data }: Job<JobData>, signal?: AbortSignal): Promise<JobResult> {
    const { redis, id: run } = this.#keys;
    const token = randomUUID();
    signal?.addEventListener("abort", () => this.#host.cancel(token));
    const input = await readBlob(redis, data);
    const bytes = await this.#host.perform(run, { token, name, input }).catch(({ message }: Error) => {
      throw new Error(message === BLOB_LOST ? message : `${message} (on the worker ${this.#name})`);
    });
    const outcome = blobOf<Outcome>(this.#keys.blob(token), bytes);
    await writeBlob(redis, outcome, bytes, RESULT_SECONDS);
    return { worker: this.#name, outcome };
  }
}
