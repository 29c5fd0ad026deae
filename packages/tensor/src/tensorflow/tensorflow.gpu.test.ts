import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { beforeAll, expect, it, vi } from "vitest";
import { ROOT, relativeError, tempFolder } from "#test-support";
import { ops, useBackend } from "../backend.js";
import { ints, random, stored } from "../operands.test-util.js";
import { tf } from "../tf.js";
import { run, scope } from "./eager.js";
import { nameFailures } from "./name-failures.js";

beforeAll(() => useBackend({ backend: "tensorflow" }));

/** Counts the calls into TensorFlow that `work` makes. */
async function traffic(work) {
  const backend = tf.backend();
  const { binding } = backend;
  const names = ["executeOp", "createTensor", "tensorDataSync"];
  const spies = Object.fromEntries(names.map((name) => [name, { value: vi.fn(binding[name]) }]));
  backend.binding = Object.create(binding, spies);
  try {
    await work();
  } finally {
    backend.binding = binding;
  }
  const [calls, uploads, reads] = names.map((name) => spies[name].value.mock);
  const floatUploads = uploads.calls.filter(([, , values]) => values instanceof Float32Array);
  return {
    ops: calls.calls.length,
    uploads: floatUploads.length,
    read: reads.results.map(({ value }) => value.length),
  };
}

/** Every kind of op in a decoder's layer, forward and backward, over `rows` tokens. */
async function layerOver(rows) {
  const weight = await ops().freeze(stored("BF16", random(16, 16).dataSync(), [16, 16]), "fp32");
  const wide = await ops().freeze(stored("BF16", random(32, 16).dataSync(), [32, 16]), "fp32");
  const [x, angles, gain] = [random(rows, 16), random(rows, 8), random(16)];
  const lora = { down: random(16, 2), up: random(2, 16), scale: 2 };
  const tree = { headSize: 8, slots: ints(rows, (i) => i), parents: ints(rows, (i) => (i >> 1) - 1) };
  const forward = () => {
    const query = ops().rotate(ops().linear(ops().rmsNorm(x, gain, 1e-6), weight, { lora }), angles);
    return ops().swiglu(ops().linear(ops().attention(query, query, x, tree), wide));
  };
  const layer = () => tf.dispose(tf.grads(forward)([x, lora.down, lora.up], x));
  layer();
  return layer;
}

it("runs a layer in as many ops whatever its rows, with no float sent or read and no handle left", async () => {
  const few = await traffic(await layerOver(3));
  const layer = await layerOver(200);
  const handles = tf.backend().binding.getNumOfTensors();
  expect(await traffic(layer)).toEqual({ ops: few.ops, uploads: 0, read: [] });
  expect(few.ops).toBeGreaterThan(0);
  expect(tf.backend().binding.getNumOfTensors()).toBe(handles);
});

it("reads back three numbers for each draw, at once", async () => {
  const drawing = { rows: Int32Array.of(0, 1, 1), uniforms: Float64Array.of(0.2, -1, 0.7), temperature: 1 };
  expect((await traffic(() => ops().draw(random(2, 8), random(500, 8), drawing))).read).toEqual([9]);
});

it("draws a token of the far tail, and gives NaN for a row of NaN", async () => {
  const head = tf.tensor2d([0, -20, -20], [3, 1]);
  const drawing = { rows: Int32Array.of(0, 1), uniforms: Float64Array.of(1 - 3e-9, 0.5), temperature: 1 };
  const [tail, spoilt] = await ops().draw(tf.tensor2d([[1], [Number.NaN]]), head, drawing);
  expect([tail.token, spoilt.logprob]).toEqual([1, Number.NaN]);
});

it("attends over a forest that takes several blocks as the native kernels do", async () => {
  const parents = ints(2100, (i) => (i % 800 === 0 ? -1 : i % 50 === 49 ? i - 7 : i - 1));
  const tree = { headSize: 2, slots: ints(2100, (i) => i), parents };
  const results = [];
  const values = [16, 4, 4, 16].map((width) => random(2100, width).arraySync());
  for (const backend of ["native", "tensorflow"]) {
    await useBackend({ backend });
    const [query, key, value, dOut] = values.map((rows) => tf.tensor2d(rows));
    const attend = () => ops().attention(query, key, value, tree);
    const { value: out, grads } = tf.valueAndGrads(attend)([query, key, value], dOut);
    results.push([out, ...grads].map((tensor) => tensor.dataSync()));
  }
  for (const [i, expected] of results[0].entries())
    expect(relativeError(results[1][i], expected)).toBeLessThan(1e-5);
});

it("keeps a weight in bf16 at that precision, and rounds only its products", async () => {
  const source = stored("BF16", random(75, 82).dataSync(), [75, 82]);
  const [x, dOut] = [random(19, 82), random(19, 75)];
  const results = [];
  for (const precision of ["fp32", "bf16"]) {
    const weight = await ops().freeze(source, precision);
    const { value, grad } = tf.valueAndGrad((input) => ops().linear(input, weight))(x, dOut);
    results.push([ops().embed(weight, Int32Array.of(74, 0)), value, grad].map((tensor) => tensor.dataSync()));
  }
  const [rows, ...products] = results[0].map((exact, i) => relativeError(results[1][i], exact));
  expect(rows).toBe(0);
  expect(Math.min(...products)).toBeGreaterThan(0);
  expect(Math.max(...products)).toBeLessThan(1e-2);
});

it("refuses a token outside the vocabulary, and a weight that was disposed of", async () => {
  const weight = await ops().freeze(stored("F32", random(5, 2).dataSync(), [5, 2]), "fp32");
  expect(() => ops().embed(weight, Int32Array.of(5))).toThrow("Index 5 is outside 0 to 4.");
  weight.dispose();
  expect(() => ops().embed(weight, Int32Array.of(0))).toThrow(/after it was disposed of/);
});

it("says that the device is out of memory, and still works", async () => {
  expect(() => scope(() => run("Fill", [[2 ** 25, 2 ** 25], 1]))).toThrow(
    expect.objectContaining({
      name: "DeviceError",
      message: expect.stringMatching(/out of memory.*`maxMemory`/),
    }),
  );
  expect(await ops().sumsOfSquares([tf.tensor1d([3, 4])])).toEqual([25]);
});

it.each([
  ["13\nMessage: Failed copying input tensor: Dst tensor is not initialized.", /ran out of memory/],
  [
    "13\nMessage: CUDA_ERROR_ILLEGAL_ADDRESS: an illegal memory access",
    /lost \(CUDA_ERROR_ILLEGAL_ADDRESS\)/,
  ],
  ["3\nMessage: Incompatible shapes", /^Invalid TF_Status: 3/],
])("tells CUDA's failures from other errors: %j", (status, message) => {
  const executeOp = () => {
    throw new Error(`Invalid TF_Status: ${status}`);
  };
  expect(() => nameFailures({ executeOp }).executeOp()).toThrow(message);
});

function inNewProcess(script, env) {
  return spawnSync(process.execPath, ["--input-type=module", "-e", script], {
    cwd: join(ROOT, "packages/tensor"),
    env: { ...process.env, ...env },
    encoding: "utf8",
  });
}

it("works in silence without the helpers that Node 23 dropped", () => {
  const script = `import util from "node:util";
    import { tf, useBackend } from "@proj/tensor";
    delete util.isNullOrUndefined;
    delete util.isArray;
    await useBackend({ backend: "tensorflow" });
    console.log(tf.concat([[1], [2]]).sum().arraySync());`;
  expect(inNewProcess(script)).toMatchObject({ stdout: "3\n", stderr: "" });
});

it("says how to build a binding that is missing", () => {
  const script = `import { useBackend } from "@proj/tensor";
    await useBackend({ backend: "tensorflow" }).catch((error) => console.log(String(error)));`;
  const { stdout } = inNewProcess(script, { PROJ_TENSORFLOW_BINDING: join(tempFolder(), "absent.node") });
  expect(stdout).toMatch(/^InputError: .*no binding at .*run: node .*build-tensorflow\.mjs PREFIX/);
});
