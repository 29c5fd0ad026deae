import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "#test-support";
import { buildIndex } from "./build-index.js";

export const contents = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "base64")]));

/** Builds and closes an index, and gives its folder. */
export async function built({ folder = tempFolder(), ...options }) {
  await (await buildIndex({ folder, ...options })).close();
  return folder;
}

/** Runs a build until `done` passages are indexed. */
export async function interrupted({ folder = tempFolder(), ...options }, done) {
  const controller = new AbortController();
  const onProgress = (progress) => progress.done >= done && controller.abort();
  await built({ folder, ...options, onProgress, signal: controller.signal }).catch(() => {});
  if (!controller.signal.aborted) throw new Error("The build was not interrupted.");
  return folder;
}
