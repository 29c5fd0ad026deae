import { createHash } from "node:crypto";
import { mkdir, readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { writeAtomically } from "../write-atomically.js";
import { type Tiles, tilesSchema } from "./tiles.js";
import { TUNING_PLAN } from "./tune.js";

/**
 * The tiles that `tune` gave on this device and driver, running it only if the cache has none.
 * A cache that cannot be read or written costs a tuning run, and nothing else.
 */
export async function tunedTiles(device: string, tune: () => Promise<Tiles>): Promise<Tiles> {
  const key = createHash("sha256")
    .update(JSON.stringify([device, TUNING_PLAN]))
    .digest("hex")
    .slice(0, 16);
  const path = join(
    process.env.XDG_CACHE_HOME || join(homedir(), ".cache"),
    "proj-tensor",
    `tiles-${key}.json`,
  );
  try {
    return tilesSchema.parse(JSON.parse(await readFile(path, "utf8")).tiles);
  } catch {
    const tiles = await tune();
    await mkdir(dirname(path), { recursive: true })
      .then(() => writeAtomically(path, `${JSON.stringify({ device, tiles }, null, 2)}\n`))
      .catch(() => {});
    return tiles;
  }
}
