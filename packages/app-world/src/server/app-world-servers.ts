import type { SkillTask, World } from "@proj/skill-library";
import { serverPool } from "./server-pool.js";
import { type AppWorldServersOptions, serverSettings } from "./server-settings.js";
import { serverWorld } from "./server-world.js";

export interface AppWorldServers {
  /** Waits for a free server. The signal ends the wait, or later closes the world. */
  open(task: SkillTask, options?: { signal?: AbortSignal }): Promise<World>;
}

/** Worlds on real AppWorld servers, each of which holds one at a time. */
export function appWorldServers(options: AppWorldServersOptions): AppWorldServers {
  const settings = serverSettings(options);
  const pool = serverPool(settings.urls, settings.waitSeconds);
  return {
    async open({ id }, { signal } = {}) {
      const url = await pool.take(signal);
      return serverWorld({ ...settings, url, taskId: id, signal, onClosed: () => pool.release(url) });
    },
  };
}
