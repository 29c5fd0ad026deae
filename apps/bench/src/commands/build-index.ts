import { indexCorpus, indexOptions } from "@proj/agents/retrieval";
import { backendOptions, clusterOptions } from "@proj/agents/terminal";
import type { Invocation, Report } from "./command.js";

export const options = { Common: indexOptions, Machine: { ...backendOptions, ...clusterOptions } };

export async function run({ given, call }: Invocation): Promise<Report> {
  try {
    const json = await indexCorpus({ ...given, ...call });
    const kinds = json.encoder ? `BM25, and dense search with ${json.encoder}` : "BM25";
    const unread = json.unread.length > 0 ? ` It lacks ${json.unread.length} of the documents.` : "";
    return { json, text: `${json.out} holds ${json.passages} passages, for ${kinds}.${unread}` };
  } catch (error) {
    if (!call.signal.aborted) throw error;
    return {
      json: { out: given.out, aborted: true },
      text: "Stopped and saved. The same command goes on.",
      exitCode: 1,
    };
  }
}
