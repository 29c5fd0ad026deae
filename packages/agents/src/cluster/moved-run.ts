import { basename, sep } from "node:path";
import type { PackedFiles } from "./parcel.js";

/** The files of a run folder that hold the paths of its data and its model. */
const WITH_PATHS = ["config.json", "adapter_config.json", "base_model.json", "base_encoder.json"];

/** Rewrites the paths stored in a run's files for another machine. Each of `moves` pairs an old path with its new one. */
export function movedRun(run: PackedFiles, moves: [from: string, to: string][]): PackedFiles {
  function moved(_: string, value: unknown): unknown {
    if (typeof value !== "string") return value;
    const [from, to] = moves.find(([from]) => value === from || value.startsWith(from + sep)) ?? [];
    return from === undefined ? value : to + value.slice(from.length);
  }
  return new Map(
    Array.from(run, ([name, bytes]) => {
      if (!WITH_PATHS.includes(basename(name))) return [name, bytes];
      const json = JSON.parse(Buffer.from(bytes).toString(), moved);
      return [name, Buffer.from(`${JSON.stringify(json, null, 2)}\n`)];
    }),
  );
}
