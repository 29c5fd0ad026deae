import { open } from "node:fs/promises";
import { setImmediate } from "node:timers/promises";
import { explainWriteFailure, InputError } from "@proj/core";
import { pMapIterable } from "p-map";
import { checksum } from "../bytes.js";
import { type Encoder, embed } from "../encoder.js";
import { HnswSearch } from "../hnsw-search.js";
import { loadHnswlib } from "../load-hnswlib.js";
import { BATCH_SIZE, EXACT_LIMIT } from "./limits.js";
import { type Segment, segmentFile, sizeOf, VECTORS, writeCheckpoint } from "./manifest.js";
import type { Build } from "./read-terms.js";
import { readVectors } from "./read-vectors.js";

interface Options {
  encoder: Encoder;
  concurrency: number;
  /** The vector that an earlier edition has for a text. */
  knownVector(text: string): Promise<Float32Array | undefined>;
  onBatch(): void;
  onWarning?(message: string): void;
}

/** The passages of a segment that have no vector yet. */
function* batchesOf(segment: Segment): Iterable<[start: number, end: number]> {
  for (let start = segment.start + segment.vectors.count; start < segment.end; ) {
    // Batches end at the same places however the build was cut up, since neighbours can change a vector's last bits.
    const end = Math.min(start - (start % BATCH_SIZE) + BATCH_SIZE, segment.end);
    yield [start, end];
    start = end;
  }
}

/** Gives a build the vectors and graphs that it lacks, with a checkpoint after each batch and each graph. */
export async function writeVectors(build: Build, options: Options): Promise<void> {
  const { encoder, concurrency, knownVector, onBatch, onWarning = process.emitWarning } = options;
  const { files, store, state, signal } = build;
  const { name, fingerprint, dimensions } = encoder;
  let [embedded, tooLong, example] = [0, 0, ""];
  async function embedBatch([start, end]: [number, number]): Promise<Float32Array> {
    signal?.throwIfAborted();
    const all = await store.slice(start, end);
    const known = await Promise.all(all.map(({ text }) => knownVector(text)));
    const passages = all.filter((_, i) => !known[i]);
    const cut = passages.filter(({ text }) => encoder.fits?.(text) === false);
    embedded += passages.length;
    tooLong += cut.length;
    example ||= cut[0]?.id ?? "";
    const texts = passages.map(({ text }) => text);
    const made =
      texts.length > 0 ? await embed(encoder, { texts, kind: "passage", signal }) : new Float32Array();
    const values = new Float32Array(all.length * dimensions);
    let next = 0;
    for (const [i, vector] of known.entries())
      values.set(vector ?? made.subarray(dimensions * next, dimensions * ++next), dimensions * i);
    return values;
  }

  for (const segment of state.segments) {
    for await (const values of pMapIterable(batchesOf(segment), embedBatch, { concurrency })) {
      const { count, crc } = segment.vectors;
      await files.write(VECTORS, 4 * dimensions * (segment.start + count), values);
      segment.vectors = { count: count + values.length / dimensions, crc: checksum(values, crc) };
      state.encoder = { name, fingerprint, dimensions };
      await writeCheckpoint(files, state);
      onBatch();
      // An index in memory waits for no disk, and an encoder may never yield.
      await setImmediate();
    }
    if (!segment.graph && sizeOf(state) > EXACT_LIMIT) await writeGraph(build, segment, dimensions);
  }
  if (tooLong > 0) {
    onWarning(
      `${tooLong} of the ${embedded} passages embedded, such as "${example}", are longer than the encoder "${name}" reads. Only BM25 and hybrid search find their ends. Cut them shorter for dense search to do so.`,
    );
  }
}

async function writeGraph(
  { files, state, signal }: Build,
  segment: Segment,
  dimensions: number,
): Promise<void> {
  if (!files.pathOf) return;
  const hnswlib = await loadHnswlib();
  if (!hnswlib) return;
  const vectors = await readVectors(files, segment, dimensions);
  const path = files.pathOf(segmentFile("graph", segment));
  await (await HnswSearch.create({ hnswlib, vectors, signal })).save(path);
  // hnswlib neither reports a failed write nor syncs its file.
  await HnswSearch.create({ hnswlib, vectors, path, signal }).catch((cause: unknown) => {
    signal?.throwIfAborted();
    throw new InputError(
      `${path} was not written in full. Free some disk space, and build again to resume.`,
      {
        cause,
      },
    );
  });
  const handle = await open(path, "r+");
  try {
    await handle.sync().catch((error) => explainWriteFailure(path, error));
    const written = await handle.readFile();
    segment.graph = { bytes: written.length, crc: checksum(written) };
  } finally {
    await handle.close();
  }
  await writeCheckpoint(files, state);
}
