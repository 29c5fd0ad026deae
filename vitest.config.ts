import { fileURLToPath } from "node:url";
import { defaultExclude, defineConfig } from "vitest/config";

const root = fileURLToPath(new URL(".", import.meta.url));
const full = "{packages,apps}/**/*.full.test.ts";

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@proj\/([a-z-]+)$/, replacement: `${root}packages/$1/src/index.ts` },
      { find: "#test-support", replacement: `${root}test-support/index.ts` },
    ],
  },
  test: {
    // The default leaves a core idle, which on a small machine is half of them.
    maxWorkers: "100%",
    projects: [
      {
        extends: true,
        test: {
          name: "quick",
          include: ["{packages,apps}/**/*.test.ts"],
          exclude: [...defaultExclude, full],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      {
        extends: true,
        test: { name: "full", include: [full], testTimeout: 900_000, hookTimeout: 900_000 },
      },
    ],
  },
});
