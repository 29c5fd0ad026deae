import { deserialize, serialize } from "node:v8";
import { InputError } from "@proj/core";
import type { Redis } from "ioredis";
import pLimit, { type LimitFunction } from "p-limit";
import { type Announcement, hashEach, type Notice, type Outcome, type Terms, VERSION } from "../protocol.js";
import { BLOB_LOST, readShared } from "../redis/blobs.js";
import type { JobContext, OpenService, Service } from "./service.js";

/** What the queues' thread asks of the one that computes. */
export interface Host {
  /** Gives the reason, if this worker cannot serve the run. */
  open(run: string, announcement: Announcement): Promise<string | undefined>;
  perform(run: string, job: { token: string; name: string; input: Uint8Array }): Promise<Uint8Array>;
  cancel(token: string): void;
  close(run: string): Promise<void>;
}

interface Options {
  redis: Redis;
  services: Record<string, Service>;
  report(notice: Notice): void;
  /** Is told of a fault after which this worker can do no more. */
  retire(error: Error): void;
}

interface HostedRun {
  inTurn: LimitFunction;
  closing: AbortController;
  service?: OpenService;
}

/** Faults of a job's input, or of the user's code, which no other worker would escape. */
const UNRETRIED_ERRORS = ["InputError", "EpisodeError"];

function differences(ours: Terms["identity"], theirs: Terms["identity"]): string[] {
  return Object.keys({ ...ours, ...theirs }).filter((name) => ours[name] !== theirs[name]);
}

export function createHost({
  redis,
  services,
  report,
  retire,
}: Options): Host & { closeAll(): Promise<void> } {
  const runs = new Map<string, HostedRun>();
  const jobs = new Map<string, AbortController>();

  async function load(run: HostedRun, { version, service: name, terms }: Announcement): Promise<void> {
    if (version !== VERSION)
      throw new Error(`It has version ${VERSION}, and the run has ${version}. Install that.`);
    const service = Object.hasOwn(services, name) ? services[name] : undefined;
    if (!service) throw new Error(`It does not offer "${name}", only ${Object.keys(services).join(", ")}.`);
    const { setup, identity } = await readShared(redis, terms);
    run.service = await service({ setup, signal: run.closing.signal });
    const differing = differences(hashEach(run.service.identity ?? {}), identity);
    if (differing.length > 0) throw new Error(`It differs from the run in its ${differing.join(", ")}.`);
  }

  async function close(id: string): Promise<void> {
    const run = runs.get(id);
    runs.delete(id);
    run?.closing.abort();
    await run?.inTurn(() => run.service?.close?.());
  }

  return {
    async open(id, announcement) {
      const run: HostedRun = { inTurn: pLimit(1), closing: new AbortController() };
      runs.set(id, run);
      try {
        await run.inTurn(() => load(run, announcement));
        report({ type: "note", message: `Working for the run ${id} (${announcement.service}).` });
      } catch (error) {
        const { message } = error as Error;
        const dismissed = run.closing.signal.aborted;
        await close(id);
        if (dismissed || message === BLOB_LOST) throw error;
        report({ type: "warning", message: `This worker cannot join the run ${id}. ${message}` });
        return message;
      }
    },

    async perform(id, { token, name, input }) {
      const { inTurn, closing, service } = runs.get(id) as Required<HostedRun>;
      const job = Object.hasOwn(service.jobs, name) ? service.jobs[name] : undefined;
      const cancelling = new AbortController();
      const cancel = (): void => cancelling.abort();
      jobs.set(token, cancelling);
      closing.signal.addEventListener("abort", cancel);
      try {
        if (!job) throw new InputError(`The service has no job "${name}".`);
        const context: JobContext = {
          signal: cancelling.signal,
          fetch: (shared) => readShared(redis, shared),
        };
        return serialize({ value: await inTurn(() => job(deserialize(input), context)) } satisfies Outcome);
      } catch (error) {
        const { name, message } = error as Error;
        if (UNRETRIED_ERRORS.includes(name)) return serialize({ fault: { name, message } } satisfies Outcome);
        if (name === "DeviceError") retire(error as Error);
        else if (!cancelling.signal.aborted) report({ type: "warning", message: `A job failed: ${message}` });
        throw new Error(message);
      } finally {
        jobs.delete(token);
        closing.signal.removeEventListener("abort", cancel);
      }
    },

    cancel: (token) => jobs.get(token)?.abort(),
    close,
    async closeAll() {
      await Promise.all([...runs.keys()].map(close));
    },
  };
}
