import { mkdir, readdir, rm, rmdir } from "node:fs/promises";
import { join } from "node:path";
import { explainWriteFailure, InputError, lockFolder } from "@proj/core";
import { EDITION_PREFIX, editionName } from "./editions.js";
import type { Files } from "./files.js";
import { STALE_LOCK_MS } from "./limits.js";
import {
  CHECKPOINT,
  DRAFT,
  FINISHED,
  PASSAGES,
  ROWS,
  readManifest,
  SEGMENT_FILE,
  SEGMENT_KINDS,
  segmentFile,
  sizeOf,
  VECTORS,
} from "./manifest.js";

export interface Claim {
  /** Aborts with the caller's signal, or if the lock is lost. */
  signal: AbortSignal;
  /** Tidies the folder and lets it go. */
  release(): Promise<void>;
}

const DATA_FILES = [PASSAGES, ROWS, VECTORS];
const LOCK = "index-build";
/** The lock of earlier releases was a folder, which a killed builder left behind. */
const OLD_LOCK = "index-build.lock";

/** Takes a folder for one builder. It waits long enough for the lock of a builder killed on another machine to go stale. */
export async function claimFolder(folder: string, files: Files, signal?: AbortSignal): Promise<Claim> {
  const refuse = (error: Error): never => {
    signal?.throwIfAborted();
    if (error instanceof InputError) throw error;
    if (/^(ENOSPC|EDQUOT)$/.test((error as NodeJS.ErrnoException).code ?? ""))
      explainWriteFailure(folder, error);
    throw new InputError(`Cannot build an index in ${folder} (${error.message}). Choose another folder.`);
  };
  const created = await mkdir(folder, { recursive: true }).catch(refuse);
  const isOurs = (name: string): boolean =>
    name.startsWith(`.${LOCK}-`) || name === OLD_LOCK || name === DRAFT;
  const other = (await readdir(folder).catch(refuse)).find((name) => !isOurs(name));
  // The checkpoint is read first, because a builder that finishes meanwhile renames it to the finished
  // manifest.
  if (other && !(await readManifest(files, CHECKPOINT)) && !(await readManifest(files, FINISHED))) {
    throw new InputError(
      `${folder} holds ${other}, and is not a search index. Choose a new or empty folder.`,
    );
  }
  const lost = new AbortController();
  const unlock = await lockFolder(folder, {
    name: LOCK,
    staleMs: STALE_LOCK_MS,
    waitMs: STALE_LOCK_MS + 1000,
    refusal: (holder) =>
      `Another build is using ${folder}: ${holder}. Wait for it to end, or choose another folder.`,
    onLost: () => lost.abort(new Error(`This build lost its lock on ${folder}. Build again to resume.`)),
    signal,
  }).catch(refuse);
  return {
    signal: AbortSignal.any(signal ? [signal, lost.signal] : [lost.signal]),
    async release() {
      if (lost.signal.aborted) return unlock();
      await tidy(folder, files).finally(unlock);
      if (created && (await readdir(folder)).length === 0) await rmdir(folder);
    },
  };
}

/** Removes the files that neither manifest needs. After a build that saved nothing, that is all of them. */
async function tidy(folder: string, files: Files): Promise<void> {
  const manifests = [await readManifest(files, FINISHED), await readManifest(files, CHECKPOINT)];
  const needed = manifests.flatMap((manifest) => {
    if (!manifest || sizeOf(manifest) === 0) return [];
    const ofSegments = manifest.segments.flatMap((segment) =>
      SEGMENT_KINDS.map((kind) => segmentFile(kind, segment)),
    );
    return [...DATA_FILES, ...ofSegments].map((name) => editionName(manifest, name));
  });
  const spare = (await readdir(folder)).filter((name) => isOfAnEdition(name) && !needed.includes(name));
  // The checkpoint marks the folder as an index's, so it outlasts the data.
  if (needed.length === 0) spare.push(DRAFT, CHECKPOINT);
  for (const name of [...spare, OLD_LOCK]) await rm(join(folder, name), { force: true, recursive: true });
}

function isOfAnEdition(name: string): boolean {
  const plain = name.replace(EDITION_PREFIX, "");
  return (
    SEGMENT_FILE.test(plain) ||
    DATA_FILES.includes(plain) ||
    (plain !== name && [CHECKPOINT, DRAFT].includes(plain))
  );
}
