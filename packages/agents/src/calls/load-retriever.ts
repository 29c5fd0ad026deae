import { InputError, type OptionValues, option, type Passage, pick } from "@proj/core";
import type { UnreadFile } from "@proj/datasets";
import { indexEncoder, type Retriever } from "@proj/retrieval";
import type { Context } from "../context/context.js";
import { type Given, isAddress, parseValues, type Values } from "../context/values.js";
import { namesPassages, openRetriever } from "../retrieval/open-retriever.js";
import { type RetrievalOptions, retrievalOptions } from "../retrieval/retrieval-options.js";
import { updateIndex } from "../retrieval/update-index.js";
import { checkConsent, consentOptions } from "../runs/consent.js";
import { readRun, retrieverOf, runOptions, storedOptions } from "../runs/stored-run.js";
import {
  type CallOptions,
  type ClusterCallOptions,
  withClusterContext,
  withContext,
} from "./call-context.js";

const searched = {
  ...retrievalOptions,
  topK: option.whole(1, 1e6).default(3).describe("passages for each search"),
};

export const retrieverOptions = { ...runOptions, ...searched, ...consentOptions };

export interface LoadedRetriever {
  retriever: Retriever;
  /** As given, or else the run's. */
  topK: number;
  close(): Promise<void>;
}

/** The built-in sample's passages, for a call that was given none. */
async function samplePassages(options: RetrievalOptions, { note }: Context): Promise<Passage[]> {
  if (namesPassages(options)) return [];
  note("No `corpus` was given, so this is the built-in sample of made-up towns.");
  return (await import("@proj/sapo")).sampleTowns().passages;
}

/** What a run searched and how, under the retriever that it trained. */
async function searchOfRun(folder: string, given: Values): Promise<Values> {
  const run = await readRun(folder);
  const { data, ...stored } = storedOptions(run, { data: option.path.optional(), ...searched }, given);
  await checkConsent({ run: folder, given, inherited: stored });
  return { ...(!namesPassages({ ...stored, ...given }) && { corpus: data }), ...stored, ...retrieverOf(run) };
}

/** Opens an index, a corpus, a server or a run's retriever, to search it with no model. */
export function loadRetriever(
  call: CallOptions & Given<OptionValues<typeof retrieverOptions>> = {},
): Promise<LoadedRetriever> {
  return withContext(call, async (context, raw) => {
    const given = pick(parseValues(retrieverOptions, raw) as Values, Object.keys(raw));
    const options = parseValues(retrieverOptions, {
      ...(call.run && (await searchOfRun(call.run, given))),
      ...given,
    });
    const { retriever, close } = await openRetriever(options, context, {
      carried: await samplePassages(options, context),
      follows: true,
    });
    return { retriever, topK: options.topK, close };
  });
}

export const indexOptions = {
  ...pick(retrievalOptions, ["corpus", "encoder"]),
  retriever: retrievalOptions.retriever.describe("bm25 builds that kind alone"),
  out: option.text.optional().describe("the folder to write"),
  maxMemory: option.size.optional().describe("the memory budget, such as 1GB; the index is cut to fit it"),
};

/** Builds an index for BM25 and dense search, or makes the one in `out` hold the corpus as it is now. */
export function indexCorpus(
  call: ClusterCallOptions & Given<OptionValues<typeof indexOptions>>,
): Promise<{ out: string; passages: number; encoder?: string; unread: UnreadFile[] }> {
  return withClusterContext(call, async (context, given) => {
    const { out, maxMemory, ...options } = parseValues(indexOptions, given);
    if (out === undefined) throw new InputError("`out` is needed: the folder to write.");
    if (isAddress(options.retriever))
      throw new InputError(
        "A server keeps its own index. Leave out `retriever`, or give bm25 to build that kind alone.",
      );
    const corpus = options.corpus ?? (await samplePassages(options, context));
    const encoder =
      options.retriever === "bm25"
        ? undefined
        : await (await import("../models/open-encoder.js")).openEncoder(
            context,
            options.encoder ?? (await indexEncoder(out)),
          );
    try {
      if (context.cluster && !encoder)
        context.warn("Only embedding is spread, so BM25 is indexed on this machine.");
      const spread =
        context.cluster &&
        encoder &&
        (await (await import("../cluster/index-jobs.js")).encoderOnCluster(encoder, context));
      const embedding = { ...spread, encoder: encoder && { ...encoder, ...spread?.encoder } };
      const { index, unread } = await updateIndex(context, corpus, { folder: out, maxMemory, ...embedding });
      await index.close();
      return { out, passages: index.size, encoder: index.encoder?.name, unread };
    } finally {
      encoder?.dispose();
    }
  });
}
