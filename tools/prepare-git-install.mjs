// `npm install git+URL` installs the root package alone, and cannot follow a workspace. So this, the root's `prepare`
// script, puts the built app with its dependencies in build/app, which is what that package then holds.
import { cpSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { install, pnpm, ROOT, SCOPE } from "./workspace.mjs";

const [DEPLOYED, APP] = ["build/deployed", "build/app"];
const remove = (folder) => rmSync(join(ROOT, folder), { recursive: true, force: true });

function deploy() {
  install("--ignore-scripts");
  pnpm("exec turbo run build --output-logs=errors-only");
  const layout = "--config.inject-workspace-packages=true --config.node-linker=hoisted";
  pnpm(`--filter ${SCOPE}/bench deploy --prod ${layout} ${DEPLOYED}`);
  // A deployment runs no install script of the workspace's own packages.
  pnpm(`exec node ${DEPLOYED}/node_modules/${SCOPE}/tensor/native/build.mjs --optional --unless-prebuilt`);
}

// An install in the repository itself runs `prepare` too, and has no use for this.
const { INIT_CWD: installingIn = ROOT } = process.env;
if (relative(ROOT, installingIn).startsWith("..")) {
  for (const folder of [DEPLOYED, APP]) remove(folder);
  deploy();
  // The root depends on TensorFlow.js instead, so that a GPU backend installed beside it shares the one copy.
  remove(`${DEPLOYED}/node_modules/@tensorflow`);
  // Copied, because npm hangs when it packs pnpm's hard links.
  cpSync(join(ROOT, DEPLOYED), join(ROOT, APP), { recursive: true, verbatimSymlinks: true });
  remove(DEPLOYED);
}
