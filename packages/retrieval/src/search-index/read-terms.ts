/**
 * Reads an index's terms, and makes them again from the stored passages if they date from an older
 * `TERM_RULES`. Each segment's new terms go atomically into a checksummed file of their own, so this needs
 * no lock, and a killed process loses only one segment's work.
 */
import { writeAtomically, yieldToEventLoop } from "@proj/core";
import { bytesOf, checksum } from "../bytes.js";
import { InvertedIndex } from "../inverted-index.js";
import { TERM_RULES } from "../terms/word-terms.js";
import { type Files, readChecked } from "./files.js";
import { BATCH_SIZE } from "./limits.js";
import { type Manifest, type Segment, segmentFile, sizeOf } from "./manifest.js";
import { PackedTerms, packTerms } from "./packed-terms.js";
import type { PassageStore } from "./passage-store.js";

/** An index that is being built or opened. */
export interface Build {
  files: Files;
  store: PassageStore;
  /** A build changes it in place, and saves it at each checkpoint. */
  state: Manifest;
  signal?: AbortSignal;
}

export interface MigrationOptions {
  /** Is told how many passages have their new terms, while an index of an earlier release is migrated. */
  onMigration?(done: number, total: number): void;
  /** Is told of terms that cannot be saved, and of passages that are too long for the encoder. `process.emitWarning` by default. */
  onWarning?(message: string): void;
}

export async function indexSegment(
  { store, signal }: Pick<Build, "store" | "signal">,
  { start, end }: Segment,
  onBatch?: (done: number) => void,
): Promise<InvertedIndex> {
  const terms = new InvertedIndex();
  for (let first = start; first < end; first += BATCH_SIZE) {
    for (const { text } of await store.slice(first, Math.min(first + BATCH_SIZE, end))) terms.add(text);
    onBatch?.(start + terms.size);
    await yieldToEventLoop(signal);
  }
  return terms;
}

/**
 * The bytes that end a file of migrated terms and show it to be valid. They cover the rules' version and the
 * passages as well as the terms, since the folder may by now hold another corpus.
 */
function sealOf(packed: Uint8Array, store: PassageStore, { start, end }: Segment): Buffer {
  return bytesOf(Uint32Array.of(TERM_RULES, checksum(packed, store.checksumOf(start, end))));
}

const SEAL_BYTES = 8;

async function readMigrated(
  files: Files,
  store: PassageStore,
  segment: Segment,
): Promise<ArrayBuffer | undefined> {
  const name = segmentFile("migrated", segment);
  const bytes = new Uint8Array((await files.size(name)) ?? 0);
  await files.read(name, 0, bytes);
  return sealOf(bytes.subarray(0, -SEAL_BYTES), store, segment).equals(bytes.subarray(-SEAL_BYTES))
    ? bytes.buffer
    : undefined;
}

export async function readTerms(build: Build, options: MigrationOptions): Promise<PackedTerms[]> {
  const { files, store, state } = build;
  const { onMigration, onWarning = process.emitWarning } = options;
  let unsaved: Error | undefined;

  async function migrate(segment: Segment): Promise<ArrayBuffer> {
    const packed = packTerms(
      await indexSegment(build, segment, (done) => onMigration?.(done, sizeOf(state))),
    );
    const path = files.pathOf?.(segmentFile("migrated", segment)) as string;
    await writeAtomically(path, [packed, sealOf(packed, store, segment)]).catch((error) => {
      unsaved = error;
    });
    return new Uint8Array(packed).buffer;
  }

  const parts: PackedTerms[] = [];
  for (const segment of state.segments) {
    const buffer =
      segment.rules === TERM_RULES
        ? await readChecked(files, segmentFile("terms", segment), segment.terms)
        : ((await readMigrated(files, store, segment).catch(() => undefined)) ?? (await migrate(segment)));
    parts.push(new PackedTerms(buffer));
  }
  if (unsaved) {
    const { code } = (unsaved.cause ?? unsaved) as NodeJS.ErrnoException;
    onWarning(
      `${files.title} is from an earlier release, and its new terms could not be saved (${code}), so they are made each time it opens. Open it once where it can be written.`,
    );
  }
  return parts;
}
