import { tf } from "./tf.js";

let seed = 0;
export const random = (...shape) => tf.randomNormal(shape, 0, 1, "float32", ++seed);
export const ints = (length, value) => Int32Array.from({ length }, (_, i) => value(i));

/** Values as a file would hold them, in chunks of seven rows. */
export function stored(dtype, values, shape) {
  const words = new Uint32Array(values.buffer, values.byteOffset, values.length);
  const bytes = new Uint8Array(
    (dtype === "BF16" ? Uint16Array.from(words, (bits) => bits >>> 16) : words.slice()).buffer,
  );
  const rowBytes = bytes.length / shape[0];
  return {
    dtype,
    shape,
    async *chunks() {
      for (let at = 0; at < bytes.length; at += 7 * rowBytes) yield bytes.subarray(at, at + 7 * rowBytes);
    },
  };
}
