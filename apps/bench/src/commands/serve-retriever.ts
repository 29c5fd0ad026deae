import { once } from "node:events";
import { serveRetriever } from "@proj/retrieval";
import type { Context, Report } from "../command.js";
import { openRetriever } from "../search/open-retriever.js";
import { samplePassages } from "../search/sample-passages.js";
import { withRunRetriever } from "../search/with-run-retriever.js";
import { pick } from "../settings/settings.js";

export async function run(given: Context): Promise<Report> {
  const context = await withRunRetriever(given);
  const { settings, terminal, signal } = context;
  const { retriever, close } = await openRetriever(context, await samplePassages(context));
  try {
    const server = await serveRetriever({
      retriever,
      port: 8000,
      ...pick(settings, ["host", "port", "topK"]),
    });
    terminal.note(`Serving ${server.url}, with no authentication. Ctrl-C stops it.`);
    if (!signal.aborted) await once(signal, "abort");
    await server.close();
    return { json: { url: server.url }, text: "Stopped." };
  } finally {
    await close();
  }
}
