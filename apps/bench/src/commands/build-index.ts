import type { Context, Report } from "../command.js";
import { InputError } from "../input-error.js";
import { indexPassages } from "../search/index-passages.js";
import { samplePassages } from "../search/sample-passages.js";
import { required } from "../settings/read-settings.js";

export async function run(context: Context): Promise<Report> {
  const { settings, signal } = context;
  const folder = required(settings, "out");
  if (settings.retriever?.includes("://")) {
    throw new InputError(
      "A server keeps its own index. Leave out --retriever, or give bm25 to build that kind alone.",
    );
  }
  const corpus = settings.corpus ?? (await samplePassages(context));
  const encoder =
    settings.retriever === "bm25"
      ? undefined
      : await (await import("../search/open-encoder.js")).openEncoder(context, settings.encoder);
  const { cluster } = context;
  if (cluster && !encoder)
    context.terminal.warn("Only embedding is spread, so BM25 is indexed on this machine.");
  const embedding =
    cluster && encoder
      ? await (await import("../cluster/index-jobs.js")).encoderOn(cluster, context, encoder)
      : { encoder };
  try {
    const index = await indexPassages(context, corpus, { folder, ...embedding });
    const json = { out: folder, passages: index.size, encoder: index.encoder?.name };
    await index.close();
    const kinds = json.encoder ? `BM25, and dense search with ${json.encoder}` : "BM25";
    return { json, text: `${folder} holds ${json.passages} passages, for ${kinds}.` };
  } catch (error) {
    if (!signal.aborted) throw error;
    return {
      json: { out: folder, aborted: true },
      text: "Stopped and saved. The same command goes on.",
      exitCode: 1,
    };
  }
}
