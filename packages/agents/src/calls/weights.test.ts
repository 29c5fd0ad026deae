import { join } from "node:path";
import { expect, it } from "vitest";
import { fileWith, readJson, tempFolder } from "#test-support";
import { SHORT, trained } from "../built-in/own-agent/modules.test-util.js";
import { trainAgent } from "../index.js";
import { exportRun, loadModel } from "./load-model.js";

it("records a run's weights, and keeps to them in resuming, loading, exporting and training on", async () => {
  const data = fileWith("rows.jsonl", '{"prompt": "Hi"}\n{"prompt": "Bye"}\n');
  const reward = fileWith("reward.mjs", "export default ({ completion }) => completion.length;");
  const job = { agent: "grpo", data, reward };
  const { out } = await trained({ ...job, weights: "INT4" });
  const recorded = (folder) => readJson(join(folder, "config.json")).policy.weights;
  expect(recorded(out)).toBe("int4");

  const resume = (more) => trainAgent({ ...job, out, resume: true, steps: 3, ...more });
  await expect(resume({ weights: "stored" })).rejects.toThrow('weights was "int4" and is now "stored"');
  expect((await resume()).step).toBe(3);

  async function loaded(options) {
    const policy = await loadModel({ run: out, ...options });
    policy.dispose();
    return policy.describe().weights;
  }
  expect([await loaded(), await loaded({ weights: "stored" })]).toEqual(["int4", "stored"]);

  const merged = async (more) =>
    (await exportRun({ run: out, merged: true, out: tempFolder(), ...more })).weights;
  expect([await merged(), await merged({ weights: "stored" })]).toEqual(["int4", "stored"]);
  await expect(merged({ merged: false, weights: "stored" })).rejects.toThrow("Add `merged`");

  const { groupSize, maxTokens } = SHORT;
  const next = await trainAgent({ ...job, adapter: out, out: tempFolder(), steps: 1, groupSize, maxTokens });
  expect(recorded(next.out)).toBe("int4");
});
