import type { JobContext, Service } from "@proj/cluster";
import type { Policy } from "@proj/models";
import type { ClusterContext, Context } from "../command.js";
import { openFrozenPolicy } from "../open-policy.js";
import type { Task, Workload } from "../pipelines/pipeline.js";
import { type Played, playTasks } from "../play-tasks.js";
import { identifyModel, joinWorkload, shareWorkload, type WorkloadSetup } from "./shared-workload.js";

/** As many as decode in one batch. */
const TASKS_IN_A_JOB = 48;

function evalJobs(context: Context, workload: Workload, policy: Policy) {
  return {
    async play({ tasks, firstIndex }: { tasks: Task[]; firstIndex: number }, { signal }: JobContext) {
      await workload.prepare?.(tasks);
      return playTasks({ ...context, signal }, workload, { policy, tasks, firstIndex });
    },
  };
}

/** The tasks' places, job by job. */
function inJobs({ playedTogether }: Workload, tasks: Task[]): number[][] {
  const jobs = new Map<unknown, number[]>();
  for (const [place, task] of tasks.entries()) {
    const job = playedTogether?.(task) ?? Math.floor(place / TASKS_IN_A_JOB);
    if (!jobs.get(job)?.push(place)) jobs.set(job, [place]);
  }
  return [...jobs.values()];
}

export async function playOn(
  context: ClusterContext,
  workload: Workload,
  tasks: Task[],
  onProgress: (done: number) => void,
): Promise<Played> {
  const { model, precision } = await identifyModel(context);
  const { setup, identity } = await shareWorkload(context, workload, { precision });
  const run = context.cluster.open<ReturnType<typeof evalJobs>>({
    service: "eval",
    setup,
    identity: { model, ...identity },
  });
  const played: Played = { episodes: [], rows: [] };
  let done = 0;
  async function play(places: number[]): Promise<void> {
    const input = { tasks: places.map((place) => tasks[place] as Task), firstIndex: places[0] as number };
    const { value } = await run.call("play", input, { signal: context.signal });
    for (const [i, episode] of value.episodes.entries()) played.episodes[places[i] as number] = episode;
    for (const [i, row] of value.rows.entries()) played.rows[places[i] as number] = row;
    done += places.length;
    onProgress(done);
  }
  await Promise.all(inJobs(workload, tasks).map(play)).finally(() => run.close());
  return played;
}

export function evalService(worker: Context): Service<WorkloadSetup> {
  return ({ setup, signal }) =>
    joinWorkload({ ...worker, signal }, setup, async ({ context, workload, identity }) => {
      const policy = await openFrozenPolicy(context);
      return {
        jobs: evalJobs(context, workload, policy),
        identity: { model: await policy.fingerprint(), ...identity },
        close: () => policy.dispose(),
      };
    });
}
