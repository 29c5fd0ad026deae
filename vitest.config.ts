import { fileURLToPath } from "node:url";
import { defaultExclude, defineConfig } from "vitest/config";
import { TENSORFLOW_ENV } from "./test-support/libtensorflow.js";
import { ENTRIES } from "./tools/workspace.mjs";

const root = fileURLToPath(new URL(".", import.meta.url));
const named = (kind: string): string => `{packages,apps}/**/*.${kind}.test.ts`;
const quick = { testTimeout: 120_000, hookTimeout: 120_000 };
const notQuick = [...defaultExclude, named("full"), named("gpu")];
/** These tests mock no module and choose no backend, so their files share a process, and import it all once. */
const SHARING = "packages/{app-world,datasets,serve}/**/*.test.ts";
const slow = { testTimeout: 900_000, hookTimeout: 900_000 };

export default defineConfig({
  resolve: {
    alias: [
      ...ENTRIES.map(({ name, source }) => ({ find: new RegExp(`^${name}$`), replacement: source })),
      { find: "#test-support", replacement: `${root}test-support/index.ts` },
    ],
  },
  test: {
    // The default leaves a core idle, which on a small machine is half of them.
    maxWorkers: "100%",
    // A test does the same on a machine with a GPU. The workers fill the cores, so more threads would only spin.
    env: { PROJ_DEVICE: "cpu", PROJ_THREADS: "1" },
    projects: [
      {
        extends: true,
        test: {
          name: "quick",
          include: ["{packages,apps}/**/*.test.ts"],
          exclude: [...notQuick, SHARING],
          ...quick,
        },
      },
      {
        extends: true,
        test: { name: "quick-shared", include: [SHARING], exclude: notQuick, isolate: false, ...quick },
      },
      { extends: true, test: { name: "full", include: [named("full")], ...slow } },
      {
        // The `backends` files run here for the second time, with the GPU backends as BACKENDS.
        extends: true,
        test: {
          name: "full-gpu",
          include: [named("backends"), named("gpu")],
          globalSetup: "test-support/libtensorflow.ts",
          env: TENSORFLOW_ENV,
          // SwiftShader takes seconds to compile the kernels, so files share a process.
          isolate: false,
          provide: { gpuBackends: true },
          ...slow,
        },
      },
    ],
  },
});
