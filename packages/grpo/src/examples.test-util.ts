import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { ROOT, tempFolder } from "#test-support";

/** Runs an example as a user would, on the built packages, and gives what it printed. */
export async function runExample(name, model) {
  const args = ["--import", "tsx", `examples/${name}.ts`, model, tempFolder()];
  const env = { ...process.env, TSX_TSCONFIG_PATH: join(ROOT, "tsconfig.base.json") };
  const { stdout } = await promisify(execFile)(process.execPath, args, {
    cwd: join(ROOT, "packages/grpo"),
    env,
  });
  return JSON.parse(stdout);
}
