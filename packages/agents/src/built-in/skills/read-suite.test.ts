import { expect, it } from "vitest";
import { trainAgent } from "../../index.js";
import { readSuite } from "./read-suite.js";

const typesIn = (suite, split) => [...new Set(suite.tasks(split).map(({ type }) => type))];

it("adds generated apps to training and validation, and leaves the test as it is", async () => {
  const [plain, wider] = [await readSuite({}, {}), await readSuite({ generatedApps: 11 }, {})];
  expect(wider.tasks("train").slice(0, 960)).toEqual(plain.tasks("train"));
  expect(
    new Set(
      wider
        .tasks("train")
        .slice(960)
        .map(({ scenario }) => scenario),
    ).size,
  ).toBe(11);
  expect(typesIn(plain, "validation")).toEqual(["dev-seen", "dev"]);
  expect(typesIn(wider, "validation")).toEqual(["dev-seen", "dev", "dev-generated"]);
  expect(wider.tasks("test")).toEqual(plain.tasks("test"));
});

it.each([
  [0, 0, 0],
  [0.25, 35, 65],
  [1, 200, 200],
])("gives a share of %d of the solutions a mistake", async (repairShare, least, most) => {
  const { tasks, solution } = await readSuite({ repairShare }, {});
  const { length } = tasks("train")
    .slice(0, 200)
    .filter((task) => solution(task).mistake);
  expect(length).toBeGreaterThanOrEqual(least);
  expect(length).toBeLessThanOrEqual(most);
});

it("refuses both for a user's own tasks", async () => {
  await expect(trainAgent({ agent: "skills", data: "tools.mjs", generatedApps: 8 })).rejects.toThrow(
    "for the simulated world",
  );
});
