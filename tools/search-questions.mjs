// What the search agent's pilots and its study share: their copies of the questions, and their figures.
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { readRows } from "./measurements.mjs";

const MULTI_HOP = ["hotpotqa", "2wiki", "musique"];
const figure = (column, metric, sets) => ({
  column,
  scoresIn: (predictions) => predictions.filter(({ type }) => sets.includes(type)).map((row) => row[metric]),
});

export const FIGURES = [
  figure("Multi-hop evidence recall", "evidenceRecall", MULTI_HOP),
  figure("Multi-hop EM", "em", MULTI_HOP),
  figure("NQ EM", "em", ["nq"]),
];

/** A question and its answers alone, which is what users have. */
export const withoutGold = ({ metadata: _, ...row }) => row;

/** Copies a folder of sets, or only some `sets` and the rows that it `keeps`. */
export function copyQuestions(from, to, { sets, keeps = () => true, change = (row) => row } = {}) {
  mkdirSync(to, { recursive: true });
  for (const name of readdirSync(from).filter((file) => sets?.includes(parse(file).name) ?? true)) {
    const rows = readRows(join(from, name)).filter(keeps).map(change);
    writeFileSync(join(to, name), rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
  }
}
