import { InputError } from "@proj/core";
import { checkSearch } from "../check-search.js";
import { checkSameEncoder, type Encoder, embed } from "../encoder.js";
import type { ExactSearch, VectorSearch } from "../exact-search.js";
import { FUSION_DEPTH, fuse } from "../fuse.js";
import { loadHnswlib } from "../load-hnswlib.js";
import { checkBm25Settings, rankBm25 } from "../rank-bm25.js";
import { bestOfParts, type Ranked } from "../ranking.js";
import type { SearchOptions } from "../retriever.js";
import { EXACT_LIMIT } from "./limits.js";
import { PASSAGES } from "./manifest.js";
import type { PackedTerms } from "./packed-terms.js";
import { type Build, type MigrationOptions, readTerms } from "./read-terms.js";
import { checkVectorsSize, readGraph, readVectors } from "./read-vectors.js";
import type { RetrieverOptions, SearchIndex } from "./search-index.js";

type Ranker = (options: SearchOptions) => Promise<Ranked[]>;

function vectorAt(parts: readonly ExactSearch[], place: number): Float32Array {
  let rest = place;
  for (const part of parts) {
    if (rest < part.size) return part.vector(rest);
    rest -= part.size;
  }
  throw new RangeError(`There is no vector ${place}.`);
}

/**
 * Makes a finished index searchable. Vectors and graphs are loaded when first asked for, and once. Terms are loaded now,
 * before another build can replace them, unless there is a budget that they might not fit.
 */
export async function loadIndex(
  build: Build,
  options: MigrationOptions & { maxMemory?: number },
): Promise<SearchIndex> {
  const { files, store, state: manifest } = build;
  const { segments, fingerprint, encoder: built } = manifest;
  await checkVectorsSize(files, manifest);
  // Once open, it can be read even after an update has removed it.
  await files.read(PASSAGES, 0, new Uint8Array());
  let terms: Promise<PackedTerms[]> | undefined =
    options.maxMemory === undefined ? readTerms(build, options) : undefined;
  await terms;
  let scans: Promise<ExactSearch[]> | undefined;
  let graphs: Promise<VectorSearch[]> | undefined;
  let closed = false;

  function checkOpen(): void {
    if (closed) throw new Error(`${files.title} is closed.`);
  }

  async function loadScans(dimensions: number): Promise<ExactSearch[]> {
    const parts: ExactSearch[] = [];
    for (const segment of segments) parts.push(await readVectors(files, segment, dimensions));
    return parts;
  }

  async function loadGraphs(scanned: ExactSearch[]): Promise<VectorSearch[]> {
    const hnswlib = await loadHnswlib();
    if (!hnswlib) return scanned;
    const parts: VectorSearch[] = [];
    for (const [part, segment] of segments.entries()) {
      parts.push(await readGraph(files, segment, { hnswlib, vectors: scanned[part] as ExactSearch }));
    }
    return parts;
  }

  async function bm25({ k1 = 1.2, b = 0.9 }: RetrieverOptions): Promise<Ranker> {
    const settings = checkBm25Settings({ k1, b });
    terms ??= readTerms({ files, store, state: manifest }, options);
    const parts = await terms;
    return async ({ query, topK }) => rankBm25(parts, query, topK, settings);
  }

  async function vectorParts({
    kind,
    encoder,
    exact = store.size <= EXACT_LIMIT,
  }: RetrieverOptions): Promise<VectorSearch[]> {
    if (!built) {
      throw new InputError(
        `${files.title} has no vectors, which ${kind} search needs. Build it again with an encoder, or use bm25.`,
      );
    }
    if (!encoder)
      throw new InputError(`${files.title} needs its encoder, "${built.name}", for ${kind} search.`);
    checkSameEncoder(files.title, built, encoder, "build another index with this one");
    scans ??= loadScans(built.dimensions);
    if (!exact) graphs ??= scans.then(loadGraphs);
    return (!exact && graphs) || scans;
  }

  async function dense(settings: RetrieverOptions): Promise<Ranker> {
    const parts = await vectorParts(settings);
    return async ({ query, topK, signal }) => {
      // Alone, because the other texts of a batch can change a vector's last bits.
      const vector = await embed(settings.encoder as Encoder, { texts: [query], kind: "query", signal });
      signal?.throwIfAborted();
      return bestOfParts(parts, topK, (part) => part.nearest(vector, topK));
    };
  }

  async function hybrid(settings: RetrieverOptions): Promise<Ranker> {
    const rankers = [await bm25(settings), await dense(settings)];
    return async (options) => {
      const deep = { ...options, topK: Math.max(options.topK, FUSION_DEPTH) };
      return fuse(await Promise.all(rankers.map((rank) => rank(deep))), options.topK);
    };
  }

  const kinds = { bm25, dense, hybrid };
  return {
    size: store.size,
    fingerprint,
    ...(built && { encoder: { name: built.name, fingerprint: built.fingerprint } }),
    async retriever(settings) {
      checkOpen();
      if (!Object.hasOwn(kinds, settings.kind)) {
        throw new InputError(`kind must be bm25, dense or hybrid, but is ${settings.kind}.`);
      }
      const rank = await kinds[settings.kind](settings);
      return {
        async search(options) {
          checkSearch(options);
          const ranked = options.topK > 0 ? await rank(options) : [];
          checkOpen();
          const hits = ranked.map(async ({ place, score }) => ({ ...(await store.at(place)), score }));
          return { hits: await Promise.all(hits) };
        },
      };
    },
    async vectors(settings) {
      checkOpen();
      const parts = await vectorParts({ ...settings, kind: "dense" });
      const scanned = await (scans as Promise<ExactSearch[]>);
      return {
        async nearest({ vector, topK, signal }) {
          checkSearch({ topK, signal });
          checkOpen();
          return bestOfParts(parts, topK, (part) => part.nearest(vector, topK)).map(({ place, score }) => ({
            score,
            vector: vectorAt(scanned, place),
            read: () => store.at(place),
          }));
        },
      };
    },
    async get(id) {
      checkOpen();
      const place = await store.placeOf(id);
      return place === undefined ? undefined : store.at(place);
    },
    async *passages() {
      checkOpen();
      for (let place = 0; place < store.size; place++) yield await store.at(place);
    },
    close() {
      closed = true;
      return files.close();
    },
  };
}
