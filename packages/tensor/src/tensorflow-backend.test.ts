import { expect, it, vi } from "vitest";
import { ops, useBackend } from "./backend.js";
import { silenced } from "./native/storage.js";
import { plainOps } from "./plain-ops.js";
import { tf } from "./tf.js";

/** Stands in for the binding, which registers a backend on import and says whether it found a GPU. */
const binding = Object.assign(silenced(new tf.MathBackendCPU()), { isUsingGpuDevice: false });
vi.doMock("@tensorflow/tfjs-node-gpu", () => ({
  registered: tf.registerBackend("tensorflow", () => binding),
}));

it("loads the binding when it is there, runs the plain definitions, and reports the real device", async () => {
  expect(await useBackend({ backend: "tensorflow" })).toMatchObject({
    backend: "tensorflow",
    device: expect.stringMatching(/^cpu/),
  });
  expect([tf.getBackend(), ops()]).toEqual(["tensorflow", plainOps]);
  await expect(useBackend({ device: "gpu" })).rejects.toThrow(/found no GPU. It needs an NVIDIA driver/);

  binding.isUsingGpuDevice = true;
  expect((await useBackend({ device: "gpu" })).device).toMatch(/^gpu/);
});
