import type { Context } from "../command.js";
import { RETRIEVAL } from "../settings/groups.js";
import { namesPassages } from "./open-retriever.js";

/** With `--run`, what that run searched and how, under the retriever that it trained. */
export async function withRunRetriever(context: Context): Promise<Context> {
  if (context.settings.run === undefined) return context;
  // Loaded on use, so that BM25 never pays for TensorFlow.js.
  const { withRun } = await import("../settings/stored-settings.js");
  const settings = await withRun(context.settings, ["data", ...RETRIEVAL]);
  return {
    ...context,
    settings: namesPassages(settings) ? settings : { ...settings, corpus: settings.data },
  };
}
