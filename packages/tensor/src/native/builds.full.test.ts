import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { ROOT, tempFolder } from "#test-support";

const PACKAGE = join(ROOT, "packages/tensor");

async function run([command, ...args], env = {}) {
  const { stdout } = await promisify(execFile)(command, args, {
    env: { ...process.env, ...env },
    maxBuffer: 1e8,
  });
  return stdout;
}

async function build(env, ...flags) {
  const out = join(tempFolder(), "kernels.node");
  await run([process.execPath, join(PACKAGE, "native/build.mjs"), "--out", out, "--", ...flags], env);
  return out;
}

async function results(node, addon, rounds, env) {
  return JSON.parse(
    await run([...node, join(PACKAGE, "checks/run-kernels.mjs"), addon, String(rounds)], env),
  );
}

/** The ordinary build, which the quick tests hold against the plain definitions. */
const ordinary = (rounds) => results([process.execPath], join(PACKAGE, "build/kernels.node"), rounds);

function expectAgreement(actual, expected) {
  expect(actual.refused).toBe(expected.refused);
  expect(actual.digests).toHaveLength(expected.digests.length);
  const differing = expected.digests.filter(({ values }, call) =>
    values.some(([sum, scale], i) => !(Math.abs(actual.digests[call].values[i][0] - sum) < 1e-4 * scale)),
  );
  expect(differing).toEqual([]);
}

it("runs every instruction set cleanly under AddressSanitizer, on good and spoilt calls", async () => {
  // The same checks as calls, since inlining them into the unrolled tiles makes the build three times as long.
  const asCalls = "--param=asan-instrumentation-with-call-threshold=0";
  const addon = await build({ CXX: "g++" }, "-O1", "-fsanitize=address", asCalls);
  const libraries = await Promise.all(
    ["libasan.so", "libstdc++.so"].map((name) => run(["g++", `-print-file-name=${name}`])),
  );
  const env = { LD_PRELOAD: libraries.map((path) => path.trim()).join(":"), ASAN_OPTIONS: "detect_leaks=0" };
  const [sanitized, expected] = [await results([process.execPath], addon, 54, env), await ordinary(54)];
  for (const set of Object.keys(expected)) expectAgreement(sanitized[set], expected[set]);
});

it("gives the same results with NEON, under qemu-user", async () => {
  const root = join(homedir(), ".cache/proj-arm64");
  await run([join(ROOT, ".ci/fetch-arm64-node"), root]);
  const addon = await build({ CXX: "aarch64-linux-gnu-g++" });
  const { neon, neondot } = await results(
    ["qemu-aarch64", "-L", root, join(root, "usr/bin/node")],
    addon,
    18,
  );
  const [portable] = Object.values(await ordinary(18));
  expectAgreement(neon, portable);
  expectAgreement(neondot, portable);
});
