import { createHash, randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { serialize } from "node:v8";
import { abortable } from "@proj/core";
import type { Redis } from "ioredis";
import pLimit from "p-limit";
import {
  type Announcement,
  BEAT_MS,
  COMMON_QUEUE,
  hashEach,
  type Notice,
  RUN_LEASE_MS,
  type Terms,
  VERSION,
} from "../protocol.js";
import { blobOf, hasBlob, type Shared, writeBlob } from "../redis/blobs.js";
import { RunKeys, runRoster } from "../redis/run-keys.js";
import type { Jobs } from "../worker/service.js";
import { Attendance } from "./attendance.js";
import { JobQueues, type Ticket } from "./job-queues.js";

export interface RunOptions {
  /** The name under which workers offer the service. */
  service: string;
  /** Plain data, from which each worker opens the service. */
  setup?: unknown;
  /** Named plain data. A worker whose service gives another value is refused, by that name. */
  identity?: Record<string, unknown>;
}

export interface Connection {
  redis: Redis;
  address: string;
  patience: number;
  report(notice: Notice): void;
}

interface Call {
  name: string;
  input: Uint8Array;
  prefer?: string;
  ticket?: Ticket;
  resolve(answer: { value: unknown; worker: string }): void;
  reject(error: unknown): void;
}

/**
 * Sends jobs to the workers of one service, and remembers each until it is answered. Every heartbeat sends whatever
 * Redis lacks, so the same code handles a new job, an emptied Redis and a worker that has left.
 */
export class ClusterRun<J extends Jobs = Jobs> {
  readonly #connection: Connection;
  readonly #keys: RunKeys;
  readonly #queues: JobQueues;
  readonly #attendance: Attendance;
  readonly #announcement: Announcement;
  readonly #listener: Redis;
  readonly #timer: NodeJS.Timeout;
  readonly #shared = new Map<Shared, Uint8Array>();
  readonly #calls = new Set<Call>();
  readonly #awaitingWorkers = new Set<(count: number) => void>();
  readonly #ended = new AbortController();
  readonly #inTurn = pLimit(1);
  #unansweredBeats = 0;
  #reviewing = false;

  constructor(connection: Connection, { service, setup, identity = {} }: RunOptions) {
    this.#connection = connection;
    this.#keys = new RunKeys(connection.redis, randomUUID());
    this.#queues = new JobQueues(this.#keys);
    this.#attendance = new Attendance(connection);
    const terms = this.share<Terms>({ setup, identity: hashEach(identity) });
    this.#announcement = { version: VERSION, service, terms };
    this.#listener = connection.redis.duplicate().on("error", () => {});
    this.#listener.on("message", (_, id) =>
      this.#inOrder(() => this.#follow([...this.#calls].filter(({ ticket }) => ticket?.id === id))),
    );
    // Without the channel, each result is still found by the next beat.
    this.#listener.subscribe(this.#keys.finished).catch(() => {});
    this.#timer = setInterval(() => this.#beat(), BEAT_MS);
    this.#beat();
  }

  /** How many workers are ready. It waits for the first. */
  workers({ signal }: { signal?: AbortSignal } = {}): Promise<number> {
    const { length } = this.#attendance.ready;
    if (length > 0) return Promise.resolve(length);
    return abortable([this.#ended.signal, signal], (resolve) => {
      this.#awaitingWorkers.add(resolve);
      return () => this.#awaitingWorkers.delete(resolve);
    });
  }

  /** Has one job done. `prefer` names a worker that has something cached for it; if that one has left, any other does it. */
  call<Name extends keyof J & string>(
    name: Name,
    input: Parameters<J[Name]>[0],
    { prefer, signal }: { prefer?: string; signal?: AbortSignal } = {},
  ): Promise<{ value: Awaited<ReturnType<J[Name]>>; worker: string }> {
    return abortable([this.#ended.signal, signal], (resolve, reject) => {
      const call: Call = {
        name,
        input: serialize(input),
        prefer,
        resolve: resolve as Call["resolve"],
        reject,
      };
      this.#calls.add(call);
      this.#inOrder(() => this.#follow([call]));
      return () => {
        this.#calls.delete(call);
        this.#inOrder(() => this.#withdraw(call));
      };
    });
  }

  /** Offers a value that many jobs need, under the hash of its content. Each worker reads it with `fetch`. */
  share<T>(value: T): Shared<T> {
    const bytes = serialize(value);
    const shared = blobOf<T>(this.#keys.blob(createHash("sha256").update(bytes).digest("hex")), bytes);
    this.#shared.set(shared, bytes);
    return shared;
  }

  release(shared: Shared): void {
    this.#shared.delete(shared);
    this.#inOrder(() => this.#keys.redis.unlink(shared.key));
  }

  /** Dismisses the workers, and removes the run's keys. If Redis is away, whoever comes next does that. */
  async close(): Promise<void> {
    this.#end(new Error("The run on the cluster was closed."));
    const cleaning = this.#inTurn(() => this.#queues.close()).then(() => this.#keys.remove());
    await Promise.race([cleaning.catch(() => {}), setTimeout(3 * BEAT_MS, undefined, { ref: false })]);
  }

  #beat(): void {
    const { redis, address, patience, report } = this.#connection;
    // Beats are counted, and not time, so that a long computation in this thread is never blamed on Redis.
    if (++this.#unansweredBeats === 4)
      report({ type: "warning", message: `Redis at ${address} is away. Waiting up to ${patience} seconds.` });
    if (this.#unansweredBeats * BEAT_MS > patience * 1000 + BEAT_MS) {
      this.#end(
        new Error(`Redis at ${address} has not answered for ${patience} seconds. Start it, and resume.`),
      );
      return;
    }
    if (redis.status !== "ready") return;
    runRoster(redis)
      .renew(this.#keys.id, this.#announcement, RUN_LEASE_MS)
      .then(
        () => {
          this.#unansweredBeats = 0;
        },
        () => {},
      );
    if (this.#reviewing) return;
    this.#reviewing = true;
    this.#inOrder(() => this.#review());
  }

  async #review(): Promise<void> {
    await this.#offerShared();
    const { present, lapsed } = await this.#keys.workers.read();
    for (const name of lapsed) await this.#keys.workers.remove(name);
    this.#attendance.update(present);
    const { length } = this.#attendance.ready;
    if (length > 0) for (const resolve of this.#awaitingWorkers) resolve(length);
    if (this.#calls.size + this.#awaitingWorkers.size > 0) this.#attendance.wait();
    await this.#follow([...this.#calls]);
    this.#reviewing = false;
  }

  /**
   * Settles each call whose job has ended, and sends each one that is new, was lost, or is queued for a worker that
   * has left.
   */
  async #follow(calls: Call[]): Promise<void> {
    const isReady = (worker?: string): worker is string =>
      this.#attendance.ready.some((name) => name === worker);
    for (const call of calls) {
      if (call.ticket) {
        const status = await this.#queues.status(call.ticket);
        // No other worker watches a worker's own queue for stalls.
        const stranded = call.ticket.queue !== COMMON_QUEUE && !isReady(call.ticket.queue);
        if (status.state === "failed")
          call.reject(new Error(`The job "${call.name}" failed: ${status.reason}`));
        else if (status.state === "done") {
          const { outcome, worker } = status;
          if ("value" in outcome) call.resolve({ value: outcome.value, worker });
          else call.reject(Object.assign(new Error(), outcome.fault));
        } else if (status.state === "lost" || stranded) await this.#withdraw(call);
      }
      if (call.ticket || !this.#calls.has(call)) continue;
      await this.#offerShared();
      const queue = isReady(call.prefer) ? call.prefer : COMMON_QUEUE;
      call.ticket = await this.#queues.send(queue, call.name, call.input);
    }
  }

  async #withdraw(call: Call): Promise<void> {
    if (call.ticket) await this.#queues.withdraw(call.ticket);
    call.ticket = undefined;
  }

  async #offerShared(): Promise<void> {
    const { redis } = this.#keys;
    for (const [shared, bytes] of this.#shared)
      if (!(await hasBlob(redis, shared))) await writeBlob(redis, shared, bytes);
  }

  /** All work on Redis but the beat goes through here, one piece at a time. A failure ends the run. */
  #inOrder(work: () => Promise<unknown>): void {
    this.#inTurn(() => this.#ended.signal.aborted || work()).catch((error: Error) =>
      this.#end(
        // ioredis puts the command's arguments, which can be megabytes, into its errors.
        error.name === "ReplyError"
          ? new Error(`Redis at ${this.#connection.address} says: ${error.message}`)
          : error,
      ),
    );
  }

  #end(reason: Error): void {
    clearInterval(this.#timer);
    this.#listener.disconnect();
    this.#ended.abort(reason);
    this.#shared.clear();
  }
}
