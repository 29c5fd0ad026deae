import { useBackend } from "@proj/tensor";
import { it, onTestFinished } from "vitest";
import { fixture, readJson } from "#test-support";
import { expectGolden } from "./golden.test-util.js";
import { loadPolicy } from "./load-policy.js";

const model = "HuggingFaceTB/SmolLM2-135M-Instruct";

it("SmolLM2-135M gives transformers' greedy tokens on tensorflow", async () => {
  await useBackend({ backend: "tensorflow" });
  const policy = await loadPolicy({ model, train: "nothing" });
  onTestFinished(() => policy.dispose());
  await expectGolden(policy, readJson(fixture("smollm2.json"))[model].cases);
});
