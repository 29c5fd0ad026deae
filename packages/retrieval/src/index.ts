export { Bm25, type Bm25Options } from "./bm25.js";
export type { Hit, Passage, Retriever, SearchOptions, SearchResult } from "./retriever.js";
