import type { Redis } from "ioredis";
import type { Announcement, Standing } from "../protocol.js";
import { Roster } from "./roster.js";

export function runRoster(redis: Redis): Roster<Announcement> {
  return new Roster(redis, "proj:runs");
}

/** All that a run keeps in Redis lies under one prefix, so runs cannot meet, and one sweep removes it. */
export class RunKeys {
  readonly id: string;
  readonly redis: Redis;
  readonly workers: Roster<Standing>;
  /** The channel on which a worker names each job that it has finished. */
  readonly finished: string;
  /** For BullMQ's queues and workers. */
  readonly queueOptions: { connection: Redis; prefix: string };
  readonly #prefix: string;

  constructor(redis: Redis, id: string) {
    this.id = id;
    this.redis = redis;
    this.#prefix = `proj:run:${id}`;
    this.workers = new Roster(redis, `${this.#prefix}:workers`);
    this.finished = `${this.#prefix}:finished`;
    this.queueOptions = { connection: redis, prefix: `${this.#prefix}:queue` };
  }

  blob(name: string): string {
    return `${this.#prefix}:blob:${name}`;
  }

  /** The roster's entry goes last, so that a sweep which is cut short is taken up by the next. */
  async remove(): Promise<void> {
    for await (const keys of this.redis.scanStream({ match: `${this.#prefix}:*`, count: 1000 }))
      if (keys.length > 0) await this.redis.unlink(keys);
    await runRoster(this.redis).remove(this.id);
  }
}

/** The runs that are alive. What dead ones have left is removed on the way. */
export async function liveRuns(redis: Redis): Promise<Map<string, Announcement>> {
  const { present, lapsed } = await runRoster(redis).read();
  for (const id of lapsed) await new RunKeys(redis, id).remove();
  return present;
}
