import { spawnSync } from "node:child_process";
import { tmpdir } from "node:os";
import { delimiter } from "node:path";
import { ROOT } from "../workspace.mjs";

/** A user's environment: without what `npm run` adds, and without the checkout's programs. */
export const USER_ENV = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD$|NODE_PATH$)/.test(name)),
  ),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.startsWith(ROOT))
    .join(delimiter),
  PROJ_DEVICE: "cpu",
  TURBO_TELEMETRY_DISABLED: "1",
};

export const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** Runs a shell command, and throws with its output if it fails. */
export function run(command, cwd, env = {}) {
  const options = {
    cwd,
    env: { ...USER_ENV, ...env },
    shell: true,
    encoding: "utf8",
    maxBuffer: 1e8,
    timeout: 1_800_000,
  };
  const { status, error, stdout, stderr } = spawnSync(command, options);
  if (status !== 0) throw new Error(`${command} failed:\n${error ?? (stdout + stderr).slice(-4000)}`);
  return { stdout, stderr };
}

/** Runs the text of an ES module. */
export const runModule = (source, cwd) => run(`node --input-type=module --eval ${quoted(source)}`, cwd);

/** The path of the program of `NAME@VERSION`, for where npx cannot stand in between. */
export function programOf(release) {
  const [name] = release.split("@");
  return run(`npx --yes --package ${release} --call 'command -v ${name}'`, tmpdir()).stdout.trim();
}
