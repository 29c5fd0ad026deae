/**
 * A bank on disk is one JSON Lines file: a header, then a memory on each line, with its vector in base64 if it has one.
 * A save writes a new file and renames it into place.
 */

import { randomUUID } from "node:crypto";
import { type FileHandle, mkdir, open } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { hashOf, InputError, lockFolder, writeAtomically } from "@proj/core";
import { z } from "zod";
import { checkMemory, type Memory } from "./memory.js";

const FORMAT = "proj-memory-bank";
const VERSION = 1;
/** A saver on another machine that has not touched its lock for this long is taken for dead. */
const STALE_LOCK_MS = 5000;
const LOCK_WAIT_MS = 15_000;
const LINES_IN_A_WRITE = 1000;

const headerSchema = z.object({
  format: z.literal(FORMAT),
  version: z.int(),
  /** New at each save, so that a saver can tell whether the file is still the one that it read. */
  revision: z.string(),
  count: z.int().min(0),
  nextId: z.int().min(1),
  encoder: z.object({ fingerprint: z.string(), dimensions: z.int().min(1) }).optional(),
});

type Header = z.infer<typeof headerSchema>;

export interface BankContents extends Pick<Header, "nextId" | "encoder"> {
  revision?: string;
  entries: { memory: Readonly<Memory>; vector?: Float32Array }[];
}

/** Lines are read a character a byte and decoded here, since Node's own decoding would garble invalid text. */
const AS_BYTES = { encoding: "latin1" } as const;
const utf8 = new TextDecoder("utf-8", { fatal: true });

function parseLine(line: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(utf8.decode(Buffer.from(line, "latin1"))) ?? undefined;
  } catch {
    return undefined;
  }
}

function parseHeader(line: string, path: string): Header {
  const found = parseLine(line);
  if (found?.format === FORMAT && Number(found.version) > VERSION) {
    throw new InputError(
      `${path} has format version ${found.version}, and this release reads ${VERSION}. Upgrade.`,
    );
  }
  const { data } = headerSchema.safeParse(found);
  if (data) return data;
  throw new InputError(`${path} is not a memory bank, or its first line is damaged. Choose another file.`);
}

/** Gives nothing where there is no such file. */
async function reading<T>(path: string, read: (file: FileHandle) => Promise<T>): Promise<T | undefined> {
  let file: FileHandle | undefined;
  try {
    file = await open(path);
    return await read(file);
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    if (code === "ENOENT") return undefined;
    throw code ? new InputError(`Cannot read ${path} (${message}). Check the path.`, { cause }) : cause;
  } finally {
    await file?.close();
  }
}

export function readBankFile(path: string): Promise<BankContents | undefined> {
  return reading(path, async (file) => {
    let header: Header | undefined;
    const entries: BankContents["entries"] = [];
    let number = 0;
    for await (const line of file.readLines(AS_BYTES)) {
      number++;
      if (line.trim() === "") continue;
      if (!header) {
        header = parseHeader(line, path);
        continue;
      }
      const row = parseLine(line);
      if (!row)
        throw new InputError(
          `${path}, line ${number}, is cut off or damaged, or is not UTF-8. Mend it, or restore a copy.`,
        );
      const bytes = Buffer.from(typeof row.vector === "string" ? row.vector : "", "base64");
      const whole = bytes.length === 4 * (header.encoder?.dimensions ?? -1);
      entries.push({
        memory: checkMemory(row, `${path}, line ${number},`),
        // A stored vector only saves embedding the text again, so one of the wrong length is dropped.
        vector: whole ? new Float32Array(new Uint8Array(bytes).buffer) : undefined,
      });
    }
    header ??= parseHeader("", path);
    if (entries.length === header.count) return { ...header, entries };
    throw new InputError(
      `${path} has ${entries.length} memories, and its first line says ${header.count}. Restore a copy, or mend "count" if you edited it.`,
    );
  });
}

function* linesOf({ entries, nextId, encoder }: BankContents, revision: string): Generator<string> {
  const header: Header = {
    format: FORMAT,
    version: VERSION,
    revision,
    count: entries.length,
    nextId,
    encoder,
  };
  yield `${JSON.stringify(header)}\n`;
  for (let start = 0; start < entries.length; start += LINES_IN_A_WRITE) {
    const lines = entries.slice(start, start + LINES_IN_A_WRITE).map(({ memory, vector }) => {
      const bytes = vector && Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength);
      return `${JSON.stringify({ ...memory, vector: bytes?.toString("base64") })}\n`;
    });
    yield lines.join("");
  }
}

/** Replaces the file only if it is absent or still has `contents.revision`, and gives the new revision. */
export async function writeBankFile(path: string, contents: BankContents): Promise<string> {
  let lost = false;
  let unlock: (() => Promise<void>) | undefined;
  const revision = randomUUID();
  function* linesWhileLocked(): Generator<string> {
    yield* linesOf(contents, revision);
    if (lost) throw new Error("its lock was lost");
  }
  try {
    await mkdir(dirname(path), { recursive: true });
    unlock = await lockFolder(dirname(path), {
      // Each bank of a folder has its own lock. Some file systems ignore letter case.
      name: `bank-${hashOf(basename(path).toLowerCase()).slice(0, 8)}`,
      staleMs: STALE_LOCK_MS,
      waitMs: LOCK_WAIT_MS,
      refusal: (holder) => `Cannot save ${path}, since ${holder} is still saving it. Save again later.`,
      onLost() {
        lost = true;
      },
    });
    const current = await reading(path, async (file) => {
      for await (const line of file.readLines(AS_BYTES)) return parseHeader(line, path);
    });
    if (current && current.revision !== contents.revision) {
      throw new InputError(
        `${path} holds memories that this bank has not read, and saving would lose them. Open it and repeat the changes, or save to another file.`,
      );
    }
    await writeAtomically(path, linesWhileLocked());
    return revision;
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    throw new InputError(
      `Cannot save ${path} (${(cause as Error).message}). What was saved before is intact. Mend that and save again.`,
      { cause },
    );
  } finally {
    await unlock?.();
  }
}
