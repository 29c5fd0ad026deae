import { runWorker, type Service, trainingService } from "@proj/cluster";
import { z } from "zod";
import { evalService } from "../cluster/eval-jobs.js";
import { indexService } from "../cluster/index-jobs.js";
import { studyService } from "../cluster/study-jobs.js";
import { trainService } from "../cluster/train-jobs.js";
import { showNotices } from "../cluster/with-cluster.js";
import type { Context, Report } from "../command.js";
import { importModule, someFunction } from "../import-module.js";
import { startBackend } from "../open-policy.js";
import { required } from "../settings/read-settings.js";

async function ownService(path: string): Promise<Service> {
  const exported = await importModule(
    path,
    z.object({ default: someFunction<Parameters<typeof trainingService>[0]>() }),
    "--environment is a JavaScript module whose default export gives a policy with its environment or rewards.",
  );
  return trainingService(exported.default);
}

export async function run(context: Context): Promise<Report> {
  const { settings, terminal, signal } = context;
  const url = required(settings, "cluster");
  await startBackend(context);
  const services = {
    train: trainService(context),
    eval: evalService(context),
    index: indexService(context),
    study: studyService(context),
    ...(settings.environment && { training: await ownService(settings.environment) }),
  };
  await runWorker({ url, services, signal, onProgress: showNotices(terminal) });
  return { json: {}, text: "Stopped." };
}
