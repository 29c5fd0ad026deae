/** A study's run is one job: its folder goes to a worker, if it was begun, and comes back finished. */
import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { JobContext, Service } from "@proj/cluster";
import type { ClusterContext, Context } from "../command.js";
import { withDefaults } from "../pipelines/find-pipeline.js";
import type { Task, Workload } from "../pipelines/pipeline.js";
import { findStudy } from "../study/find-study.js";
import type { Cell } from "../study/plan-study.js";
import { type CellRunner, runCell } from "../study/run-cell.js";
import type { Study } from "../study/study.js";
import { forWorkers } from "./briefing.js";
import { movedRun } from "./moved-run.js";
import { type Parcel, pack, temporaryFolder, unpack } from "./parcel.js";
import {
  identifyModel,
  type JoinedWorkload,
  joinWorkload,
  shareWorkload,
  type WorkloadSetup,
} from "./shared-workload.js";

interface Setup extends WorkloadSetup {
  study: string;
  models: string[];
  tasks: Task[];
}

interface SentFolder {
  path: string;
  files?: Parcel;
}

interface CellJob {
  settings: Cell["settings"];
  tested: boolean;
  own: SentFolder;
  from?: SentFolder;
}

async function sentFolder(folder: string, leaveOut?: string[]): Promise<SentFolder> {
  return { path: resolve(folder), files: existsSync(folder) ? await pack(folder, { leaveOut }) : undefined };
}

async function identifyModels(context: Context, study: Study, models: string[]) {
  const found = new Map<string, Awaited<ReturnType<typeof identifyModel>>>();
  for (const model of models)
    found.set(
      model,
      await identifyModel(withDefaults(context, study.pipeline, { ...context.settings, model })),
    );
  return { found, fingerprints: Array.from(found.values(), ({ model }) => model) };
}

function studyJobs({ context, moves, localize }: JoinedWorkload, study: Study, tasks: Task[]) {
  return {
    async cell({ settings, tested, own, from }: CellJob, { signal }: JobContext) {
      const { folder: root, remove } = await temporaryFolder();
      const folders = { own: join(root, "own"), from: join(root, "from") };
      const here: [string, string][] = [[own.path, folders.own], ...moves];
      if (from) here.unshift([from.path, folders.from]);
      try {
        if (own.files) await unpack(movedRun(own.files, here), folders.own);
        if (from?.files) await unpack(movedRun(from.files, here), folders.from);
        const cell = {
          settings: localize(settings),
          folder: folders.own,
          from: from && { folder: folders.from },
        };
        const result = await runCell({ ...context, signal }, study, cell, tested ? tasks : undefined);
        const back = here.map(([theirs, ours]): [string, string] => [ours, theirs]);
        return { result, files: movedRun((await pack(folders.own)) as Parcel, back) };
      } finally {
        await remove();
      }
    },
  };
}

/** A kill at any point leaves the folder as it was, as it should be, or missing, and then its run is done again. */
async function replaceFolder(folder: string, files: Parcel): Promise<void> {
  const [arriving, leaving] = [`${folder}.arriving`, `${folder}.leaving`];
  for (const stale of [arriving, leaving]) await rm(stale, { recursive: true, force: true });
  await unpack(files, arriving);
  if (existsSync(folder)) await rename(folder, leaving);
  await rename(arriving, folder);
  await rm(leaving, { recursive: true, force: true });
}

export async function cellRunnerOn(
  context: ClusterContext,
  workload: Workload,
  { study, cells, tasks }: { study: Study; cells: Cell[]; tasks: Task[] },
): Promise<CellRunner> {
  const models = [...new Set(cells.map(({ settings }) => forWorkers(settings).model as string))];
  const { found, fingerprints } = await identifyModels(context, study, models);
  const more = cells.map(({ settings }) => settings);
  const { setup, identity } = await shareWorkload(context, workload, { more });
  const jobs = context.cluster.open<ReturnType<typeof studyJobs>>({
    service: "study",
    setup: { ...setup, study: study.name, models, tasks },
    identity: { model: fingerprints, ...identity },
  });
  return {
    sideBySide: true,
    async run(cell, tested) {
      const settings = forWorkers(cell.settings);
      const job: CellJob = {
        // So that no arm's precision depends on which worker took it.
        settings: { ...settings, precision: found.get(settings.model as string)?.precision },
        tested,
        own: await sentFolder(cell.folder),
        from: cell.from && (await sentFolder(cell.from.folder, ["checkpoints", "episodes.jsonl"])),
      };
      const { value } = await jobs.call("cell", job, { signal: context.signal });
      await replaceFolder(cell.folder, value.files);
      return value.result;
    },
    close: () => jobs.close(),
  };
}

export function studyService(worker: Context): Service<Setup> {
  return ({ setup, signal }) =>
    joinWorkload({ ...worker, signal }, setup, async (joined) => {
      const study = findStudy(setup.study);
      const models = setup.models.map((model) => joined.localize({ model }).model as string);
      const { fingerprints } = await identifyModels(joined.context, study, models);
      return {
        jobs: studyJobs(joined, study, setup.tasks),
        identity: { model: fingerprints, ...joined.identity },
      };
    });
}
