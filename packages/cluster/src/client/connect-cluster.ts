import { emitWarnings, type Notice } from "../protocol.js";
import { addressOf, connectRedis } from "../redis/connect-redis.js";
import { liveRuns } from "../redis/run-keys.js";
import type { Jobs } from "../worker/service.js";
import { ClusterRun, type RunOptions } from "./cluster-run.js";

export interface ClusterOptions {
  /** `redis://HOST:PORT`, or `rediss://` for TLS. It may hold a user, a password and a database's number. */
  url: string;
  /** Seconds that a run waits while it has no worker, or no Redis. 60 by default. */
  patience?: number;
  /** Is told of workers that join, leave or are refused. Without it, warnings go to `process.emitWarning`. */
  onProgress?: (notice: Notice) => void;
}

export interface Cluster {
  /** Calls for workers. Any number of runs can share a Redis. */
  open<J extends Jobs>(options: RunOptions): ClusterRun<J>;
  /** Closes its runs too. */
  close(): Promise<void>;
}

export async function connectCluster(options: ClusterOptions): Promise<Cluster> {
  const { url, patience = 60, onProgress: report = emitWarnings } = options;
  const redis = await connectRedis(url);
  await liveRuns(redis);
  const runs: ClusterRun[] = [];
  return {
    open<J extends Jobs>(runOptions: RunOptions) {
      const run = new ClusterRun<J>({ redis, address: addressOf(url), patience, report }, runOptions);
      runs.push(run);
      return run;
    },
    async close() {
      await Promise.all(runs.splice(0).map((run) => run.close()));
      redis.disconnect();
    },
  };
}
