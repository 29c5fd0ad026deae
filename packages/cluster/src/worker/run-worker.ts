import { randomBytes } from "node:crypto";
import { addAbortListener } from "node:events";
import { createRequire } from "node:module";
import { hostname } from "node:os";
import { setTimeout } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { createBirpc } from "birpc";
import { BEAT_MS, emitWarnings, type Notice } from "../protocol.js";
import { addressOf, connectRedis } from "../redis/connect-redis.js";
import { createHost, type Host } from "./host.js";
import type { QueueThread } from "./queue-thread.js";
import type { Service } from "./service.js";

export interface WorkerOptions {
  /** As for `connectCluster`. */
  url: string;
  /** By the name that runs ask for. This is all the code that a job can reach. */
  services: Record<string, Service>;
  /** Without it, warnings go to `process.emitWarning`. */
  onProgress?: (notice: Notice) => void;
  /** Makes the worker leave. Others then do the jobs that it held. */
  signal?: AbortSignal;
}

/** Works for every run on that Redis, until the signal fires or its device is lost. */
export async function runWorker(options: WorkerOptions): Promise<void> {
  const { url, services, onProgress: report = emitWarnings, signal } = options;
  const redis = await connectRedis(url);
  const name = `${hostname().replace(/[^\w.-]/g, "_")}-${process.pid}-${randomBytes(2).toString("hex")}`;
  let end: (fault?: Error) => void = () => {};
  const ended = new Promise<Error | undefined>((resolve) => {
    end = resolve;
  });

  const host = createHost({ redis, services, report, retire: end });
  const thread = new Worker(createRequire(import.meta.url).resolve("#queue-thread"), {
    workerData: { url, name },
    // The parent's loaders are for its own code, and some flags, such as --input-type, would stop the thread.
    execArgv: [],
  }).on("error", end);
  const queues = createBirpc<QueueThread, Host>(host, {
    post: (data) => thread.postMessage(data),
    on: (receive) => thread.on("message", receive),
    timeout: -1,
  });
  if (signal) addAbortListener(signal, () => end());
  report({ type: "note", message: `The worker ${name} is waiting for runs at ${addressOf(url)}.` });

  const fault = await ended;
  await Promise.race([queues.leave().catch(() => {}), setTimeout(2 * BEAT_MS, undefined, { ref: false })]);
  await thread.terminate();
  redis.disconnect();
  await host.closeAll();
  if (fault) throw fault;
}
