/** A study's run is one job: its folder goes to a worker, if it was begun, and comes back finished. */
import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { JobContext, Service } from "@proj/cluster";
import type { Context } from "../context/context.js";
import type { Values } from "../context/values.js";
import type { OpenAgent } from "../definition/open-agent.js";
import type { Task } from "../definition/tasks.js";
import { type AgentStudy, findStudyOf } from "../studies/agent-study.js";
import type { Cell } from "../studies/plan-study.js";
import { agentOfStudy, type CellRunner, runCell } from "../studies/run-cell.js";
import { clusterOf, forWorkers, type Worker } from "./briefing.js";
import { movedRun } from "./moved-run.js";
import { type PackedFiles, pack, temporaryFolder, unpack } from "./parcel.js";
import { type AgentSetup, identifyModel, type JoinedAgent, joinAgent, shareAgent } from "./shared-agent.js";

interface Setup extends AgentSetup {
  study: string;
  models: string[];
  tasks: Task[];
}

interface SentFolder {
  path: string;
  files?: PackedFiles;
}

interface CellJob {
  options: Values;
  tested: boolean;
  own: SentFolder;
  from?: SentFolder;
}

async function sentFolder(folder: string, leaveOut?: string[]): Promise<SentFolder> {
  return { path: resolve(folder), files: existsSync(folder) ? await pack(folder, { leaveOut }) : undefined };
}

async function identifyModels({ options }: OpenAgent, study: AgentStudy, models: string[], context: Context) {
  const found = new Map<string, Awaited<ReturnType<typeof identifyModel>>>();
  for (const model of models)
    found.set(model, await identifyModel(agentOfStudy(study, { ...options, model }).options, context));
  return { found, fingerprints: Array.from(found.values(), ({ model }) => model) };
}

function studyJobs({ context, moves, localize }: JoinedAgent, study: AgentStudy, tasks: Task[]) {
  return {
    async cell({ options, tested, own, from }: CellJob, { signal }: JobContext) {
      const { folder: root, remove } = await temporaryFolder();
      const folders = { own: join(root, "own"), from: join(root, "from") };
      const here: [string, string][] = [[own.path, folders.own], ...moves];
      if (from) here.unshift([from.path, folders.from]);
      try {
        if (own.files) await unpack(movedRun(own.files, here), folders.own);
        if (from?.files) await unpack(movedRun(from.files, here), folders.from);
        const cell = {
          options: localize(options),
          folder: folders.own,
          from: from && { folder: folders.from },
        };
        const result = await runCell(study, cell, tested ? tasks : undefined, { ...context, signal });
        const back = here.map(([theirs, ours]): [string, string] => [ours, theirs]);
        return { result, files: movedRun((await pack(folders.own)) as PackedFiles, back) };
      } finally {
        await remove();
      }
    },
  };
}

/**
 * If the process is killed part-way, the folder is the old one, the new one or missing, and never half written. A
 * missing run is done again.
 */
async function replaceFolder(folder: string, files: PackedFiles): Promise<void> {
  const [arriving, leaving] = [`${folder}.arriving`, `${folder}.leaving`];
  for (const stale of [arriving, leaving]) await rm(stale, { recursive: true, force: true });
  await unpack(files, arriving);
  if (existsSync(folder)) await rename(folder, leaving);
  await rename(arriving, folder);
  await rm(leaving, { recursive: true, force: true });
}

export async function cellRunnerOnCluster(
  agent: OpenAgent,
  { study, cells, tasks }: { study: AgentStudy; cells: Cell[]; tasks: Task[] },
  context: Context,
): Promise<CellRunner> {
  const { setup, identity } = await shareAgent(agent, { more: cells.map(({ options }) => options) }, context);
  const sent = ({ options }: Cell): Values => forWorkers(options, setup.briefing.paths);
  const models = [...new Set(cells.map((cell) => sent(cell).model as string))];
  const { found, fingerprints } = await identifyModels(agent, study, models, context);
  const jobs = clusterOf(context).open<ReturnType<typeof studyJobs>>({
    service: "study",
    setup: { ...setup, study: study.name, models, tasks },
    identity: { model: fingerprints, ...identity },
  });
  return {
    sideBySide: true,
    async run(cell, tested) {
      const options = sent(cell);
      const job: CellJob = {
        // So that no arm's precision depends on which worker took it.
        options: { ...options, precision: found.get(options.model as string)?.precision },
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

export function studyService(worker: Worker): Service<Setup> {
  return (call) =>
    joinAgent(worker, call, async (joined) => {
      const { setup } = call;
      const study = findStudyOf([joined.agent.definition], setup.study);
      const models = setup.models.map((model) => joined.localize({ model }).model as string);
      const { fingerprints } = await identifyModels(joined.agent, study, models, joined.context);
      return {
        jobs: studyJobs(joined, study, setup.tasks),
        identity: { model: fingerprints, ...joined.identity },
      };
    });
}
