import { hashOf } from "@proj/core";
import { expect, it } from "vitest";
import { appTasks, findAppTask, openAppWorld, referenceSolution, repairedSolution } from "../index.js";
import { findCase } from "../world/find-case.js";
import { HELD_OUT_WORDS, TRAINING_WORDS } from "./vocabulary.js";

const tasksOf = (split, seeds) =>
  Array.from({ length: seeds }, (_, seed) => appTasks({ split, seed })).flat();
const firstOfEach = (tasks) => tasks.filter(({ id }) => id.endsWith("-1"));
const generated = firstOfEach([
  ...tasksOf("train-generated", 4),
  ...tasksOf("dev-generated", 1),
  ...tasksOf("train-practice", 3),
  ...tasksOf("dev-practice", 1),
]);

async function play(task, ...turns) {
  const world = await openAppWorld(task);
  const results = [];
  for (const code of turns) results.push(await world.execute(code));
  const verdict = await world.check();
  await world.close();
  return { results, guide: world.guide, ...verdict };
}

it("is solved by its reference, which calls only what the docs list, and not by idling", async () => {
  for (const task of generated) {
    const { lookup, skill, call } = referenceSolution(task);
    const { results, success } = await play(task, lookup, `${skill}\n${call}`);
    expect(success, task.id).toBe(true);
    const app = findCase(task.id).scenario.generated.name;
    for (const [, api] of skill.matchAll(new RegExp(`\\b${app}\\.(\\w+\\()`, "g")))
      expect(results[0].output).toContain(` ${api}`);
    expect((await play(task, "done()")).success).toBe(false);
    expect(findAppTask(task.id)).toEqual(task);
  }
});

it("has mistakes that fail and leave the task solvable, in the built-in apps too", async () => {
  const errors = new Set();
  for (const task of [...generated.slice(0, 16), ...firstOfEach(tasksOf("train", 1))]) {
    const { mistakenLookup, mistake = mistakenLookup, skill, call } = repairedSolution(task);
    const { results, success } = await play(task, mistake, `${skill}\n${call}`);
    expect([results[0].failed, success], task.id).toEqual([true, true]);
    errors.add(/Not logged in|No such app|not a function/.exec(results[0].output)[0]);
  }
  expect(errors.size).toBe(3);
});

it("varies an API's name and signature between apps whose tasks use the same verb", () => {
  const renting = Array.from({ length: 300 }, (_, seed) => findAppTask(`generatedSetOne-${seed}-1`)).filter(
    ({ instruction }) => /^(Rent|Hire|Lease) /.test(instruction),
  );
  const actions = renting.map(({ id }) => findCase(id).scenario.generated.action);
  expect(new Set(actions.map(({ name }) => name))).toEqual(new Set(["rent", "hire", "lease"]));
  expect(new Set(actions.map(({ parameters }) => parameters.join())).size).toBeGreaterThanOrEqual(3);
});

it("shows nothing of hotels, and holds its validation words out of training", async () => {
  const [training, heldOut] = [TRAINING_WORDS, HELD_OUT_WORDS].map((words) =>
    JSON.stringify(Object.values(words)).match(/(?<=")\w+(?="[,\]])/g),
  );
  expect(new Set(training.filter((word) => heldOut.includes(word)))).toEqual(new Set(["in", "from"]));
  expect([...training, ...heldOut].join(" ")).not.toMatch(/hotel|book|reserve|cancel|night/);
  const { guide, results } = await play(generated[0], 'docs("hotels")');
  expect(guide).not.toContain("hotels");
  expect(results[0].failed).toBe(true);
});

// A stored run holds a fingerprint of its tasks, so this value must never change.
it("gives a seed the tasks that it always has", () => {
  const tasks = ["train-generated", "train-practice"].map((split) => appTasks({ split, seed: 3 }));
  expect(hashOf(tasks).slice(0, 16)).toBe("0fe5cdfdf214d0cf");
});
