import { isDeepStrictEqual } from "node:util";
import { InputError } from "@proj/core";
import { checkSameEncoder, type Encoder } from "../encoder.js";
import { claimFolder } from "./claim-folder.js";
import { EarlierEdition, editionFiles } from "./editions.js";
import { type Files, FolderFiles, MemoryFiles } from "./files.js";
import { loadIndex } from "./load-index.js";
import {
  CHECKPOINT,
  emptyManifest,
  FINISHED,
  type Manifest,
  PASSAGES,
  readManifest,
  sizeOf,
  vectorCount,
  writeCheckpoint,
} from "./manifest.js";
import { ResumableCorpus, writeNextEdition } from "./next-edition.js";
import { PassageStore } from "./passage-store.js";
import { type Corpus, describeShortfall, readCorpus } from "./read-corpus.js";
import type { Build, MigrationOptions } from "./read-terms.js";
import { checkVectorsSize } from "./read-vectors.js";
import type { SearchIndex } from "./search-index.js";
import { type SegmentBudget, TextWriter } from "./text-writer.js";
import { writeVectors } from "./write-vectors.js";

export interface BuildProgress {
  /** Passages indexed, those of earlier builds included. With an encoder, it counts those that have their vector. */
  done: number;
  /** Passages taken from the corpus. All of it is read, and so checked, before any is embedded. */
  read: number;
}

export interface BuildIndexOptions extends MigrationOptions {
  /** The corpus, which is read only once and so may be a stream. */
  passages: Corpus;
  /**
   * What to do if it does not begin with the passages that the folder has: "refuse", the default; "update" the index,
   * unless the two share under half of the smaller one's passages; or "replace" it whatever they share. No text is embedded twice.
   */
  ifChanged?: "refuse" | "update" | "replace";
  /** Without it, the index lives in memory. */
  folder?: string;
  /** Without it, the index serves BM25 alone. */
  encoder?: Encoder;
  /** Calls to the encoder that may be under way together, for one that works on other machines. 1 by default. */
  concurrency?: number;
  /** The bytes that this process may use while it builds in a folder. Segments are cut shorter to fit. */
  maxMemory?: number;
  onProgress?: (progress: BuildProgress) => void;
  signal?: AbortSignal;
}

const REPORT_EVERY = 1000;
/** What a build needs beside its segment: the passages that wait to be written, and the garbage of reading. */
const WORKING_BYTES = 160e6;
const LEAST_SEGMENT_BYTES = 2 ** 24;

function segmentBudget({ maxMemory = Infinity, encoder }: BuildIndexOptions): SegmentBudget {
  const taken = process.memoryUsage.rss() + WORKING_BYTES;
  if (!(maxMemory >= taken + LEAST_SEGMENT_BYTES)) {
    const needed = Math.ceil((taken + LEAST_SEGMENT_BYTES) / 5e7) * 50;
    throw new InputError(`This index needs about ${needed}MB to build. Raise \`maxMemory\`.`);
  }
  return {
    // Rounded down to a power of two, so that small changes in the process's memory seldom change where
    // segments end.
    bytes: 2 ** Math.floor(Math.log2(maxMemory - taken)),
    // A segment's vectors, its graph, and the graph as it is read back twice.
    vectorBytes: 4 * 4 * (encoder?.dimensions ?? 0),
  };
}

/** Builds an index, or resumes, grows or updates the one in the folder. The earlier index stays whole until this one is. */
export async function buildIndex(options: BuildIndexOptions): Promise<SearchIndex> {
  const { folder, signal } = options;
  signal?.throwIfAborted();
  const files = folder === undefined ? new MemoryFiles() : new FolderFiles(folder, [PASSAGES]);
  const claim = folder === undefined ? undefined : await claimFolder(folder, files, signal);
  try {
    return await build(files, { ...options, signal: claim?.signal ?? signal });
  } catch (error) {
    await files.close();
    throw error;
  } finally {
    await claim?.release();
  }
}

/** The corpus does not begin with the passages that the folder has. */
class CorpusMismatch extends InputError {}

/** A folder's manifests, as a build finds them. */
interface Found {
  folder: Files;
  finished?: Manifest;
  checkpoint?: Manifest;
}

function startOver({ finished, checkpoint }: Found): string {
  const orDrop =
    finished && checkpoint ? ` (deleting ${CHECKPOINT} there drops its unfinished additions)` : "";
  return `build in another folder, or delete this one first${orDrop}`;
}

function checkEncoderGiven(found: Found, state: Manifest, { encoder }: BuildIndexOptions): void {
  if (!state.encoder || encoder) return;
  throw new InputError(
    `${found.folder.title} has vectors, so going on needs its encoder, "${state.encoder.name}". Give it, or ${startOver(found)}.`,
  );
}

function readingReporter({ encoder, onProgress }: BuildIndexOptions, done = 0): (read: number) => void {
  return (read) => {
    if (read % REPORT_EVERY === 0) onProgress?.({ done: encoder ? done : read, read });
  };
}

async function build(folder: Files, options: BuildIndexOptions): Promise<SearchIndex> {
  const { encoder, ifChanged = "refuse", signal } = options;
  const budget = segmentBudget(options);
  const [finished, checkpoint] = [
    await readManifest(folder, FINISHED),
    await readManifest(folder, CHECKPOINT),
  ];
  const found = { folder, finished, checkpoint };
  const state = checkpoint ?? structuredClone(finished) ?? emptyManifest();
  // The checkpoint is written before any other file, since it marks the folder as holding an index.
  if (!finished && !checkpoint) await writeCheckpoint(folder, state);
  if (state.encoder && encoder) checkSameEncoder(folder.title, state.encoder, encoder, startOver(found));
  const files = editionFiles(folder, state);
  await checkVectorsSize(files, state);
  const latest = { files, store: await PassageStore.open(files, state), state, signal };

  const passages = new ResumableCorpus(options.passages);
  try {
    return await grow(found, latest, budget, { ...options, passages });
  } catch (error) {
    if (!(error instanceof CorpusMismatch) || ifChanged === "refuse") throw error;
    checkEncoderGiven(found, state, options);
    const earlier = [
      await EarlierEdition.open(folder, state, signal),
      ...(await supersededEditions(found, latest)),
    ];
    const next = await writeNextEdition(folder, {
      passages: passages.again(latest.store),
      earlier,
      mustBeRelated: ifChanged === "update",
      budget,
      onRead: readingReporter(options),
      signal,
    });
    return await finish(found, next, earlier, options);
  } finally {
    await passages.close();
  }
}

/** The finished edition, if this build is of a later one. */
async function supersededEditions(
  { folder, finished }: Found,
  { state, signal }: Build,
): Promise<EarlierEdition[]> {
  return finished && finished.edition !== state.edition
    ? [await EarlierEdition.open(folder, finished, signal)]
    : [];
}

/** Adds what the corpus has beyond the latest edition's end. */
async function grow(
  found: Found,
  latest: Build,
  budget: SegmentBudget,
  options: BuildIndexOptions,
): Promise<SearchIndex> {
  const { folder, finished, checkpoint } = found;
  const { store, state, signal } = latest;
  const { passages, encoder, onProgress } = options;
  const mismatch = (how: string): Error =>
    new CorpusMismatch(
      `${folder.title} was built from another corpus: ${how}. Set \`ifChanged\` to "update" if it is the same one edited, or ${startOver(found)}.`,
    );
  const writer = new TextWriter(latest, budget);
  const { size, fingerprint } = await readCorpus({
    passages,
    store,
    mismatch,
    signal,
    onNew(passage, line) {
      checkEncoderGiven(found, state, options);
      return writer.add(passage, line);
    },
    onRead: readingReporter(options, vectorCount(state)),
  });
  if (size === 0) throw new InputError("The corpus is empty. An index needs at least one passage.");
  await writer.endSegment();

  const alreadyBuilt = finished?.fingerprint === fingerprint && (!encoder || finished.encoder);
  if (finished && alreadyBuilt && (size < store.size || !encoder)) {
    onProgress?.({ done: size, read: size });
    const files = editionFiles(folder, finished);
    const ofFinished = checkpoint ? await PassageStore.open(files, finished) : store;
    return loadIndex({ files, store: ofFinished, state: finished, signal }, options);
  }
  if (size < sizeOf(state)) throw mismatch(await describeShortfall(store, size));
  checkEncoderGiven(found, state, options);
  state.fingerprint = fingerprint;
  return finish(found, latest, encoder ? await supersededEditions(found, latest) : [], options);
}

/** Gives a build whose text is whole its vectors, and makes it the folder's index. */
async function finish(
  { finished }: Found,
  build: Build,
  earlier: readonly EarlierEdition[],
  options: BuildIndexOptions,
): Promise<SearchIndex> {
  const { files, store, state } = build;
  const { encoder, concurrency = 1, onProgress, onWarning } = options;
  const report = (): void =>
    onProgress?.({ done: encoder ? vectorCount(state) : store.size, read: store.size });
  async function knownVector(text: string): Promise<Float32Array | undefined> {
    let vector: Float32Array | undefined;
    for (const edition of earlier) vector ??= await edition.vectorOf(text);
    return vector;
  }
  report();
  if (encoder) await writeVectors(build, { encoder, concurrency, knownVector, onWarning, onBatch: report });
  if (!isDeepStrictEqual(state, finished)) {
    await writeCheckpoint(files, state);
    await files.rename(CHECKPOINT, FINISHED);
  }
  return loadIndex(build, options);
}
