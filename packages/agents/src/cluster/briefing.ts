/** How a call's options, and the files that they name, get to a worker. */
import { existsSync } from "node:fs";
import { basename, isAbsolute, join } from "node:path";
import type { Cluster } from "@proj/cluster";
import { InputError, omit, pick } from "@proj/core";
import type { Context } from "../context/context.js";
import { absolutePaths, isBuiltIn, mapPaths, quoted, type Values } from "../context/values.js";
import type { AgentDefinition } from "../definition/agent-definition.js";
import { cachedModels } from "../models/tiny/cached-model.js";
import { joinInside, type PackedFiles, pack, temporaryFolder, unpack } from "./parcel.js";

/** A larger file or folder must be at the same path on the workers, or be named by their own options. */
const MOST_BYTES = 256 * 2 ** 20;
/** The options that a worker can be started with, to use its own copy in place of the one that the run names. */
const WORKER_OVERRIDES = ["model", "encoder", "data", "corpus", "index", "appworld", "reward"];

export interface Worker {
  context: Context;
  /** The options that it was started with. */
  own: Values;
  agents: readonly AgentDefinition[];
}

export interface Briefing {
  options: Values;
  /** The names of the options that may be paths. */
  paths: string[];
  /** The files and folders that are sent, by their paths on the sending machine. */
  parcels: Map<string, PackedFiles>;
  /**
   * The paths in `parcels` that are tiny models. They are sent because a worker with another kind of processor would
   * pretrain different weights.
   */
  tinyModels: string[];
}

export function clusterOf({ cluster }: Context): Cluster {
  return cluster as Cluster;
}

/** Options as another machine can take them. */
export function forWorkers(options: Values, paths: string[]): Values {
  return absolutePaths(omit(options, ["maxMemory"]), paths);
}

/** Packs the files that `options`, and any `more`, name. */
export async function brief(
  {
    options,
    paths,
    more = [],
    neverSent = [],
  }: Pick<Briefing, "options" | "paths"> & { more?: Values[]; neverSent?: readonly string[] },
  { note }: Context,
): Promise<Briefing> {
  const tinyModels = await cachedModels();
  const named = [options, ...more].flatMap((some) =>
    Object.values(pick(omit(forWorkers(some, paths), neverSent), paths)),
  );
  const files = named
    .flat()
    .filter((path): path is string => typeof path === "string" && isAbsolute(path) && existsSync(path));
  const parcels = new Map<string, PackedFiles>();
  for (const path of new Set([...tinyModels, ...files])) {
    const packed = await pack(path, { mostBytes: MOST_BYTES });
    if (packed) parcels.set(path, packed);
    else note(`${path} is too large to send, so each worker must have it already.`);
  }
  return { options: forWorkers(options, paths), paths, parcels, tinyModels };
}

export interface Briefed {
  context: Context;
  options: Values;
  /** From each of the sender's paths to this machine's. */
  moves: Map<string, string>;
  /** Makes more of the sender's options fit this machine. */
  localize(options: Values): Values;
  remove(): Promise<void>;
}

/** Unpacks the files. */
export async function takeBriefing(
  worker: Worker,
  { options, paths, parcels, tinyModels }: Briefing,
  neverSent: readonly string[] = [],
): Promise<Briefed> {
  const own = absolutePaths(pick(worker.own, WORKER_OVERRIDES), paths);
  const moves = new Map<string, string>();

  function localPath(path: string, name: string): string {
    if (moves.has(path) || !isAbsolute(path) || existsSync(path)) return moves.get(path) ?? path;
    const other = WORKER_OVERRIDES.includes(name) ? `, or start it with ${quoted(name)}` : "";
    throw new InputError(`It has no ${path}. Mount that there${other}.`);
  }
  function localize(given: Values): Values {
    const missing = neverSent.find(
      (name) => given[name] !== undefined && !isBuiltIn(given[name]) && own[name] === undefined,
    );
    if (missing)
      throw new InputError(`The run's ${quoted(missing)} is never sent. Start the worker with its own.`);
    const replacing = pick(
      own,
      Object.keys(omit(given, [])).filter((name) =>
        paths.includes(name) ? !isBuiltIn(given[name]) : neverSent.includes(name),
      ),
    );
    const sent = mapPaths(omit(given, Object.keys(replacing)), paths, localPath);
    return { ...sent, ...replacing, ...pick(worker.own, ["maxMemory"]) };
  }

  const { folder, remove } = await temporaryFolder();
  try {
    for (const [path, packed] of parcels) {
      // A file's name can decide its format, and its questions' type.
      moves.set(path, joinInside(join(folder, String(moves.size)), basename(path)));
      await unpack(packed, moves.get(path) as string);
    }
    for (const name of WORKER_OVERRIDES) {
      const [theirs, ours] = [options[name], own[name]];
      if (typeof theirs === "string" && typeof ours === "string") moves.set(theirs, ours);
    }
    const sentModels = new Map(tinyModels.map((path) => [basename(path), moves.get(path) as string]));
    return {
      context: { ...worker.context, sentModels },
      options: localize(options),
      moves,
      localize,
      remove,
    };
  } catch (error) {
    await remove();
    throw error;
  }
}
