import { expect, it } from "vitest";
import { runExample } from "#test-support";

const MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";

it("the reward function makes a real model briefer on prompts that it never trained on", async () => {
  const { validations } = await runExample("grpo", "reward-function", MODEL);
  expect(validations.at(-1).reward).toBeGreaterThan(validations[0].reward + 0.2);
});

it("a real model learns to use the tool on items that it never saw", async () => {
  const { validations } = await runExample("grpo", "own-tools", MODEL);
  expect(validations.at(-1).reward).toBeGreaterThan(0.7);
});
