import { readFile } from "node:fs/promises";
import type { ReportData } from "./report-data.js";

/** The build bundles `page/` into these files, beside the command line's. */
const bundled = (name: string): Promise<string> => readFile(new URL(name, import.meta.url), "utf8");

function shortened(_: string, value: unknown): unknown {
  return typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(6)) : value;
}

export const toJson = (data: ReportData): string =>
  JSON.stringify(data, shortened).replaceAll("<", "\\u003c");

/** The whole page. All that a run supplies is in its JSON, which holds no `<`, and so can neither open nor close a tag. */
export async function renderPage(data: ReportData): Promise<string> {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Training report</title>
<link rel="icon" href="data:,">
<style>${await bundled("report-page.css")}</style>
</head>
<body>
<noscript>This report needs JavaScript.</noscript>
<div id="report"></div>
<script id="data" type="application/json">${toJson(data)}</script>
<script>${await bundled("report-page.js")}</script>
</body>
</html>
`;
}
