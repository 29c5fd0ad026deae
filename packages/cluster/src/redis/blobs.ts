import { deserialize } from "node:v8";
import type { Redis } from "ioredis";

/** Names bytes in Redis, which hold a `T`. */
export interface Shared<T = unknown> {
  key: string;
  chunks: number;
  /** Never set: it only carries the type. */
  holds?: T;
}

/** Redis takes no value above 512 MB, and answers nobody else while it copies one. */
const CHUNK_BYTES = 2 ** 22;

export const BLOB_LOST = "Redis has lost data that the job needs";

export function blobOf<T>(key: string, bytes: Uint8Array): Shared<T> {
  return { key, chunks: Math.ceil(bytes.length / CHUNK_BYTES) };
}

/** Writing the same bytes again changes nothing, so a connection may repeat a command that it was cut off in. */
export async function writeBlob(
  redis: Redis,
  blob: Shared,
  bytes: Uint8Array,
  seconds?: number,
): Promise<void> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let i = 0; i < blob.chunks; i++) {
    await redis.hset(blob.key, i, buffer.subarray(i * CHUNK_BYTES, (i + 1) * CHUNK_BYTES));
    if (seconds) await redis.expire(blob.key, seconds);
  }
}

export async function hasBlob(redis: Redis, { key, chunks }: Shared): Promise<boolean> {
  return (await redis.hlen(key)) === chunks;
}

export async function readBlob(redis: Redis, { key, chunks }: Shared): Promise<Buffer> {
  const parts: Buffer[] = [];
  for (let i = 0; i < chunks; i++) {
    const part = await redis.hgetBuffer(key, String(i));
    if (!part) throw new Error(BLOB_LOST);
    parts.push(part);
  }
  return Buffer.concat(parts);
}

/** Values travel as structured clones, which hold typed arrays and maps, and cannot hold a function. */
export async function readShared<T>(redis: Redis, shared: Shared<T>): Promise<T> {
  return deserialize(await readBlob(redis, shared));
}
