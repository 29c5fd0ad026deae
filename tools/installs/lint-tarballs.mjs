import { quoted, run } from "./run.mjs";
import { step } from "./steps.mjs";
import { tarballs } from "./tarballs.mjs";

const PUBLINT = "npx --yes publint@0.3.25 run --strict";
const TYPES = "npx --yes @arethetypeswrong/cli@0.18.5 --profile esm-only";

export async function lintTarballs(packages) {
  for (const { name, bin } of packages) {
    await step(`${name} passes publint${bin ? "" : " and Are The Types Wrong"}`, (folder) => {
      for (const linter of bin ? [PUBLINT] : [PUBLINT, TYPES])
        run(`${linter} ${quoted(tarballs()[name])}`, folder);
    });
  }
}
