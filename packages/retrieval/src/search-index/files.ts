import { constants } from "node:buffer";
import { appendFile, type FileHandle, open, readFile, rename, stat, truncate } from "node:fs/promises";
import { join } from "node:path";
import { explainWriteFailure, InputError } from "@proj/core";
import { bytesOf, checksum } from "../bytes.js";

/** Where an index keeps its bytes. */
export interface Files {
  readonly folder?: string;
  /** Where a file lies on disk, if it does. */
  pathOf?(name: string): string;
  /** Begins a message: "The index in …". */
  readonly title: string;
  /** The number of bytes, or nothing if there is no such file. */
  size(name: string): Promise<number | undefined>;
  /** All of a file that a builder may replace at any moment, or nothing if there is none. */
  readWhole(name: string): Promise<Buffer | undefined>;
  /** Fills `target`, or throws. */
  read(name: string, start: number, target: ArrayBufferView): Promise<void>;
  /** Makes these bytes the end of the file, in place of whatever lay from `start` on. */
  write(name: string, start: number, data: ArrayBufferView): Promise<void>;
  rename(from: string, to: string): Promise<void>;
  close(): Promise<void>;
}

export function damaged({ title }: Pick<Files, "title">, name: string, how: string): InputError {
  return new InputError(
    `${title} is damaged: ${name} ${how}. Restore that file, or delete the folder and build the index again.`,
  );
}

export async function checkSize(files: Files, name: string, bytes: number): Promise<void> {
  const size = await files.size(name);
  if ((size ?? 0) >= bytes) return;
  throw damaged(files, name, size === undefined ? "is missing" : `is cut off at ${size} of ${bytes} bytes`);
}

/** Reads into a buffer of its own, so typed arrays of any width can be laid over it. */
export async function readChecked(
  files: Files,
  name: string,
  { start = 0, bytes, crc }: { start?: number; bytes: number; crc: number },
): Promise<ArrayBuffer> {
  await checkSize(files, name, start + bytes);
  const data = new Uint8Array(bytes);
  await files.read(name, start, data);
  if (checksum(data) !== crc) throw damaged(files, name, "fails its checksum");
  return data.buffer;
}

export class FolderFiles implements Files {
  readonly title: string;
  readonly #handles = new Map<string, Promise<FileHandle>>();

  /** The files whose names end as in `keptOpen` are read often and in small pieces. */
  constructor(
    readonly folder: string,
    readonly keptOpen: readonly string[],
  ) {
    this.title = `The index in ${folder}`;
  }

  pathOf(name: string): string {
    return join(this.folder, name);
  }

  size(name: string): Promise<number | undefined> {
    return this.#unlessMissing(stat(join(this.folder, name)).then(({ size }) => size));
  }

  readWhole(name: string): Promise<Buffer | undefined> {
    return this.#unlessMissing(readFile(join(this.folder, name)));
  }

  async read(name: string, start: number, target: ArrayBufferView): Promise<void> {
    const handle = await (this.#handles.get(name) ?? this.#open(name));
    try {
      const { bytesRead } = await handle.read(bytesOf(target), 0, target.byteLength, start);
      if (bytesRead < target.byteLength) throw damaged(this, name, "is cut off");
    } finally {
      if (!this.#isKeptOpen(name)) await handle.close();
    }
  }

  async write(name: string, start: number, data: ArrayBufferView): Promise<void> {
    const path = join(this.folder, name);
    try {
      if (((await this.size(name)) ?? 0) > start) await truncate(path, start);
      await appendFile(path, bytesOf(data), { flush: true });
    } catch (error) {
      explainWriteFailure(path, error);
    }
  }

  rename(from: string, to: string): Promise<void> {
    const path = join(this.folder, to);
    return rename(join(this.folder, from), path).catch((error) => explainWriteFailure(path, error));
  }

  async close(): Promise<void> {
    const handles = [...this.#handles.values()];
    this.#handles.clear();
    await Promise.all(handles.map(async (handle) => (await handle).close()));
  }

  #unlessMissing<Value>(reading: Promise<Value>): Promise<Value | undefined> {
    return reading.catch((error: NodeJS.ErrnoException) => {
      if (error.code === "ENOENT" || error.code === "ENOTDIR") return undefined;
      throw new InputError(`${this.title} cannot be read: ${error.message}`);
    });
  }

  #isKeptOpen(name: string): boolean {
    return this.keptOpen.some((ending) => name.endsWith(ending));
  }

  #open(name: string): Promise<FileHandle> {
    const opening = open(join(this.folder, name)).catch((error: Error) => {
      this.#handles.delete(name);
      throw new InputError(`${this.title} cannot be read: ${error.message}`);
    });
    if (this.#isKeptOpen(name)) this.#handles.set(name, opening);
    return opening;
  }
}

export class MemoryFiles implements Files {
  readonly title = "The index";
  readonly #files = new Map<string, { room: Buffer; size: number }>();

  async size(name: string): Promise<number | undefined> {
    return this.#files.get(name)?.size;
  }

  async readWhole(name: string): Promise<Buffer | undefined> {
    const file = this.#files.get(name);
    return file?.room.subarray(0, file.size);
  }

  async read(name: string, start: number, target: ArrayBufferView): Promise<void> {
    this.#files.get(name)?.room.copy(bytesOf(target), 0, start, start + target.byteLength);
  }

  async write(name: string, start: number, data: ArrayBufferView): Promise<void> {
    const size = start + data.byteLength;
    if (size > constants.MAX_LENGTH) {
      throw new InputError("The corpus is too large for an index in memory. Give the index a folder.");
    }
    let room = this.#files.get(name)?.room ?? Buffer.alloc(size);
    if (room.length < size) room = Buffer.concat([room], Math.min(2 * size, constants.MAX_LENGTH));
    room.set(bytesOf(data), start);
    this.#files.set(name, { room, size });
  }

  async rename(from: string, to: string): Promise<void> {
    const file = this.#files.get(from);
    this.#files.delete(from);
    if (file) this.#files.set(to, file);
  }

  async close(): Promise<void> {
    this.#files.clear();
  }
}
