import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { fixture, runExample } from "#test-support";

it("the example trains, validates and saves an adapter", async () => {
  const { validations, saved } = await runExample("memory-qa", "answer-agent", fixture("models/qwen3"));
  expect(validations.map(({ step }) => step)).toEqual([0, 3]);
  expect(readdirSync(saved)).toContain("adapter_model.safetensors");
});
