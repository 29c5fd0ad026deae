import { InputError } from "@proj/core";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { largestGap } from "#test-support";
import { DeviceError } from "../device-error.js";
import { ints, random } from "../operands.test-util.js";
import { tf } from "../tf.js";
import { startSoftware, trained, weightFor } from "./against-plain.test-util.js";
import { BufferPool } from "./buffer-pool.js";
import { Commands } from "./commands.js";
import { openDevice } from "./open-device.js";
import { DeviceStorage } from "./storage.js";
import { DEFAULT_TILES } from "./tiles.js";
import { tune } from "./tune.js";

it("refuses a software driver unless it is allowed", async () => {
  expect(await startSoftware()).toMatchObject({
    software: true,
    device: expect.stringMatching(/SwiftShader/),
  });
  const refusal = startSoftware({ allowSoftware: false });
  await expect(refusal).rejects.toThrow(InputError);
  await expect(refusal).rejects.toThrow(/computes on the processor. Install the GPU's driver/);
});

it("takes tile sizes from the environment, under those of the caller", async () => {
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv("PROJ_WEBGPU_TILES", '{"rows": 32}');
  expect((await startSoftware()).tiles.rows).toBe(32);
  expect((await startSoftware({ tiles: { rows: 16 } })).tiles.rows).toBe(16);
});

it("tunes by timing the entrants that fit the device, and frees what it used", async () => {
  await startSoftware();
  const { device, instance } = await openDevice();
  onTestFinished(() => void [instance, device.destroy()]);
  const pool = new BufferPool(device, 2 ** 20);
  const commands = new Commands(device, pool);
  const gpu = { pool, commands, storage: new DeviceStorage(pool, commands), tiles: DEFAULT_TILES };
  const held = pool.usedBytes;
  const small = { rows: 16, columns: 16, threadRows: 4 };
  const tooManyThreads = { rows: 128, columns: 128, threadRows: 4 };
  // On a processor, 256 threads for a sum of 16 take many times as long as 16 threads.
  const narrow = { rows: 64, entrants: [{ narrowThreads: 256 }, { narrowThreads: 16 }] };
  const plan = {
    weight: [64, 16],
    tiled: { rows: 16, entrants: [tooManyThreads, small] },
    narrow,
    milliseconds: 100,
  };
  expect(await tune(gpu, device.limits, plan)).toEqual({ ...DEFAULT_TILES, ...small, narrowThreads: 16 });
  expect(pool.usedBytes).toBe(held);
});

describe("a tensor that a kernel wrote", () => {
  it("is read only asynchronously, and with others in one read-back", async () => {
    const { ops } = await startSoftware();
    const results = [1, 2, 3].map((value) => ops.swiglu(tf.tensor2d([[40, value]])));
    expect(() => results[0].dataSync()).toThrow(/cannot be read synchronously/);
    const { readBacks } = ops.traffic();
    const values = await Promise.all(results.map((result) => result.data()));
    expect(values.map(([value]) => value)).toEqual([40, 80, 120]);
    expect(ops.traffic().readBacks).toBe(readBacks + 1);
  });

  it("goes through stock ops on the device, in order with ours", async () => {
    const { ops } = await startSoftware();
    const x = random(5, 3);
    const reversed = (t) =>
      ops.gatherRows(
        [t],
        ints(5, (i) => 4 - i),
      );
    const { readBacks } = ops.traffic();
    const result = reversed(tf.where(tf.greater(reversed(x), 0), tf.mul(reversed(x), 2), tf.zeros([5, 3])));
    expect(ops.traffic().readBacks).toBe(readBacks);
    expect(
      largestGap(
        await result.data(),
        x.dataSync().map((value) => Math.max(0, 2 * value)),
      ),
    ).toBe(0);
  });

  it("is left as it was when a cache that shares its memory grows", async () => {
    const { ops } = await startSoftware();
    const row = (value) => tf.tensor2d([[value]]);
    const cache = ops.appendRows(ops.reserveRows(8, 1), row(1));
    const copy = tf.clone(cache);
    const grown = [ops.appendRows(cache, row(2)), ops.appendRows(copy, row(3))];
    expect(await Promise.all(grown.map((tensor) => tensor.array()))).toEqual([
      [[1], [2]],
      [[1], [3]],
    ]);
  });
});

it("holds no more of the device after twenty gradients than after the first few", async () => {
  const { ops, memory, finish } = await startSoftware();
  const [head] = await weightFor(ops, "BF16", 20, 8);
  const [x, norm, lora] = [random(6, 8), trained(8), { down: trained(8, 4), up: trained(4, 20), scale: 1 }];
  const tokens = ints(6, (i) => i);
  const loss = () => ops.scoreTokens(ops.rmsNorm(x, norm, 1e-5), head(ops), { tokens, temperature: 1, lora });
  const held = [];
  for (let round = 0; round < 20; round++) {
    tf.tidy(() => void tf.grads(loss)([x, norm, lora.down, lora.up], random(6, 2)));
    await finish();
    held.push(memory());
  }
  expect(held[19]).toEqual(held[3]);
});

it("reports a lost device at every read, and opens another when started again", async () => {
  const { ops, close } = await startSoftware();
  const result = ops.gelu(random(2, 2));
  close();
  await expect(result.data()).rejects.toThrow(DeviceError);
  await expect(ops.sumsOfSquares([result])).rejects.toThrow(/The device was lost/);
  expect(await (await startSoftware()).ops.sumsOfSquares([tf.tensor1d([3, 4])])).toEqual([25]);
});
