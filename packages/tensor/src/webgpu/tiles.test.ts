import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, it, vi } from "vitest";
import { tempFolder } from "#test-support";
import { overrideTiles } from "./override-tiles.js";
import { DEFAULT_TILES } from "./tiles.js";
import { tunedTiles } from "./tuned-tiles.js";

const LEAST_LIMITS = { maxComputeInvocationsPerWorkgroup: 256, maxComputeWorkgroupStorageSize: 16_384 };
const TUNED = { ...DEFAULT_TILES, rows: 128 };

afterEach(() => vi.unstubAllEnvs());

it("has defaults that fit any device", () => {
  expect(overrideTiles(DEFAULT_TILES, {}, LEAST_LIMITS)).toEqual(DEFAULT_TILES);
});

it.each([
  ["{rows: 64}", /PROJ_WEBGPU_TILES must be JSON/],
  ['{"rows": 48}', /rows: .*16\|32\|64\|128/],
  ['{"row": 64}', /Unrecognized key: "row"/],
  [
    '{"rows": 128, "columns": 128}',
    /needs workgroups of 512 threads and 16896 bytes, and this GPU allows 256 and 16384/,
  ],
])("refuses the tiles %s", (text, message) => {
  vi.stubEnv("PROJ_WEBGPU_TILES", text);
  expect(() => overrideTiles(DEFAULT_TILES, undefined, LEAST_LIMITS)).toThrow(message);
});

it("tunes once for each device, and again if the cache is damaged", async () => {
  const cache = tempFolder();
  vi.stubEnv("XDG_CACHE_HOME", cache);
  const tune = vi.fn(async () => TUNED);
  for (const device of ["one", "two", "one", "two"]) expect(await tunedTiles(device, tune)).toEqual(TUNED);
  expect(tune).toHaveBeenCalledTimes(2);
  const folder = join(cache, "proj-tensor");
  for (const name of readdirSync(folder)) writeFileSync(join(folder, name), '{"tiles": {"rows": 7}}');
  expect(await tunedTiles("one", tune)).toEqual(TUNED);
  expect(tune).toHaveBeenCalledTimes(3);
});

it("goes on without a cache that cannot be written", async () => {
  const file = join(tempFolder(), "file");
  writeFileSync(file, "");
  vi.stubEnv("XDG_CACHE_HOME", file);
  expect(await tunedTiles("one", async () => TUNED)).toEqual(TUNED);
});
