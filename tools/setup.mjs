// Installs and builds the workspace on a machine that has only Node, npm and a C++ compiler.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

const root = new URL("..", import.meta.url);
const { packageManager } = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));

const env = { TURBO_TELEMETRY_DISABLED: "1", ...process.env };

function run(command) {
  // Output goes to stderr, so that stdout belongs to whatever runs after the set-up.
  const { status } = spawnSync(command, { cwd: root, shell: true, env, stdio: ["inherit", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

run(`npx --yes ${packageManager} install --frozen-lockfile --config.confirmModulesPurge=false`);
run(`npx --yes ${packageManager} build`);
