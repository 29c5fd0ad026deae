import { rmSync } from "node:fs";
import { join } from "node:path";
import { PACKAGES, PNPM, ROOT } from "../workspace.mjs";
import { quoted, run } from "./run.mjs";
import { newFolder } from "./steps.mjs";

let packed;

function pack() {
  const folder = newFolder();
  process.on("exit", () => rmSync(folder, { recursive: true }));
  run("npm run build:prebuilt", ROOT);
  run(`${PNPM} --recursive pack --pack-destination ${quoted(folder)}`, ROOT);
  const file = ({ name, version }) => join(folder, `${name.slice(1).replace("/", "-")}-${version}.tgz`);
  return Object.fromEntries(PACKAGES.map((manifest) => [manifest.name, file(manifest)]));
}

/** The path of each package's tarball, by name, packed as a release packs it. */
export function tarballs() {
  packed ??= pack();
  return packed;
}
