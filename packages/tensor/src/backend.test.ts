import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { ROOT, tempFolder } from "#test-support";
import { useBackend } from "./backend.js";
import { usableCores } from "./machine.js";

it.each([
  [{ backend: "native", device: "gpu" }, /runs on the processor only/],
  [{ instructionSet: "sse9" }, /cannot run "sse9". Choose from/],
  [{ threads: 0 }, /threads must be a whole number/],
])("refuses %o, and names what is missing", async (options, message) => {
  await expect(useBackend(options)).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringMatching(message),
  });
});

it("takes its threads from PROJ_THREADS unless it is told them", async () => {
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv("PROJ_THREADS", "3");
  expect([(await useBackend()).threads, (await useBackend({ threads: 2 })).threads]).toEqual([3, 2]);
  vi.stubEnv("PROJ_THREADS", "many");
  await expect(useBackend()).rejects.toThrow("PROJ_THREADS must be a whole number from 1 to 1024, not many.");
});

it("imports without the addon, falls back to js with the remedy, and refuses if native was asked for", () => {
  const script = `import { useBackend } from "@proj/tensor";
    console.log((await useBackend()).backend, await useBackend({ backend: "native" }).catch((error) => error.name));`;
  const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", script], {
    cwd: join(ROOT, "packages/tensor"),
    env: { ...process.env, PROJ_KERNELS: join(tempFolder(), "absent.node") },
    encoding: "utf8",
  });
  expect(stdout).toBe("js InputError\n");
  expect(stderr).toMatch(/slower.*Install a C\+\+ compiler and run: node .*build\.mjs/);
});

it.each([
  [{ "cpu.max": "150000 100000\n" }, 1],
  [{ "cpu.max": "20000 100000\n" }, 1],
  [{ "cpu.max": "max 100000\n" }, availableParallelism()],
  [{ "cpu/cpu.cfs_quota_us": "100000\n", "cpu/cpu.cfs_period_us": "100000\n" }, 1],
  [{ "cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n" }, availableParallelism()],
  [{}, availableParallelism()],
])("respects the container's quota %o", (files, cores) => {
  const folder = tempFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  expect(usableCores(folder)).toBe(cores);
});
