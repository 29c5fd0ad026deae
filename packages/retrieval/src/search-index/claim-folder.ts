import { mkdir, readdir, rm, rmdir } from "node:fs/promises";
import { join, resolve } from "node:path";
import pRetry from "p-retry";
import { InputError } from "../input-error.js";
import type { Files } from "./files.js";
import { STALE_LOCK_MS } from "./limits.js";
import {
  CHECKPOINT,
  DRAFT,
  FINISHED,
  LOCK,
  PASSAGES,
  ROWS,
  readManifest,
  SEGMENT_FILE,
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

const POLL_MS = 250;

/** Takes a folder for one builder. It waits long enough for a killed builder's lock to go stale. */
export async function claimFolder(folder: string, files: Files, signal?: AbortSignal): Promise<Claim> {
  const refuse = (error: NodeJS.ErrnoException): never => {
    signal?.throwIfAborted();
    throw new InputError(
      error.code === "ELOCKED"
        ? `Another build is using ${folder}. Wait for it to end, or choose another folder.`
        : `Cannot build an index in ${folder} (${error.message}). Choose another folder.`,
    );
  };
  const created = await mkdir(folder, { recursive: true }).catch(refuse);
  const other = (await readdir(folder).catch(refuse)).find((name) => name !== LOCK && name !== DRAFT);
  // In this order, because a builder that finishes renames the first to the second.
  if (other && !(await readManifest(files, CHECKPOINT)) && !(await readManifest(files, FINISHED))) {
    throw new InputError(
      `${folder} holds ${other}, and is not a search index. Choose a new or empty folder.`,
    );
  }
  // Loaded late, because it patches `fs` and listens for signals.
  const { lock } = (await import("proper-lockfile")).default;
  const lost = new AbortController();
  const onCompromised = (cause: Error): void =>
    lost.abort(new Error(`This build lost its lock on ${folder}. Build again to resume.`, { cause }));
  const settings = { lockfilePath: resolve(folder, LOCK), stale: STALE_LOCK_MS, update: 1000, onCompromised };
  const unlock = await pRetry(() => lock(folder, settings), {
    // A new lock's time can be up to a second ahead.
    retries: (STALE_LOCK_MS + 1500) / POLL_MS,
    minTimeout: POLL_MS,
    factor: 1,
    shouldRetry: ({ error }) => !signal?.aborted && (error as NodeJS.ErrnoException).code === "ELOCKED",
  }).catch(refuse);
  return {
    signal: AbortSignal.any(signal ? [signal, lost.signal] : [lost.signal]),
    async release() {
      if (lost.signal.aborted) return;
      await tidy(folder, files).finally(unlock);
      if (created && (await readdir(folder)).length === 0) await rmdir(folder);
    },
  };
}

/** Removes the files that neither manifest needs. After a build that saved nothing, that is all of them. */
async function tidy(folder: string, files: Files): Promise<void> {
  const manifests = [await readManifest(files, FINISHED), await readManifest(files, CHECKPOINT)];
  const needed = manifests
    .flatMap((manifest) => manifest?.segments ?? [])
    .flatMap((segment) => [segmentFile("terms", segment), segmentFile("graph", segment)]);
  const spare = (await readdir(folder)).filter((name) => SEGMENT_FILE.test(name) && !needed.includes(name));
  const empty = !manifests.some((manifest) => manifest && sizeOf(manifest) > 0);
  // The checkpoint marks the folder as an index's, so it outlasts the data.
  if (empty) spare.push(PASSAGES, ROWS, VECTORS, DRAFT, CHECKPOINT);
  for (const name of spare) await rm(join(folder, name), { force: true });
}
