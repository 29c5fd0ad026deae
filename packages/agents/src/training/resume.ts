/** The trainer refuses to resume with other settings or data. This module also refuses a change to the agent's own options. */
import { lstat, readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { describeOption, InputError, type OptionShape, pick } from "@proj/core";
import { absolutePaths, isAddress } from "../context/values.js";
import type { OpenAgent } from "../definition/open-agent.js";
import { BUDGETS, taskOptions } from "../definition/shared-options.js";
import type { StoredRun } from "../runs/stored-run.js";
import { choosesTasks } from "./promising-tasks.js";

const DATA_FILES = ["data", "corpus", "index", "moreData"];
const READ_FROM_FILES = ["tasks", "validation tasks", "conversations", "corpus or retriever"];

/**
 * Refuses to resume if an option differs from the stored one. Paths and addresses may differ, since files are checked
 * by their contents and a server may move.
 */
export function refuseOtherOptions(agent: OpenAgent, { folder, metadata }: StoredRun): void {
  const {
    definition,
    options,
    workload: { settled = {} },
  } = agent;
  const own: OptionShape = { ...taskOptions, ...definition.options, ...definition.trainingOptions };
  const changes = Object.entries(own).flatMap(([name, schema]) => {
    const { kind, fallback } = describeOption(schema);
    const is = settled[name] ?? options[name];
    const stored = metadata[name] ?? settled[name] ?? fallback;
    // A set of prompts may have gained a sentence since it was stored, which parsing fills in.
    const was = typeof stored === "object" ? (schema.safeParse(stored).data ?? stored) : stored;
    // What `ownerColumn` changes shows in the hashes of the tasks, and a run of version 1 may need it to stay as it was.
    if (BUDGETS.includes(name) || name === "ownerColumn") return [];
    if (kind === "path" || [was].flat().some(isAddress) || isDeepStrictEqual(was, is)) return [];
    return `${name} was ${JSON.stringify(was) ?? "not set"} and is now ${JSON.stringify(is) ?? "not set"}`;
  });
  if (changes.length === 0) return;
  throw new InputError(
    `Cannot resume ${folder}: ${changes.join("; ")}. Undo that, or start a new run in another folder.`,
  );
}

async function lastChange(path: string): Promise<number> {
  const inside = (await stat(path)).isDirectory() ? await readdir(path, { recursive: true }) : [];
  // Opening an index of an earlier release adds files to it, and only a build changes its passages.
  if (inside.includes("rows.u32")) return (await stat(join(path, "passages.jsonl"))).ctimeMs;
  const stats = await Promise.all([lstat(path), ...["", ...inside].map((name) => stat(join(path, name)))]);
  return stats.reduce((latest, { ctimeMs }) => Math.max(latest, ctimeMs), 0);
}

/** Whether the data's files are those that the run named, and none was touched since it last began. */
async function isDataUntouched(
  { definition, options }: OpenAgent,
  { folder, metadata }: StoredRun,
): Promise<boolean> {
  const files = absolutePaths(pick(options, DATA_FILES), DATA_FILES);
  // A module can make other tasks from the same text.
  if (definition.codeOptions || !isDeepStrictEqual(files, pick(metadata, DATA_FILES))) return false;
  const { mtimeMs } = await stat(join(folder, "config.json"));
  const changes = Object.values(files)
    .flat()
    .map((path) => lastChange(String(path)).catch(() => Infinity));
  return (await Promise.all(changes)).every((changed) => changed < mtimeMs);
}

/**
 * The trainer's inputs that may differ on resume, so that a fix to the search does not block a run whose demonstrations
 * and tasks came from searching. A run of version 1 may also differ in inputs that it named or hashed differently, and
 * in what is read from data files that are untouched.
 */
export async function inputsThatMayChange(
  agent: OpenAgent,
  dependsOn: object,
  begun?: StoredRun,
): Promise<string[]> {
  const derived = [
    "demonstrations",
    ...(choosesTasks(agent.workload) ? ["tasks"] : []),
    // These are all 0, and only name the scores that are logged.
    ...(agent.workload.logged ? ["reward weights"] : []),
  ];
  if (begun?.config.version !== 1) return derived;
  const { data } = begun.config;
  return [
    ...derived,
    ...((await isDataUntouched(agent, begun)) ? READ_FROM_FILES : []),
    ...Object.keys(data).filter((name) => name.endsWith(" settings") || name === "reader"),
    ...Object.keys(dependsOn).filter((name) => !(name in data)),
    // Version 1 hashed a server's address with the key in it.
    ...(String(begun.metadata.retriever).includes("?") ? ["corpus or retriever"] : []),
  ];
}
