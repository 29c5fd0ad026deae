import CRC32 from "crc-32";

export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}

/** CRC-32. Given the checksum of the bytes before these, it gives that of the whole. */
export function checksum(data: ArrayBufferView, before = 0): number {
  return CRC32.buf(bytesOf(data), before) >>> 0;
}
