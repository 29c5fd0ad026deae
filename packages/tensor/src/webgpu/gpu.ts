import type { BufferPool } from "./buffer-pool.js";
import type { Commands } from "./commands.js";
import type { DeviceStorage } from "./storage.js";
import type { Tiles } from "./tiles.js";

/** All that an op needs of the device. */
export interface Gpu {
  readonly pool: BufferPool;
  readonly commands: Commands;
  readonly storage: DeviceStorage;
  tiles: Tiles;
}
