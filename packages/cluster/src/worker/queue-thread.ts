/**
 * A worker's second thread, which holds its leases and its jobs' locks. A job can keep the main thread busy for as long
 * as it likes, and only a process that is dead or frozen falls silent.
 */
import { setTimeout } from "node:timers/promises";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { createBirpc } from "birpc";
import { BEAT_MS } from "../protocol.js";
import { connectRedis } from "../redis/connect-redis.js";
import { liveRuns, RunKeys } from "../redis/run-keys.js";
import type { Host } from "./host.js";
import { Membership } from "./membership.js";

export interface QueueThread {
  leave(): Promise<void>;
}

/** After Redis has restarted, a run needs a moment to announce itself again, and its model should stay loaded. */
const MOST_ABSENCES = 3;

const { url, name } = workerData as { url: string; name: string };
const port = parentPort as MessagePort;
const memberships = new Map<string, Membership>();
let leaving = false;

const host = createBirpc<Host, QueueThread>(
  {
    async leave() {
      leaving = true;
      await Promise.all(Array.from(memberships.values(), (membership) => membership.leave()));
    },
  },
  { post: (data) => port.postMessage(data), on: (receive) => port.on("message", receive), timeout: -1 },
);
const redis = await connectRedis(url);

async function beat(): Promise<void> {
  const runs = await liveRuns(redis);
  if (leaving) return;
  for (const [id, announcement] of runs) {
    const membership = memberships.get(id) ?? new Membership(name, new RunKeys(redis, id), host);
    memberships.set(id, membership);
    await membership.beat(announcement);
  }
  for (const [id, membership] of memberships) {
    if (runs.has(id) || ++membership.absences < MOST_ABSENCES) continue;
    memberships.delete(id);
    await membership.leave();
    // BullMQ writes a key or two while it waits, and may have done so since the run removed its own.
    await new RunKeys(redis, id).remove();
  }
}

while (!leaving) {
  // A Redis that is full or still loading refuses commands, and the next beat tries again.
  await beat().catch(() => {});
  await setTimeout(BEAT_MS);
}
