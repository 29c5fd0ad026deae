import { existsSync } from "node:fs";
import { InputError, type Passage, withoutSecrets } from "@proj/core";
import type { LoadEncoderOptions } from "@proj/models";
import { followIndex, openIndex, type Retriever, remoteRetriever, type SearchIndex } from "@proj/retrieval";
import type { Context } from "../context/context.js";
import { isAddress } from "../context/values.js";
import type { OpenEncoder } from "../models/open-encoder.js";
import { buildWithProgress, openIndexOf, passagesOf } from "./index-passages.js";
import {
  checkQueryAdapter,
  kindOfSearch,
  type RetrievalOptions,
  type SearchKind,
} from "./retrieval-options.js";
import { updateIndex } from "./update-index.js";

export interface OpenRetriever {
  retriever: Retriever;
  /** These three are missing for a server, which can only be searched. */
  index?: SearchIndex;
  kind?: SearchKind;
  encoder?: OpenEncoder;
  /** Plain data that changes when the results could. */
  identity: unknown;
  close(): Promise<void>;
}

export function namesPassages({ corpus, index, retriever }: RetrievalOptions): boolean {
  return corpus !== undefined || index !== undefined || isAddress(retriever);
}

/**
 * Opens what `retriever`, `index` and `corpus` name, or else searches the `carried` passages. With `follows`, the
 * retriever picks up later updates of its index, which must not happen in training.
 */
export async function openRetriever(
  options: RetrievalOptions,
  context: Context,
  {
    carried,
    loading,
    follows = false,
  }: { carried: Passage[]; follows?: boolean; loading?: Omit<LoadEncoderOptions, "model"> },
): Promise<OpenRetriever> {
  const { corpus, index: folder, retriever, queryAdapter } = options;
  checkQueryAdapter(options);
  if (isAddress(retriever)) {
    const url = retriever as string;
    const remote = remoteRetriever({
      url,
      timeoutMs: options.retrieverTimeout && Math.ceil(1000 * options.retrieverTimeout),
      timeoutOption: "retrieverTimeout",
      onWait: context.warn,
    });
    return { retriever: remote, identity: withoutSecrets(url), close: async () => {} };
  }
  const hasPassages = corpus !== undefined || carried.length > 0;
  if (!hasPassages && folder === undefined)
    throw new InputError(
      "There is nothing to search. Add `corpus`, `index`, or a server's address as `retriever`.",
    );

  const stored =
    folder !== undefined && (existsSync(folder) || !hasPassages)
      ? await openIndexOf({ folder, corpus }, context, follows ? followIndex : openIndex)
      : undefined;
  const encoderName = options.encoder ?? stored?.encoder?.name;
  const kind = kindOfSearch({ ...options, encoder: encoderName });
  let [index, encoder]: [SearchIndex?, OpenEncoder?] = [stored];
  async function close(): Promise<void> {
    encoder?.dispose();
    await index?.close();
  }
  try {
    if (kind !== "bm25" && (!stored || stored.encoder !== undefined)) {
      // Loaded on use, so that BM25 never pays for TensorFlow.js.
      const { openEncoder } = await import("../models/open-encoder.js");
      encoder = await openEncoder(context, encoderName, { queryAdapter, ...loading });
    }
    index ??=
      folder === undefined
        ? await buildWithProgress(context, corpus === undefined ? carried : passagesOf(corpus, context), {
            encoder,
          })
        : (await updateIndex(context, corpus ?? carried, { folder, encoder })).index;
    const identity = {
      kind,
      corpus: index.fingerprint,
      encoder: encoder?.fingerprint,
      adapter: encoder?.adapterFingerprint,
    };
    return { retriever: await index.retriever({ kind, encoder }), index, kind, encoder, identity, close };
  } catch (error) {
    await close();
    throw error;
  }
}
