import { execFileSync } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const FOLDER = join(homedir(), ".cache/proj-libtensorflow-2.19.1");

/** What a process needs, from its start, to load that build. */
export const TENSORFLOW_ENV = {
  PROJ_TENSORFLOW_BINDING: join(FOLDER, "tensorflow.node"),
  LD_PRELOAD: join(FOLDER, "lib/libstdc++.so.6"),
};

/** Vitest calls this once, before any test that needs the binding. */
export function setup() {
  const script = fileURLToPath(new URL("../.ci/fetch-libtensorflow", import.meta.url));
  execFileSync(script, [FOLDER], { stdio: "inherit" });
}
