import { expect, it } from "vitest";
import { runExample } from "./examples.test-util.js";

const MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";

it("the reward function makes a real model briefer on prompts that it never trained on", async () => {
  const { validations } = await runExample("reward-function", MODEL);
  expect(validations.at(-1).reward).toBeGreaterThan(validations[0].reward + 0.2);
});

it("a real model learns to use the tool on items that it never saw", async () => {
  const { validations } = await runExample("own-tools", MODEL);
  expect(validations.at(-1).reward).toBeGreaterThan(0.7);
});
