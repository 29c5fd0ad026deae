import { ExactSearch } from "../exact-search.js";
import { HnswSearch } from "../hnsw-search.js";
import type { Hnswlib } from "../load-hnswlib.js";
import { checkSize, type Files, readChecked } from "./files.js";
import { type Manifest, type Segment, segmentFile, VECTORS, vectorCount } from "./manifest.js";

export async function readVectors(files: Files, segment: Segment, dimensions: number): Promise<ExactSearch> {
  const { count, crc } = segment.vectors;
  const width = 4 * dimensions;
  const buffer = await readChecked(files, VECTORS, {
    start: width * segment.start,
    bytes: width * count,
    crc,
  });
  return new ExactSearch(new Float32Array(buffer), dimensions);
}

/** Loads a segment's graph, or builds the same one in memory if none was saved. */
export async function readGraph(
  files: Files,
  segment: Segment,
  source: { hnswlib: Hnswlib; vectors: ExactSearch },
): Promise<HnswSearch> {
  if (!segment.graph || !files.pathOf) return HnswSearch.create(source);
  const name = segmentFile("graph", segment);
  if ((await files.size(name)) === undefined) {
    // A build removes the last segment's graph when the index grows, perhaps after this process opened it.
    process.emitWarning(`${files.title} no longer has ${name}, so that graph is being built in memory.`);
    return HnswSearch.create(source);
  }
  // hnswlib trusts its file: a wrong byte could crash the process.
  await readChecked(files, name, segment.graph);
  return HnswSearch.create({ ...source, path: files.pathOf(name) });
}

export async function checkVectorsSize(files: Files, manifest: Manifest): Promise<void> {
  await checkSize(files, VECTORS, 4 * (manifest.encoder?.dimensions ?? 0) * vectorCount(manifest));
}
