import { join } from "node:path";
import type { Context, Report } from "../command.js";
import { REPORT, writeReport } from "../report/write-report.js";

export async function run({ args: folders, settings }: Context): Promise<Report> {
  const { out = folders.length === 1 ? (folders[0] as string) : "." } = settings;
  const report = /\.html?$/i.test(out) ? out : join(out, REPORT);
  const { views } = await writeReport(folders, report);
  const runs = views.flatMap(({ study, runs }) => (study ? [] : runs.map(({ name }) => name)));
  const studies = views.filter(({ study }) => study).map(({ title }) => title);
  return { json: { report, runs, studies }, text: `The report is ${report}.` };
}
