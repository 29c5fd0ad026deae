import { InputError, type OptionValues, option } from "@proj/core";
import { isAddress } from "../context/values.js";

export const KINDS = ["bm25", "dense", "hybrid"] as const;

export type SearchKind = (typeof KINDS)[number];

export const retrievalOptions = {
  corpus: option.path
    .optional()
    .describe("a file of passages, or a folder of Markdown, text, HTML, PDF and Word files"),
  index: option.path.optional().describe("a folder that the index command wrote"),
  retriever: option.text
    .transform((value) => (value.includes("://") ? value : value.toLowerCase()))
    .refine(
      (value) => KINDS.some((kind) => kind === value) || option.address.safeParse(value).success,
      "choose from bm25, dense, hybrid, or a server's address, such as http://127.0.0.1:8000",
    )
    .optional()
    .describe(
      "bm25, dense, hybrid, or the address of a Search-R1 server; by default hybrid with an encoder, or else bm25",
    ),
  retrieverTimeout: option
    .between(0.001, 1e6)
    .optional()
    .describe("the seconds that a Search-R1 server has for each search; 30 by default"),
  encoder: option.path
    .optional()
    .describe('the embedding model: a hub name, a folder, "tiny" or "tiny-weak"'),
  queryAdapter: option.path
    .optional()
    .describe("a PEFT adapter for the encoder's queries, such as a run's retriever folder"),
};

export type RetrievalOptions = OptionValues<typeof retrievalOptions>;

/** The kind that was named. With none, an encoder or its adapter makes the search hybrid. */
export function kindOfSearch({
  retriever,
  encoder,
  queryAdapter,
}: Pick<RetrievalOptions, "retriever" | "encoder" | "queryAdapter">): SearchKind {
  return KINDS.find((kind) => kind === retriever) ?? ((encoder ?? queryAdapter) ? "hybrid" : "bm25");
}

/** Refuses a trained retriever that the search would pass over in silence. */
export function checkQueryAdapter({
  retriever,
  queryAdapter,
}: Pick<RetrievalOptions, "retriever" | "queryAdapter">): void {
  if (queryAdapter !== undefined && (isAddress(retriever) || retriever === "bm25")) {
    throw new InputError(
      `The trained retriever in ${queryAdapter} changes a query's vector, which BM25 and a server never use. Choose dense or hybrid as \`retriever\`.`,
    );
  }
}
