import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNPM } from "../workspace.mjs";
import { run } from "./run.mjs";
import { tarballs } from "./tarballs.mjs";

const INSTALL = { npm: "npm install", pnpm: `${PNPM} install --no-frozen-lockfile` };

export function writeProject(folder, fields = {}) {
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module", ...fields }));
}

/** Makes `folder` a project that depends on `names`. Our packages, direct or not, come from their tarballs. */
export function installFromTarballs({ folder, manager, names, flags = "" }) {
  const overrides = Object.fromEntries(
    Object.entries(tarballs()).map(([name, path]) => [name, `file:${path}`]),
  );
  const dependencies = Object.fromEntries(names.map((name) => [name, overrides[name] ?? "latest"]));
  writeProject(folder, { dependencies, overrides, pnpm: { overrides } });
  run(`${INSTALL[manager]} --prefer-offline ${flags}`, folder);
}
