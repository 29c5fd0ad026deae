import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { tempFolder } from "#test-support";
import { readSafetensors } from "./read-safetensors.js";
import { readValues, sizeOf, storeValues } from "./stored-tensor.js";
import { writeSafetensors } from "./write-safetensors.js";

const tensor = fc.array(fc.nat(3), { maxLength: 4 }).chain((shape) => {
  const values = fc.float32Array({ minLength: sizeOf(shape), maxLength: sizeOf(shape) });
  return fc.record({ shape: fc.constant(shape), values });
});

it("gives back any tensors under any names", async () => {
  const path = join(tempFolder(), "a.safetensors");
  const property = fc.asyncProperty(fc.map(fc.string({ unit: "grapheme" }), tensor), async (written) => {
    const stored = [...written].map(([name, { shape, values }]) => [name, storeValues(shape, () => values)]);
    await writeSafetensors(path, new Map(stored));
    const read = new Map();
    for (const [name, found] of await readSafetensors(path))
      read.set(name, { shape: found.shape, values: await readValues(found) });
    expect(read).toEqual(written);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

it("refuses a name that is not valid text", async () => {
  const path = join(tempFolder(), "a.safetensors");
  await writeSafetensors(path, new Map([["cafe", storeValues([1], () => Float32Array.of(1))]]));
  writeFileSync(path, readFileSync(path, "latin1").replace("cafe", "café"), "latin1");
  await expect(readSafetensors(path)).rejects.toThrow("its list of tensors is not valid UTF-8");
});
