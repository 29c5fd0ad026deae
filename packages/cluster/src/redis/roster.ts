import type { Redis } from "ioredis";

/** Who is there. Each entry is a lease that Redis times, so the machines' clocks need not agree. */
export class Roster<Entry> {
  readonly #redis: Redis;
  readonly #key: string;

  constructor(redis: Redis, key: string) {
    this.#redis = redis;
    this.#key = key;
  }

  async renew(name: string, entry: Entry, milliseconds: number): Promise<void> {
    await this.#redis.set(this.#leaseOf(name), JSON.stringify(entry), "PX", milliseconds);
    await this.#redis.sadd(this.#key, name);
  }

  async remove(name: string): Promise<void> {
    await Promise.all([this.#redis.srem(this.#key, name), this.#redis.del(this.#leaseOf(name))]);
  }

  async read(): Promise<{ present: Map<string, Entry>; lapsed: string[] }> {
    const names = await this.#redis.smembers(this.#key);
    const leases = names.length === 0 ? [] : await this.#redis.mget(names.map((name) => this.#leaseOf(name)));
    return {
      present: new Map(names.flatMap((name, i) => (leases[i] ? [[name, JSON.parse(leases[i])]] : []))),
      lapsed: names.filter((_, i) => !leases[i]),
    };
  }

  #leaseOf(name: string): string {
    return `${this.#key}:${name}`;
  }
}
