import { loadReranker, type Reranker } from "@proj/models";
import type { Context } from "../context/context.js";
import { downloadBar, startBackend } from "./open-policy.js";

/** The cross-encoder that an option names, unless that is "none". */
export async function openReranker(context: Context, model: string): Promise<Reranker | undefined> {
  if (model === "none") return undefined;
  await startBackend(context);
  return loadReranker({ model, onProgress: downloadBar(context), signal: context.signal });
}
