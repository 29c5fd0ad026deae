import { expect } from "vitest";
import { relativeError } from "#test-support";
import { plainOps } from "../plain-ops.js";
import { tf } from "../tf.js";
import { startWebgpu } from "./start-webgpu.js";
import { useSwiftShader } from "./swiftshader.test-util.js";

export function startSoftware(options = {}) {
  useSwiftShader();
  return startWebgpu({ allowSoftware: true, ...options });
}

let seed = 0;
export const random = (...shape) => tf.randomNormal(shape, 0, 1, "float32", ++seed);
export const trained = (...shape) => tf.variable(random(...shape));
export const ints = (length, value) => Int32Array.from({ length }, (_, i) => value(i));

/** Random values of a checkpoint's type, in chunks of seven rows. F16 is given the bits of numbers below 4. */
function storedRandom(dtype, shape) {
  const words = new Uint32Array(random(...shape).dataSync().buffer);
  const narrow = {
    BF16: (bits) => bits >>> 16,
    F16: (bits) => ((bits >>> 16) & 0x8000) | (((bits >>> 4) % 0x1400) + 0x3000),
  }[dtype];
  const bytes = new Uint8Array((narrow ? Uint16Array.from(words, narrow) : words).buffer);
  const step = (7 * bytes.length) / shape[0];
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += step) yield bytes.subarray(at, at + step);
  }
  return { dtype, shape, chunks };
}

/** A weight, as a function of the ops that will use it, and a list that holds it if it has a gradient. */
export async function weightFor(ops, kind, ...shape) {
  if (kind === "trained") {
    const weight = trained(...shape);
    return [() => weight, [weight]];
  }
  const source = storedRandom(kind, shape);
  const [own, plain] = [await ops.freeze(source, "fp32"), await plainOps.freeze(source, "fp32")];
  return [(given) => (given === plainOps ? plain : own), []];
}

/** Holds what `run` gives on the device, with its gradients by `sources`, against its plain definition. */
export async function expectPlain(ops, run, sources = []) {
  const plain = run(plainOps);
  const dOut = random(...plain.shape);
  const gradientsOn = (given) => (sources.length > 0 ? tf.grads(() => run(given))(sources, dOut) : []);
  const actual = [run(ops), ...gradientsOn(ops)];
  for (const [i, expected] of [plain, ...gradientsOn(plainOps)].entries()) {
    expect(actual[i].shape).toEqual(expected.shape);
    expect(relativeError(await actual[i].data(), await expected.data(), 1), `result ${i}`).toBeLessThan(1e-4);
  }
}
