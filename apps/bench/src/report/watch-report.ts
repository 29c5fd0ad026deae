import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { hashOf } from "@proj/core";
import { type ApiError, checkSource, startServer } from "@proj/serve";
import { readReport } from "./read-report.js";
import { renderPage, toJson } from "./render-page.js";
import type { ReportData } from "./report-data.js";

/** Folders that are not watched, since they are large and the page shows nothing of them. */
const NOT_READ = /^(\.|(node_modules|teacher|index|tensorboard|adapter|model)$)/;
const DEPTH = 6;

/** The size and time of each JSON file, which is far quicker to get than what they hold. */
async function stamps(folder: string, depth = DEPTH): Promise<unknown[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  return Promise.all(
    entries.map(async (entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return depth === 0 || NOT_READ.test(entry.name) ? 0 : stamps(path, depth - 1);
      const found = /\.jsonl?$/.test(path) ? await stat(path).catch(() => undefined) : undefined;
      return [entry.name, found?.size, found?.mtimeMs];
    }),
  );
}

/** Serves the report on loopback. Its page asks for new data every few seconds, which is read only when a file has changed. */
export async function watchReport(
  folders: readonly string[],
  port: number,
): Promise<{ url: string; close(): Promise<void> }> {
  let reading: { revision: string; data: Promise<ReportData> } | undefined;
  async function current(): Promise<ReportData> {
    const revision = hashOf(await Promise.all(folders.map((folder) => stamps(folder))));
    if (reading?.revision !== revision)
      reading = { revision, data: readReport(folders).then((data) => ({ ...data, revision })) };
    return reading.data;
  }

  async function respond(request: Request): Promise<Response> {
    checkSource(request, {});
    const { pathname, searchParams } = new URL(request.url);
    const typed = (body: string, type: string): Response =>
      new Response(body, {
        headers: { "content-type": `${type}; charset=utf-8`, "cache-control": "no-store" },
      });
    if (pathname === "/") return typed(await renderPage(await current()), "text/html");
    if (pathname !== "/data") return new Response("The report is at /.", { status: 404 });
    const data = await current();
    return data.revision === searchParams.get("after")
      ? new Response(null, { status: 204 })
      : typed(toJson(data), "application/json");
  }

  await current();
  const handler = (request: Request): Promise<Response> =>
    respond(request).catch(({ message, status = 500 }: ApiError) => new Response(message, { status }));
  const { origin, close } = await startServer(handler, { port, host: "127.0.0.1" });
  return { url: `${origin}/`, close };
}
