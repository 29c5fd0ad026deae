/** Opens on a worker the workload that a command has open, and makes sure that it is the same. */
import { readFile } from "node:fs/promises";
import type { ClusterContext, Context } from "../command.js";
import { openFrozenPolicy } from "../open-policy.js";
import { findPipeline } from "../pipelines/find-pipeline.js";
import type { Pipeline, Workload } from "../pipelines/pipeline.js";
import type { Settings } from "../settings/settings.js";
import { type Briefed, type Briefing, brief, takeBriefing } from "./briefing.js";

export interface WorkloadSetup {
  pipeline: string;
  briefing: Briefing;
}

/** What a worker's workload must agree with the command's in. */
async function identifyWorkload(
  { settings: { data, appworld } }: Context,
  { neverSent }: Pipeline,
  workload: Workload,
): Promise<Record<string, unknown>> {
  const isModule = data !== undefined && neverSent?.includes("data") && !appworld;
  const code = isModule ? await readFile(data, "utf8") : undefined;
  return { ...workload.dependsOn, data: [workload.tasks("all"), code] };
}

/** What to tell workers, and to hold them to. `precision` is this machine's, which they then use too. */
export async function shareWorkload(
  context: ClusterContext,
  workload: Workload,
  { precision, more }: { precision?: Settings["precision"]; more?: Settings[] },
): Promise<{ setup: WorkloadSetup; identity: Record<string, unknown> }> {
  const { pipeline, settings } = context;
  const sent = { ...context, settings: { ...settings, precision } };
  return {
    setup: { pipeline: pipeline.name, briefing: await brief(sent, { more, neverSent: pipeline.neverSent }) },
    identity: await identifyWorkload(context, pipeline, workload),
  };
}

/** Loads the model for long enough to tell which it is, and in which precision this machine would run it. */
export async function identifyModel(
  context: Context,
): Promise<{ model: string; precision: Settings["precision"] }> {
  const policy = await openFrozenPolicy(context);
  try {
    return { model: await policy.fingerprint(), precision: policy.describe().precision };
  } finally {
    policy.dispose();
  }
}

export interface JoinedWorkload extends Omit<Briefed, "remove"> {
  workload: Workload;
  identity: Record<string, unknown>;
}

interface Closing {
  close(): void | Promise<void>;
}

/** Gives what `serve` makes of the workload. Its `close` closes the workload too, and so does a failure. */
export async function joinWorkload<Served extends object>(
  worker: Context,
  setup: WorkloadSetup,
  serve: (joined: JoinedWorkload) => Promise<Served & Partial<Closing>>,
): Promise<Served & Closing> {
  const pipeline = findPipeline(setup.pipeline, {});
  const { remove, ...briefed } = await takeBriefing(worker, setup.briefing, pipeline.neverSent);
  let workload: Workload | undefined;
  let served: (Served & Partial<Closing>) | undefined;
  async function close(): Promise<void> {
    await served?.close?.();
    await workload?.close?.();
    await remove();
  }
  try {
    workload = await pipeline.open(briefed.context);
    const identity = await identifyWorkload(briefed.context, pipeline, workload);
    served = await serve({ ...briefed, workload, identity });
    return { ...served, close };
  } catch (error) {
    await close();
    throw error;
  }
}
