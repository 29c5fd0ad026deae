import { sep } from "node:path";
import { findFolders } from "./find-folders.js";
import { readRun } from "./read-run.js";
import { readStudy } from "./read-study.js";
import type { ReportData, Run, View } from "./report-data.js";

/** About the most bytes of episodes in one page, since a browser parses them all before it shows anything. */
const EPISODE_BYTES = 8e6;

/** Each path without the folders that all of them begin with. */
function shortNames(paths: string[]): string[] {
  const split = paths.map((path) => path.split(sep));
  const [first = []] = split;
  const shared = first.findIndex((part, i) =>
    split.some((other) => other[i] !== part || i === other.length - 1),
  );
  return split.map((parts) => parts.slice(shared).join("/"));
}

export async function readReport(folders: readonly string[]): Promise<ReportData> {
  const found = await findFolders(folders);
  const names = shortNames(found.map(({ path }) => path));
  const budget = EPISODE_BYTES / found.length;
  const runs: Run[] = [];
  const studies: { view: View; name: string }[] = [];
  for (const [i, { path, kind }] of found.entries()) {
    const name = names[i] as string;
    if (kind === "run") runs.push(await readRun(path, name, budget));
    else studies.push({ view: await readStudy(path, budget), name });
  }
  const views = studies.map(({ view, name }) =>
    studies.some((other) => other.view !== view && other.view.title === view.title)
      ? { ...view, title: `${view.title} (${name})` }
      : view,
  );
  if (runs[0]) views.unshift({ title: runs.length === 1 ? runs[0].name : `${runs.length} runs`, runs });
  return { version: 1, views };
}
