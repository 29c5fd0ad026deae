import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { fileWith, ROOT, readRows, SMALL_MODEL, tempFolder } from "#test-support";
import { json, start } from "./cli.test-util.js";

const LIBRARY = pathToFileURL(join(ROOT, "packages/skill-library/dist/index.js"));
const OWN_TOOLS = `import { toolWorld } from "${LIBRARY}";
const make = (...numbers) => numbers.map((n) => ({ id: "t" + n, scenario: "double", instruction: "Double " + n, type: n }));
export const [tasks, validationTasks, testTasks] = [make(1, 2, 3), make(4, 5), make(6, 7)];
export const world = ({ type }) => toolWorld({ tools: {}, check: (answer) => answer === 2 * type });
export const solution = ({ type }) => ({ name: "twice", skill: "const twice = (n) => 2 * n", call: "done(twice(" + type + "))" });`;

it("plays a task by hand, and exits 0 although a turn fails", async () => {
  const solve = 'music.login(password("music")); music.star(music.find(name).id); done()';
  const { observations, success } = await json([
    ...["play", "--task", "starSong-0-1"],
    ...['const name = "storm"; console.log(name)', "for (;;);", solve],
  ]);
  expect(observations).toEqual(["storm", expect.stringMatching(/steps/), ""]);
  expect(success).toBe(true);
});

it("trains on a module of the user's, and then tests, lists and uses the run", async () => {
  const out = tempFolder();
  await json([
    ...["train", "skills", "--data", fileWith("tools.mjs", OWN_TOOLS), "--model", SMALL_MODEL, "--out", out],
    ...["--steps", 1, "--group-size", 2, "--groups-per-step", 1, "--warm-start", 4, "--max-tokens", 4],
  ]);
  // A random model writes no code.
  expect(readRows(join(out, "episodes.jsonl")).map(({ group, reward }) => [group, reward])).toEqual([
    [0, -1],
    [0, -1],
    [1, -1],
    [1, -1],
  ]);
  expect(readRows(join(out, "validation.jsonl"))[0]).toMatchObject({ count: 2, "rewards/success": 0 });
  expect(await json(["eval", "skills", "--run", out])).toMatchObject({
    count: 2,
    metrics: { tgc: 0, sgc: 0, steps: 1, tokens: 4, librarySize: 0 },
  });

  const path = join(out, "skills.json");
  const skill = { name: "twice", scenario: "double", taskId: "t1", instruction: "Double 1" };
  const source = "const twice = (n) => 2 * n";
  writeFileSync(
    path,
    JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), skills: [{ ...skill, source: [source] }] }),
  );
  expect((await start(["skills", out, "twice"]).ended).stdout.trim()).toBe(source);
  expect(
    (await json(["ask", "skills", "--run", out, "--question-retrieval", "ngram", "Double 40"])).prompt,
  ).toContain(source);
});

it("samples whole scenarios of the simulated world", async () => {
  const { count, predictions } = await json([
    ...["eval", "skills", "--model", SMALL_MODEL, "--max-tokens", 1, "--out", tempFolder()],
    ...["--split", "test-challenge", "--limit", 6],
  ]);
  expect(count).toBe(6);
  expect(readRows(predictions).map(({ id, type }) => `${type} ${id.at(-1)}`)).toEqual(
    [1, 2, 3, 1, 2, 3].map((n) => `test-challenge ${n}`),
  );
});

it("plays the manual's TypeScript module, in a folder with no packages", async () => {
  const [, source] = /```ts\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/your-tools.md"), "utf8"));
  const play = ["play", "--data", fileWith("tools.ts", source), "--task", "tea-2"];
  expect(await json([...play, 'take("tea", 2); console.log(price("tea"))', "pay(8); done()"])).toMatchObject({
    observations: ["4", ""],
    success: true,
  });
});

it("names what a module lacks", async () => {
  const { code, stderr } = await start([
    "eval",
    "skills",
    "--data",
    fileWith("a.mjs", "export const tasks = []"),
  ]).ended;
  expect([code, stderr]).toEqual([2, expect.stringMatching(/a\.mjs[\s\S]*world/)]);
});

it.each([
  "setInterval(() => {}, 1000);",
  'import { createServer } from "node:net"; createServer().listen(0, "127.0.0.1");',
])("exits with all of its output although a module has run %s", async (opening) => {
  const data = fileWith("tools.mjs", `${opening}\n${OWN_TOOLS}`);
  const turns = Array(100).fill('console.log("x".repeat(900))');
  const { observations } = await json(["play", "--data", data, ...turns]);
  expect(observations).toHaveLength(100);
  expect(await start(["play", "--data", data, "--task", "absent"]).ended).toMatchObject({ code: 2 });
});
