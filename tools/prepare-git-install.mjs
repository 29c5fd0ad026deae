// `npm install git+URL` installs the root package alone, and cannot follow a workspace. So this, the root's `prepare`
// script, puts the built app with its dependencies in build/app, which is what that package then holds.
import { rmSync } from "node:fs";
import { join, relative } from "node:path";
import { install, pnpm, ROOT, SCOPE } from "./workspace.mjs";

const APP = "build/app";

// An install in the repository itself runs `prepare` too, and has no use for this.
const { INIT_CWD: installingIn = ROOT } = process.env;
const forAnotherProject = relative(ROOT, installingIn).startsWith("..");

if (forAnotherProject) {
  rmSync(join(ROOT, APP), { recursive: true, force: true });
  // The addons are compiled once, by the deployment.
  install("--ignore-scripts");
  pnpm("exec turbo run build --output-logs=errors-only");
  pnpm(
    `--filter ${SCOPE}/bench deploy --prod --config.inject-workspace-packages=true --config.node-linker=hoisted ${APP}`,
  );
  // The root depends on TensorFlow.js instead, so that a GPU backend installed beside it shares the one copy.
  rmSync(join(ROOT, APP, "node_modules/@tensorflow"), { recursive: true });
}
