import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { SCOPE } from "../workspace.mjs";
import { installFromTarballs } from "./project.mjs";
import { run, runModule } from "./run.mjs";
import { step } from "./steps.mjs";

const NAME = `${SCOPE}/tensor`;
const PRODUCT = `import { ops, tf, useBackend } from "${NAME}";
  const { backend } = await useBackend();
  console.log(backend, ops().linear(tf.tensor2d([[5, 6]]), tf.tensor2d([[1, 2]])).dataSync()[0]);`;

export function checkScriptsOff() {
  return step("With install scripts off, the prebuilt addon loads, or else the remedy works", (folder) => {
    installFromTarballs({ folder, manager: "npm", names: [NAME], flags: "--ignore-scripts" });
    assert.deepEqual(runModule(PRODUCT, folder), { stdout: "native 17\n", stderr: "" });

    // As on a platform for which none was packed.
    rmSync(join(folder, "node_modules", NAME, "prebuilds"), { recursive: true });
    const { stdout, stderr } = runModule(PRODUCT, folder);
    assert.equal(stdout, "js 17\n");
    const [, remedy] = /Install a C\+\+ compiler and run: (.*)/.exec(stderr) ?? [];
    assert.ok(remedy, `The warning names no remedy: ${stderr}`);
    run(remedy, folder);
    assert.equal(runModule(PRODUCT, folder).stdout, "native 17\n");
  });
}
