import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { useBackend } from "@proj/tensor";
import { inject, onTestFinished } from "vitest";
import { useSwiftShader } from "../packages/tensor/src/webgpu/swiftshader.test-util.js";

export { CLIENTS, installClients } from "./clients.js";
export { asLines, benchmark, CORPUS, chats, fileWith, folderWith, serving } from "./data.js";
export { FAMILIES, modelWithTools } from "./models.js";
export { freePort, startRedis, until } from "./redis.js";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

// What tests allow must not land in the developer's own config folder.
process.env.XDG_CONFIG_HOME = join(tmpdir(), "proj-test-config");

export const fixture = (...parts) => join(ROOT, "fixtures", ...parts);
export const SMALL_MODEL = fixture("models/qwen3");
export const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
export const readRows = (path) =>
  readFileSync(path, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** Is removed when the test ends. */
export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), "proj-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs a package's example as a user would, on the built packages, with a model and a folder. It gives what was printed. */
export async function runExample(packageName, name, model) {
  const args = ["--import", "tsx", `examples/${name}.ts`, model, tempFolder()];
  const env = { ...process.env, TSX_TSCONFIG_PATH: join(ROOT, "tsconfig.base.json") };
  const cwd = join(ROOT, "packages", packageName);
  return JSON.parse((await promisify(execFile)(process.execPath, args, { cwd, env })).stdout);
}

const { instructionSets } = await useBackend({ backend: "native" });

/** The native backend on each instruction set that this processor has. */
export const NATIVE = instructionSets.map((name) => ({
  name,
  options: { backend: "native", instructionSet: name },
}));

/** These two run on the processor here: on libtensorflow's CPU build, and on SwiftShader. */
const GPU_BACKENDS = [
  { name: "tensorflow", options: { backend: "tensorflow" } },
  { name: "webgpu", options: { backend: "webgpu" }, slow: true },
];
const testsGpuBackends = inject("gpuBackends");
if (testsGpuBackends) useSwiftShader();

/** The backends of the project that is running. One that cannot start fails its tests. A slow one gets fewer rounds. */
export const BACKENDS = testsGpuBackends
  ? GPU_BACKENDS
  : [...NATIVE, { name: "js", options: { backend: "js" }, slow: true }];

/** The largest difference between two lists. It is NaN, which fails any comparison, if their lengths differ. */
export function largestGap(actual, expected) {
  if (actual.length !== expected.length) return Number.NaN;
  return Array.from(actual).reduce((gap, value, i) => Math.max(gap, Math.abs(value - expected[i])), 0);
}

/** The largest difference, as a share of the largest expected value or of `floor`. */
export function relativeError(actual, expected, floor = 0) {
  return (
    largestGap(actual, expected) /
    Array.from(expected).reduce((most, value) => Math.max(most, Math.abs(value)), floor)
  );
}

/** The values of named tensors as one list, in the order of the names. */
export function flatten(tensors) {
  return [...tensors.keys()].sort().flatMap((name) => Array.from(tensors.get(name).dataSync()));
}

/** As `flatten`, for tensors that may be on a GPU, which cannot be read at once. */
export async function readAll(tensors) {
  await Promise.all(Array.from(tensors.values(), (tensor) => tensor.data()));
  return flatten(tensors);
}

// Tests choose the js backend on purpose, and need not hear each time that it is slow.
process.removeAllListeners("warning");
