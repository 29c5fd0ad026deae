import { expect } from "vitest";
import { relativeError } from "#test-support";
import { random, stored } from "../operands.test-util.js";
import { plainOps } from "../plain-ops.js";
import { tf } from "../tf.js";
import { startWebgpu } from "./start-webgpu.js";
import { useSwiftShader } from "./swiftshader.test-util.js";

export function startSoftware(options = {}) {
  useSwiftShader();
  return startWebgpu({ allowSoftware: true, ...options });
}

export const trained = (...shape) => tf.variable(random(...shape));

function storedRandom(dtype, shape) {
  if (dtype !== "F16") return stored(dtype, random(...shape).dataSync(), shape);
  // The same two bytes, read as F16, are mostly between 1 and 2 in size.
  return { ...storedRandom("BF16", shape), dtype };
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
