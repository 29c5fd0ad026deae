import { join } from "node:path";
import { requireOwnFile, writeAtomically } from "@proj/core";
import type { Terminal } from "../terminal/terminal.js";
import { readReport } from "./read-report.js";
import { renderPage } from "./render-page.js";
import type { ReportData } from "./report-data.js";

export const REPORT = "report.html";

export async function writeReport(folders: readonly string[], path: string): Promise<ReportData> {
  await requireOwnFile(path, /^<!doctype html>.*?<title>Training report<\/title>/s, "a report");
  const data = await readReport(folders);
  await writeAtomically(path, await renderPage(data));
  return data;
}

/**
 * Writes a report into `folder`, and only warns if that fails, since the command's own work is done. `parts`
 * are the folders that the report covers.
 */
export async function leaveReport(
  terminal: Terminal,
  folder: string,
  parts = [folder],
): Promise<string | undefined> {
  const path = join(folder, REPORT);
  try {
    await writeReport(parts, path);
  } catch (error) {
    terminal.warnOnce(`No report was written. ${(error as Error).message} Then run: report ${folder}`);
    return undefined;
  }
  terminal.note(`The report is ${path}.`);
  return path;
}
