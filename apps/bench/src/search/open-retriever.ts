import { existsSync } from "node:fs";
import type { Passage } from "@proj/datasets";
import type { LoadEncoderOptions } from "@proj/models";
import { openIndex, type Retriever, remoteRetriever, type SearchIndex } from "@proj/retrieval";
import type { Context } from "../command.js";
import { InputError } from "../input-error.js";
import { type Settings, withoutPassword } from "../settings/settings.js";
import { indexPassages, passagesOf } from "./index-passages.js";
import type { OpenEncoder } from "./open-encoder.js";

export interface OpenRetriever {
  retriever: Retriever;
  /** Missing for a server, which can only be searched. */
  passage?: SearchIndex["get"];
  index?: SearchIndex;
  encoder?: OpenEncoder;
  /** Plain data that changes when the results could. */
  identity: unknown;
  close(): Promise<void>;
}

export const KINDS = ["bm25", "dense", "hybrid"] as const;

function isServer({ retriever }: Settings): boolean {
  return retriever !== undefined && !KINDS.some((kind) => kind === retriever);
}

export function namesPassages(settings: Settings): boolean {
  return settings.corpus !== undefined || settings.index !== undefined || isServer(settings);
}

/** Opens what `--retriever`, `--index` and `--corpus` name. Without them, it searches the `carried` passages. */
export async function openRetriever(
  context: Context,
  carried: Passage[] = [],
  loading: Omit<LoadEncoderOptions, "model"> = {},
): Promise<OpenRetriever> {
  const { settings } = context;
  const { queryAdapter } = settings;
  if (queryAdapter !== undefined && (isServer(settings) || settings.retriever === "bm25")) {
    throw new InputError(
      `The trained retriever in ${queryAdapter} changes a query's vector, which BM25 and a server never use. Choose --retriever dense or hybrid.`,
    );
  }
  if (isServer(settings)) {
    const url = settings.retriever as string;
    return { retriever: remoteRetriever({ url }), identity: withoutPassword(url), close: async () => {} };
  }
  const { index: folder, corpus = folder === undefined || !existsSync(folder) ? carried : undefined } =
    settings;
  if (corpus?.length === 0 && folder === undefined && settings.searchMode !== "closed-book") {
    throw new InputError(
      "There is nothing to search. Add --corpus, --index, or a server's address as --retriever.",
    );
  }
  if (corpus?.length === 0 && folder === undefined) {
    return { retriever: { search: async () => ({ hits: [] }) }, identity: null, close: async () => {} };
  }

  const stored =
    folder !== undefined && (existsSync(folder) || corpus?.length === 0)
      ? await openIndex({
          folder,
          passages: settings.corpus === undefined ? undefined : passagesOf(settings.corpus),
        })
      : undefined;
  const encoderName = settings.encoder ?? stored?.encoder?.name;
  const kind =
    KINDS.find((known) => known === settings.retriever) ??
    ((encoderName ?? queryAdapter) ? "hybrid" : "bm25");
  const needsEncoder = kind !== "bm25" && (!stored || stored.encoder !== undefined);
  // Loaded on use, so that BM25 never pays for TensorFlow.js.
  const encoder = needsEncoder
    ? await (await import("./open-encoder.js")).openEncoder(context, encoderName, {
        queryAdapter,
        ...loading,
      })
    : undefined;
  const index = stored ?? (await indexPassages(context, corpus ?? carried, { folder, encoder }));
  return {
    retriever: await index.retriever({ kind, encoder }),
    passage: (id) => index.get(id),
    index,
    encoder,
    identity: {
      kind,
      corpus: index.fingerprint,
      encoder: encoder?.fingerprint,
      adapter: encoder?.adapterFingerprint,
    },
    async close() {
      encoder?.dispose();
      await index.close();
    },
  };
}
