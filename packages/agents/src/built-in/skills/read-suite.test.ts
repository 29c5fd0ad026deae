import { expect, it } from "vitest";
import { openAgent } from "../../definition/open-agent.js";
import { resolveOptions } from "../../definition/resolve-options.js";
import { trainAgent } from "../../index.js";
import { agentOfStudy } from "../../studies/run-cell.js";
import { readSuite } from "./read-suite.js";
import { sageStudy } from "./sage-study.js";
import { skills } from "./skills.js";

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
  ).toBe(22);
  expect(typesIn(plain, "validation")).toEqual(["dev-seen", "dev"]);
  expect(typesIn(wider, "validation")).toEqual(["dev-seen", "dev", "dev-generated", "dev-practice"]);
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
    .filter((task) => solution(task).mistake ?? solution(task).mistakenLookup);
  expect(length).toBeGreaterThanOrEqual(least);
  expect(length).toBeLessThanOrEqual(most);
});

it("teaches only the first practice tasks, and gives RL those in the place of the generated ones", async () => {
  const configured = { definition: skills, options: resolveOptions(skills, { generatedApps: 70 }) };
  const { data, workload } = await openAgent(configured, { purpose: "train" });
  const tasks = data.tasks("train");
  const lessonsOn = async (type, round) =>
    (
      await workload.teach(
        tasks.find((task) => task.type === type && task.round === round),
        {},
      )
    ).length;
  expect([
    await lessonsOn("generated", 5),
    await lessonsOn("practice", 5),
    await lessonsOn("practice", 6),
  ]).toEqual([2, 2, 0]);
  const chains = workload.seams({ tasks, validationTasks: [] }).tasks;
  expect(new Set(chains.flat().map(({ type }) => type))).toEqual(new Set(["train", "practice"]));
});

it("has generated apps by default only for a real model in the simulated world, and not in its study", () => {
  const appsFor = (given) => resolveOptions(skills, given).generatedApps;
  expect([{}, { model: "tiny" }, { data: "tools.mjs" }, { preset: "plain" }].map(appsFor)).toEqual([
    2000, 0, 0, 0,
  ]);
  expect(agentOfStudy({ ...sageStudy, definition: skills }, {}).options).toMatchObject({
    generatedApps: 0,
    steps: 30,
    warmStart: 600,
  });
});

it("refuses both for a user's own tasks", async () => {
  await expect(trainAgent({ agent: "skills", data: "tools.mjs", generatedApps: 8 })).rejects.toThrow(
    "for the simulated world",
  );
});
