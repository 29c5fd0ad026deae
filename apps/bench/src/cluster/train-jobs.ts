import { clusterExecutor, type Service, trainingService } from "@proj/cluster";
import type { TrainOptions } from "@proj/grpo";
import type { ClusterContext, Context } from "../command.js";
import { methodOf, type TrainingParts } from "../method.js";
import { openPolicy } from "../open-policy.js";
import type { Task, Workload } from "../pipelines/pipeline.js";
import { joinWorkload, shareWorkload, type WorkloadSetup } from "./shared-workload.js";

type Setup = WorkloadSetup & Omit<TrainingParts, "policy">;

export async function executorOn(
  context: ClusterContext,
  workload: Workload,
  { policy, ...tasks }: TrainingParts,
): Promise<TrainOptions<Task>["executor"]> {
  const { precision } = policy.describe();
  const { setup, identity } = await shareWorkload(context, workload, { precision });
  return (local) =>
    clusterExecutor({ cluster: context.cluster, service: "train", setup: { ...setup, ...tasks } })({
      ...local,
      identify: async () => ({ ...(await local.identify()), ...identity }),
    });
}

export function trainService(worker: Context): Service {
  return trainingService<Task, Setup>(({ setup, signal }) =>
    joinWorkload({ ...worker, signal }, setup, async ({ context, workload, identity }) => {
      const { tasks, validationTasks } = setup;
      await workload.prepare?.([...new Set([...tasks, ...validationTasks])]);
      const policy = await openPolicy(context, {});
      const method = methodOf(context.settings, workload, { policy, tasks, validationTasks });
      return { ...method, dependsOn: { ...method.dependsOn, ...identity } };
    }),
  );
}
