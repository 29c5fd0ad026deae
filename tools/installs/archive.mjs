import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../workspace.mjs";
import { quoted, run } from "./run.mjs";
import { step } from "./steps.mjs";

/** Where Debian's chromium has it. */
const { PROJ_SWIFTSHADER_ICD: driver = "/usr/lib/chromium/vk_swiftshader_icd.json" } = process.env;
const JOB = "--shapes tiny --prompt-tokens 8 --completion-tokens 2 --group-size 2 --steps 1";

export function checkArchive() {
  return step(
    "gpu-check's archive passes on SwiftShader, with no network and an empty environment",
    (folder) => {
      const archive = join(folder, "gpu-check.tar.gz");
      run(`node tools/pack-gpu-check.mjs --out ${quoted(archive)}`, ROOT);
      run("tar --extract --file gpu-check.tar.gz", folder);
      const bare = `unshare --map-root-user --net env -i PATH=/usr/bin:/bin VK_ICD_FILENAMES=${quoted(driver)}`;
      const { stdout } = run(
        `${bare} gpu-check/gpu-check --backend webgpu --device cpu ${JOB} --json`,
        folder,
      );
      const { passed, shapes } = JSON.parse(stdout);
      assert.deepEqual([passed, shapes.length], [true, 1]);
      return `${(statSync(archive).size / 1e6).toFixed(1)} MB`;
    },
  );
}
