import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { fixture, runExample } from "#test-support";

it("the example trains, validates and saves a retriever", async () => {
  const models = `${fixture("models/qwen3")},${fixture("encoders/bert")}`;
  const { validations, product } = await runExample("bridge-retriever", "better-retriever", models);
  expect(validations.map(({ step }) => step)).toEqual([0, 2]);
  expect(readdirSync(product)).toContain("adapter_model.safetensors");
});
