export { Bm25, type Bm25Options } from "./bm25.js";
export type { Encoder } from "./encoder.js";
export { LiveIndex, type LiveIndexOptions, type LiveSearchOptions } from "./live-index.js";
export { type RemoteRetrieverOptions, remoteRetriever } from "./remote-retriever.js";
export type { Hit, Passage, Retriever, SearchOptions, SearchResult } from "./retriever.js";
export { type BuildIndexOptions, type BuildProgress, buildIndex } from "./search-index/build-index.js";
export { type OpenIndexOptions, openIndex } from "./search-index/open-index.js";
export type { RetrieverOptions, SearchIndex } from "./search-index/search-index.js";
export { type RetrieverServer, type ServeRetrieverOptions, serveRetriever } from "./serve-retriever.js";
