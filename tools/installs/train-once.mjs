import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../workspace.mjs";
import { quoted, run } from "./run.mjs";

const MODEL = quoted(join(ROOT, "fixtures/models/qwen3"));
/** A random model earns equal rewards, so the entropy bonus is what makes it take a gradient. */
const JOB = "--steps 1 --group-size 2 --groups-per-step 1 --max-tokens 4 --eval-every 0 --entropy-weight 0.1";

/** Trains a small model for a step with the `proj-bench` that is installed in `folder`, on the native kernels. */
export function trainOnce(folder, env = {}) {
  run(
    `node_modules/.bin/proj-bench train memory-qa --preset plain --model ${MODEL} ${JOB} --out run`,
    folder,
    env,
  );
  const read = (name) => JSON.parse(readFileSync(join(folder, "run", name), "utf8"));
  assert.equal(read("config.json").backend.backend, "native");
  assert.ok(read("metrics.jsonl").gradNorm > 0, "The step took no gradient.");
  assert.ok(existsSync(join(folder, "run/adapter/adapter_model.safetensors")), "The run has no adapter.");
}
