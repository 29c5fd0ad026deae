import type { Cluster, JobContext, Service } from "@proj/cluster";
import type { Encoder } from "@proj/retrieval";
import type { Context } from "../command.js";
import { openEncoder } from "../search/open-encoder.js";
import { type Briefing, brief, takeBriefing } from "./briefing.js";

/** Batches that wait in Redis or are being embedded, and so the most workers that an index keeps busy. */
const CONCURRENCY = 64;

function indexJobs(encoder: Encoder) {
  return {
    embed: (call: Parameters<Encoder["embed"]>[0], { signal }: JobContext) =>
      encoder.embed({ ...call, signal }),
  };
}

/** The same encoder, with its work done by the workers. The corpus stays here, and only its batches travel. */
export async function encoderOn(
  cluster: Cluster,
  context: Context,
  { name, fingerprint, dimensions }: Encoder,
): Promise<{ encoder: Encoder; concurrency: number }> {
  const run = cluster.open<ReturnType<typeof indexJobs>>({
    service: "index",
    setup: await brief({ ...context, settings: { encoder: name, model: undefined } }),
    identity: { encoder: fingerprint },
  });
  const embed: Encoder["embed"] = async ({ signal, ...call }) =>
    (await run.call("embed", call, { signal })).value;
  return { encoder: { name, fingerprint, dimensions, embed }, concurrency: CONCURRENCY };
}

export function indexService(worker: Context): Service<Briefing> {
  return async ({ setup, signal }) => {
    const { context, remove } = await takeBriefing({ ...worker, signal }, setup);
    const encoder = await openEncoder(context, context.settings.encoder).finally(remove);
    return { jobs: indexJobs(encoder), identity: { encoder: encoder.fingerprint }, close: encoder.dispose };
  };
}
