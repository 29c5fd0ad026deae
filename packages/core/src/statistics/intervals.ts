import { createRequire } from "node:module";
import { mean, sum } from "./lists.js";

export interface Estimate {
  mean: number;
  interval: [number, number];
}

/** A row for each seed, and a column for each question. */
type Table = readonly (readonly number[])[];

/** The part of jStat in use. It has no types of its own. */
interface JStat {
  studentt: { inv(probability: number, degrees: number): number };
}

const require = createRequire(import.meta.url);

/**
 * The mean and its 95% Student t interval, not clamped, so it serves for paired differences too.
 * One value says nothing about spread, and its interval is [-Infinity, Infinity].
 */
export function meanInterval(values: readonly number[]): Estimate {
  const count = values.length;
  if (count === 0) throw new RangeError("meanInterval needs at least one value.");
  const centre = mean(values);
  if (count === 1) return { mean: centre, interval: [-Infinity, Infinity] };
  const variance = sum(values.map((value) => (value - centre) ** 2)) / (count - 1);
  const margin = (require("jstat") as JStat).studentt.inv(0.975, count - 1) * Math.sqrt(variance / count);
  return { mean: centre, interval: [centre - margin, centre + margin] };
}

/**
 * The mean of a table. Its seeds and its questions are both samples, so the 95% interval
 * joins their two t margins in quadrature. That counts the noise in single cells twice, and errs on the wide side.
 * With one seed it covers the questions alone.
 */
export function crossedInterval(table: Table): Estimate {
  return withSeeds(table, meanInterval(columnMeans(table)).interval);
}

function columnMeans(table: Table): number[] {
  return (table[0] ?? []).map((_, i) => mean(table.map((row) => row[i] as number)));
}

/** The normal distribution's 97.5th percentile. */
const Z = 1.959963984540054;

/** Whether every value lies from 0 to 1. */
export function isShare(values: readonly number[]): boolean {
  return values.every((value) => value >= 0 && value <= 1);
}

function wilsonInterval(share: number, count: number): Estimate["interval"] {
  const weight = Z ** 2 / count;
  const margin = Math.sqrt(weight * share * (1 - share) + weight ** 2 / 4);
  return [(share + weight / 2 - margin) / (1 + weight), (share + weight / 2 + margin) / (1 + weight)];
}

/** Joins the questions' interval with the seeds' t margin in quadrature, one end at a time. */
function withSeeds(table: Table, [low, high]: Estimate["interval"]): Estimate {
  const { mean: centre, interval } = meanInterval(table.map(mean));
  const ofSeeds = table.length > 1 ? interval[1] - centre : 0;
  return {
    mean: centre,
    interval: [centre - Math.hypot(centre - low, ofSeeds), centre + Math.hypot(high - centre, ofSeeds)],
  };
}

/**
 * Like `crossedInterval`, for scores from 0 to 1. Where all are 0 or 1, or all are equal, the questions' part is
 * Wilson's interval: 0 right of 3 gives 0 to 0.56, where a t interval would have no width.
 */
export function shareInterval(table: Table): Estimate {
  const [cells, columns] = [table.flat(), columnMeans(table)];
  const isProportion = cells.every((cell) => cell === 0 || cell === 1) || new Set(columns).size === 1;
  const ofQuestions = isProportion
    ? wilsonInterval(mean(columns), columns.length)
    : meanInterval(columns).interval;
  const { mean: centre, interval } = withSeeds(table, ofQuestions);
  return { mean: centre, interval: [Math.max(0, interval[0]), Math.min(1, interval[1])] };
}

/**
 * The mean of `after` minus `before`, with the interval of `crossedInterval`. Where scores from 0 to 1 change equally
 * in every question, the questions show no spread, so Wilson's bound on the share that might change differently is
 * used.
 */
export function changeInterval(before: Table, after: Table): Estimate {
  const changes = after.map((row, seed) => row.map((score, i) => score - (before[seed]?.[i] as number)));
  const columns = columnMeans(changes);
  if (columns.length < 2 || ![...before, ...after].every(isShare)) return crossedInterval(changes);
  const [change, unlike] = [mean(columns), wilsonInterval(0, columns.length)[1]];
  const { mean: centre, interval } =
    new Set(columns).size > 1
      ? crossedInterval(changes)
      : withSeeds(changes, [change - unlike * (1 + change), change + unlike * (1 - change)]);
  // A share cannot change by more than 1, however few the questions are.
  return { mean: centre, interval: [Math.max(-1, interval[0]), Math.min(1, interval[1])] };
}
