import type { Context, Report } from "../command.js";
import { InputError } from "../input-error.js";
import { openRetriever } from "../search/open-retriever.js";
import { samplePassages } from "../search/sample-passages.js";
import { withRunRetriever } from "../search/with-run-retriever.js";

export async function run(given: Context): Promise<Report> {
  const context = await withRunRetriever(given);
  const { args, settings, signal } = context;
  const query = args[0] as string;
  if (query.trim() === "")
    throw new InputError("The query is empty. Give it in quotes, as the last argument.");
  const { retriever, close } = await openRetriever(context, await samplePassages(context));
  const { hits } = await retriever.search({ query, topK: settings.topK ?? 3, signal }).finally(close);
  const lines = hits.map(({ id, score, text }, i) => `${i + 1}. ${id} (${score.toFixed(3)})\n${text}`);
  return { json: { hits }, text: lines.join("\n\n") };
}
