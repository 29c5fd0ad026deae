import { once } from "node:events";
import { join } from "node:path";
import { InputError, option } from "@proj/core";
import { REPORT, writeReport } from "../report/write-report.js";
import type { Invocation, Report } from "./command.js";

export const options = {
  Common: {
    out: option.text
      .optional()
      .describe("the page, or its folder; by default the one folder named, or this one"),
    watch: option.switch
      .optional()
      .describe("serve the page on this machine, and follow the runs as they go"),
    port: option.whole(0, 65_535).optional().describe("the port for that; by default any free one"),
  },
};

async function watch({ args: folders, given, terminal, call: { signal } }: Invocation): Promise<Report> {
  if (given.out !== undefined) throw new InputError("`watch` writes no file. Leave out `out`.");
  const { watchReport } = await import("../report/watch-report.js");
  const { url, close } = await watchReport(folders, options.Common.port.parse(given.port) ?? 0);
  terminal.note(`The report is at ${url}, and follows the run. Ctrl-C stops it.`);
  if (!signal.aborted) await once(signal, "abort");
  await close();
  return { json: { url }, text: "Stopped." };
}

export async function run(invocation: Invocation): Promise<Report> {
  const { args: folders, given } = invocation;
  if (options.Common.watch.parse(given.watch)) return watch(invocation);
  if (given.port !== undefined) throw new InputError("`port` is for `watch`. Add that, or leave it out.");
  const out = String(given.out ?? (folders.length === 1 ? folders[0] : "."));
  const report = /\.html?$/i.test(out) ? out : join(out, REPORT);
  const { views } = await writeReport(folders, report);
  const runs = views.flatMap(({ study, runs }) => (study ? [] : runs.map(({ name }) => name)));
  const studies = views.filter(({ study }) => study).map(({ title }) => title);
  return { json: { report, runs, studies }, text: `The report is ${report}.` };
}
