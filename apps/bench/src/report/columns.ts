import { z } from "zod";
import { readWholeLog } from "./read-log.js";
import type { Columns } from "./report-data.js";

/** A log's numbers by column. A row that lacks one has null there. */
export async function readColumns(path: string): Promise<Columns> {
  const rows = await readWholeLog(path, z.looseObject({ step: z.number() }));
  const names = new Set(
    rows.flatMap((row) => Object.keys(row).filter((name) => typeof row[name] === "number")),
  );
  return Object.fromEntries(
    [...names].map((name) => [name, rows.map((row) => (typeof row[name] === "number" ? row[name] : null))]),
  );
}

export function meanOf(values: (number | null | undefined)[]): number | null {
  const present = values.filter((value) => typeof value === "number");
  return present.length > 0 ? present.reduce((sum, value) => sum + value) / present.length : null;
}

/** Each step's mean over the logs that have that step. */
export function meanColumns(logs: Columns[]): Columns {
  const places = logs.map(({ step = [] }) => new Map(step.map((value, place) => [value as number, place])));
  const steps = [...new Set(places.flatMap((ofLog) => [...ofLog.keys()]))].sort((a, b) => a - b);
  return Object.fromEntries(
    [...new Set(logs.flatMap((log) => Object.keys(log)))].map((name) => [
      name,
      steps.map((step) => meanOf(logs.map((log, i) => log[name]?.[places[i]?.get(step) ?? -1]))),
    ]),
  );
}
