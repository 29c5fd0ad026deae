import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { ROOT } from "#test-support";
import { useSwiftShader } from "./swiftshader.test-util.js";

// The benchmark never closes its device, so this also shows that a process ends by itself.
it("reads back no more often with more layers, and dispatches no more with a larger group", async () => {
  useSwiftShader();
  const flags = "--device cpu --layers 1,3 --groups 2,12 --prompt 4 --reply 3 --json".split(" ");
  const { stdout } = await promisify(execFile)(process.execPath, [
    join(ROOT, "tools/gpu-traffic.mjs"),
    ...flags,
  ]);
  const { rows } = JSON.parse(stdout);
  expect(rows.map(({ layers, groupSize }) => `${layers}x${groupSize}`)).toEqual([
    "1x2",
    "1x12",
    "3x2",
    "3x12",
  ]);
  for (const work of ["token", "update"]) {
    expect(rows.map((row) => row[work].readBacks)).toEqual([1, 1, 1, 1]);
    const [shallow, shallowWide, deep, deepWide] = rows.map((row) => row[work].dispatches);
    expect([shallowWide, deepWide]).toEqual([shallow, deep]);
    expect(deep).toBeGreaterThan(shallow);
    expect(rows[3][work].submissions).toBeLessThan(deep / 16);
  }
  // A layer launches 13 kernels, one more for its keys and values, and one for what the update will need.
  expect((rows[2].token.dispatches - rows[0].token.dispatches) / 2).toBeLessThanOrEqual(15);
  expect(rows.map(({ token, groupSize }) => token.bytesRead / groupSize)).toEqual([12, 12, 12, 12]);
});
