// Runs the kernel calls on one build of the addon, and prints a digest of each call's results.
//
//   node run-kernels.mjs ADDON ROUNDS
import { createRequire } from "node:module";
import { kernelCalls, spoiltCalls } from "./kernel-calls.mjs";

const addon = createRequire(import.meta.url)(process.argv[2]);

const DIGESTED = [Float32Array, Float64Array, Int32Array];

/** A sum with uneven weights, which a wrong or misplaced value changes, and the scale to judge it by. */
function digest(values) {
  const weighted = values.reduce((sum, value, i) => sum + value * Math.sin(i + 1), 0);
  return [weighted, Math.sqrt(values.reduce((sum, value) => sum + value * value, 1))];
}

const report = {};
for (const [index, { name: set }] of addon.instructionSets.entries()) {
  addon.configure(index, 3);
  const digests = [];
  for (const [name, ...args] of kernelCalls(Number(process.argv[3]))) {
    addon[name](...args);
    addon.finish();
    const arrays = args.flat().filter((arg) => DIGESTED.some((Type) => arg instanceof Type));
    digests.push({ name, values: arrays.map(digest) });
  }
  let refused = 0;
  for (const [name, ...args] of spoiltCalls(1)) {
    try {
      addon[name](...args);
      addon.finish();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      refused++;
    }
  }
  report[set] = { digests, refused };
}
console.log(JSON.stringify(report));
