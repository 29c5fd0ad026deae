import type { Dtype } from "../../safetensors/stored-tensor.js";

/** How a buffer is read. `ragged` is F32 whose rows do not start at multiples of four values. */
export type Format = Dtype | "ragged";

export const QUAD_ELEMENT: Record<Format, string> = {
  ragged: "f32",
  F32: "vec4f",
  BF16: "vec2u",
  F16: "vec2u",
};

/**
 * Defines `NAMEQuad(at, remaining)`: the four values from index `at`. Past the `remaining` values of
 * their row they are zeros, which in any format but `ragged` the buffer itself must hold.
 */
export function quadReader(name: string, format: Format): string {
  const body = {
    ragged: `
      let values = vec4f(${name}[at], ${name}[at + 1], ${name}[at + 2], ${name}[at + 3]);
      return select(vec4f(), values, vec4u(0, 1, 2, 3) < vec4u(remaining));`,
    F32: `return ${name}[at / 4];`,
    BF16: `
      let pairs = ${name}[at / 4];
      return bitcast<vec4f>(vec4u(pairs.x << 16, pairs.x & 0xffff0000, pairs.y << 16, pairs.y & 0xffff0000));`,
    F16: `
      let pairs = ${name}[at / 4];
      return vec4f(unpack2x16float(pairs.x), unpack2x16float(pairs.y));`,
  }[format];
  return `fn ${name}Quad(at: u32, remaining: u32) -> vec4f { ${body} }`;
}

/** Column `i` of the result is `a` times `b[i]`. */
export const OUTER = `
  fn outer(a: vec4f, b: vec4f) -> mat4x4f { return mat4x4f(a * b.x, a * b.y, a * b.z, a * b.w); }`;
