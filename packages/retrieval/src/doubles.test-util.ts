import { createHash } from "node:crypto";
import { expect, vi } from "vitest";

export const inputError = (fragment) =>
  expect.objectContaining({ name: "InputError", message: expect.stringMatching(fragment) });

export function unit(values) {
  const norm = Math.hypot(...values);
  return Float32Array.from(values, (value) => value / norm);
}

/** Texts that share words get close vectors. */
export function wordEncoder(overrides = {}) {
  const vectorOf = (text) => {
    const digests = text.split(" ").map((word) => createHash("md5").update(word).digest());
    return unit(
      Array.from({ length: 16 }, (_, i) => digests.reduce((sum, bytes) => sum + bytes[i] - 127.4, 0)),
    );
  };
  const embed = vi.fn(async ({ texts }) => texts.map(vectorOf));
  return { name: "words", fingerprint: "words-1", dimensions: 16, embed, ...overrides };
}

export const embedded = (encoder) => encoder.embed.mock.calls.flatMap(([{ texts }]) => texts);

export const corpus = (size) =>
  Array.from({ length: size }, (_, i) => ({ id: `p${i}`, text: `fox${i % 3} owl${i % 5} item${i}` }));

export const ids = ({ hits }) => hits.map(({ id }) => id);
