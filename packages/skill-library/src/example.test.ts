import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { expect, it } from "vitest";
import { fixture, runExample } from "#test-support";

it("the example trains on its own tools, tests, and saves an adapter and a library", async () => {
  const { saved, scores } = await runExample("skill-library", "own-tools", fixture("models/qwen3"));
  expect(scores).toHaveLength(3);
  expect(readdirSync(dirname(saved))).toEqual(expect.arrayContaining(["adapter", "skills.json"]));
});
