/** How a command's settings, and the files that they name, get to a worker. */
import { existsSync } from "node:fs";
import { basename, isAbsolute, join } from "node:path";
import type { Context } from "../command.js";
import { InputError } from "../input-error.js";
import { DEFAULT_MODEL } from "../open-policy.js";
import { BACKEND, WORKERS_OWN } from "../settings/groups.js";
import { flagOf, pick, type SettingName, type Settings, without } from "../settings/settings.js";
import { absolutePaths, mapPaths } from "../settings/stored-settings.js";
import { cachedModels } from "../tiny/cached-model.js";
import { type Parcel, pack, temporaryFolder, unpack, within } from "./parcel.js";

/** A larger file or folder must be at the same path on the workers, or be named by their own flags. */
const MOST_BYTES = 256 * 2 ** 20;
const MACHINE = [...BACKEND, "maxMemory"] as const;

export interface Briefing {
  settings: Settings;
  /** By their paths on the sending machine. */
  parcels: Map<string, Parcel>;
  /** Those of the parcels that are tiny models. Pretrained on another kind of processor, they would differ. */
  tinyModels: string[];
}

/** Settings as another machine can take them. */
export function forWorkers(settings: Settings): Settings {
  return absolutePaths({ model: DEFAULT_MODEL, ...without(settings, [...MACHINE, "out", "run"]) });
}

/** Packs the files that `context`, and any `more` settings, name. */
export async function brief(
  context: Context,
  { more = [], neverSent = [] }: { more?: Settings[]; neverSent?: readonly SettingName[] } = {},
): Promise<Briefing> {
  const tinyModels = await cachedModels();
  const paths = new Set(tinyModels);
  for (const settings of [context.settings, ...more])
    mapPaths(without(forWorkers(settings), neverSent), (path) => {
      if (isAbsolute(path) && existsSync(path)) paths.add(path);
      return path;
    });
  const parcels = new Map<string, Parcel>();
  for (const path of paths) {
    const parcel = await pack(path, { mostBytes: MOST_BYTES });
    if (parcel) parcels.set(path, parcel);
    else context.terminal.note(`${path} is too large to send, so each worker must have it already.`);
  }
  return { settings: forWorkers(context.settings), parcels, tinyModels };
}

export interface Briefed {
  context: Context;
  /** From each of the sender's paths to this machine's. */
  moves: Map<string, string>;
  /** Makes more of the sender's settings fit this machine. */
  localize(settings: Settings): Settings;
  remove(): Promise<void>;
}

/** Unpacks the files. `worker` has the flags that the worker was started with. */
export async function takeBriefing(
  worker: Context,
  { settings, parcels, tinyModels }: Briefing,
  neverSent: readonly SettingName[] = [],
): Promise<Briefed> {
  const own = absolutePaths(pick(worker.settings, WORKERS_OWN));
  const missing = neverSent.find((name) => settings[name] !== undefined && own[name] === undefined);
  if (missing)
    throw new InputError(`The run's ${flagOf(missing)} is never sent. Start the worker with its own.`);

  const moves = new Map<string, string>();
  function localize(given: Settings): Settings {
    const replaced = WORKERS_OWN.filter((name) => given[name] !== undefined);
    const sent = mapPaths(
      without(
        given,
        replaced.filter((name) => name in own),
      ),
      (path, name) => {
        if (moves.has(path) || !isAbsolute(path) || existsSync(path)) return moves.get(path) ?? path;
        const other = WORKERS_OWN.some((known) => known === name) ? `, or start it with ${flagOf(name)}` : "";
        throw new InputError(`It has no ${path}. Mount that there${other}.`);
      },
    );
    return { ...sent, ...pick(own, replaced), ...pick(worker.settings, MACHINE) };
  }

  const { folder, remove } = await temporaryFolder();
  try {
    for (const [path, parcel] of parcels) {
      // A file's name can decide its format, and its questions' type.
      moves.set(path, within(join(folder, String(moves.size)), basename(path)));
      await unpack(parcel, moves.get(path) as string);
    }
    for (const name of WORKERS_OWN) {
      const [theirs, ours] = [settings[name], own[name]];
      if (typeof theirs === "string" && typeof ours === "string") moves.set(theirs, ours);
    }
    const lentModels = new Map(tinyModels.map((path) => [basename(path), moves.get(path) as string]));
    return { context: { ...worker, settings: localize(settings), lentModels }, moves, localize, remove };
  } catch (error) {
    await remove();
    throw error;
  }
}
