import { rmSync } from "node:fs";
import { describe, expect, it, onTestFinished } from "vitest";
import { fileWith, modelWithTools, tempFolder } from "#test-support";
import { serve } from "../../calls/serve.js";
import { evaluateAgent, trainAgent } from "../../index.js";
import { endpoint, moduleWith, SHORT, trained } from "./modules.test-util.js";

/** Two chains and a rewritten history, in parallel, with a pause of its own before each call. */
const BUSY = `
  const later = async (...messages) => {
    await new Promise((resolve) => setTimeout(resolve, 15 * Math.random()));
    return say(...messages);
  };
  const [first, side] = await Promise.all([later(user(task.id)), later(user("side"))]);
  const second = await later(user(task.id), { role: "assistant", content: first }, user("more"));
  const third = await later(user("Summary: " + side));
  return { long: (first + second).length / 10, odd: third.length % 2 === 1 };`;

it("gives one adapter for one seed whatever the timing, also when it is resumed", async () => {
  const data = moduleWith(BUSY);
  const whole = await trained({ data, steps: 3 });
  expect(whole.rows("metrics").filter(({ gradNorm }) => gradNorm > 0)).toHaveLength(3);
  expect(whole.rows("episodes")[0].turns).toHaveLength(4);
  expect(whole.validations).toEqual([]);
  const { out } = await trained({ data, steps: 1 });
  expect((await trained({ out, resume: true, steps: 3 })).adapter).toBe(whole.adapter);
  expect((await trained({ data, steps: 3, seed: 1 })).adapter).not.toBe(whole.adapter);
});

it("has a ratio of exactly 1 under a schema, a forced call and a request's own sampling", async () => {
  const data = moduleWith(`
    const own = { temperature: 0, top_p: 0.1, frequency_penalty: 1, logprobs: true };
    const schema = { type: "object", properties: { n: { type: "integer", minimum: 0, maximum: 99 } }, required: ["n"] };
    const { content } = await chat({ ...own, messages: [user("N")], response_format: { type: "json_schema", json_schema: { schema } } });
    const tools = [{ type: "function", function: { name: "f", parameters: schema } }];
    const reply = await chat({ ...own, messages: [user("F")], tools, tool_choice: "required", parallel_tool_calls: false });
    await chat({ ...own, messages: [user("F"), reply, { role: "tool", content: "7" }], tools, max_tokens: 4 });
    return JSON.parse(content).n;`);
  // With no room to either side, any other ratio would be counted as clipped.
  const { rows } = await trained({
    data,
    model: modelWithTools("tagged"),
    maxTokens: 80,
    clip: 0,
    temperature: 0.8,
  });
  for (const row of rows("metrics")) {
    expect(row).toMatchObject({ clipLow: 0, clipHigh: 0, noSignalShare: 0 });
    expect(row.gradNorm).toBeGreaterThan(0);
  }
});

describe("an episode that fails", () => {
  // No two episodes get the same reward, so that no group ties.
  const failingAtTimes = (failure) =>
    moduleWith(
      `const text = await say(user(task.id)); const nth = count++; if (nth % 8 === 3) { ${failure} } return nth;`,
      "let count = 0;",
    );

  it.each([
    ['throw new Error("The database is down")', /threw Error: The database is down/],
    [
      'await fetch(baseURL, { signal: AbortSignal.abort(new DOMException("Late", "TimeoutError")) })',
      /TimeoutError/,
    ],
    ["await new Promise(() => {})", /did not answer in 0.4 s/],
    ["return NaN", /returned NaN/],
    ["return", /returned undefined/],
  ])("by %s is shown, and left out of its group", async (failure, message) => {
    const { rows, warnings } = await trained({ data: failingAtTimes(failure), steps: 1, timeout: 0.4 });
    const failed = rows("episodes").filter((row) => row.failure);
    expect(failed).toMatchObject([
      { reward: null, advantage: 0, trainedTokens: 0, failure: { byModel: false } },
    ]);
    expect(rows("metrics")).toMatchObject([
      { failed: 1, failedByModel: 0, gradNorm: expect.toSatisfy((norm) => norm > 0) },
    ]);
    expect(warnings).toEqual([expect.stringMatching(message)]);
  });

  it.each([
    'JSON.parse("{" + text)',
    "text.match(/never (there)/)[1]",
    'await chat({ messages: [user("T")], tools: [{ type: "function", function: { name: "f" } }] }); throw new Error("No call")',
    'for (;;) await say(user("Again"))',
  ])("by %s gets its group's lowest reward", async (failure) => {
    const episodes = (await trained({ data: failingAtTimes(failure), steps: 1, maxTurns: 3 })).rows(
      "episodes",
    );
    const failed = episodes.find((row) => row.failure);
    const others = episodes.filter((row) => row.group === failed.group && row !== failed);
    expect(failed).toMatchObject({
      reward: Math.min(...others.map(({ reward }) => reward)),
      failure: { byModel: true },
    });
    expect(failed.advantage).toBeLessThan(0);
    expect(failed.trainedTokens).toBeGreaterThan(0);
  });

  it.each([
    ["return 1", /step 1, since 8 of 8 episodes failed.*no reply from the model/],
    ['await say(user("Hi")); throw new Error("No key")', /step 1, since 8 of 8 episodes failed.*No key/],
    [
      'JSON.parse("{" + (await say(user("Hi"))))',
      /All 8 episodes failed on what the model wrote.*SyntaxError/,
    ],
  ])("every time by %s stops the run with the cause", async (body, message) => {
    await expect(trained({ data: moduleWith(body) })).rejects.toThrow(message);
  });
});

it("lets the other episodes finish while one waits for its tool", async () => {
  const data = moduleWith(
    `const isSlow = started++ === 0;
    await say(user("One"));
    if (isSlow) while (finished < 7) await new Promise((resolve) => setTimeout(resolve, 5));
    const text = await say(user("Two"));
    finished++;
    return text.length;`,
    "let [started, finished] = [0, 0];",
  );
  expect((await trained({ data, steps: 1, timeout: 20 })).warnings).toEqual([]);
});

it("is compared on its test tasks, and served under any name without its module", async () => {
  const more = `export const [validation, test] = [[{ id: "v" }], [{ id: "x" }, { id: "y" }, { id: "a" }]];
    export const rewardWeights = { odd: 0 };`;
  const data = moduleWith(BUSY, more);
  const { out: run, validations } = await trained({ data, objective: "sapo", updatesPerStep: 2 });
  expect(validations.map(({ step }) => step)).toEqual([0, 2]);
  const { count, leftOut, metrics, changes } = await evaluateAgent({ run, compare: true });
  expect({ count, leftOut }).toEqual({ count: 2, leftOut: 1 });
  expect(metrics.reward).toBe(metrics.long);
  expect(Object.keys(changes)).toEqual(["reward", "long", "odd", "failed"]);

  rmSync(data);
  const server = await serve({ run, port: 0 });
  onTestFinished(server.close);
  const body = JSON.stringify({
    model: "gpt-4o",
    messages: [{ role: "user", content: "Hi" }],
    max_tokens: 2,
  });
  expect((await fetch(`${server.url}/chat/completions`, { method: "POST", body })).status).toBe(200);
});

it("imitates the teacher's well-scored episodes, and pays for each reply once", async () => {
  const data = moduleWith(`
    const tools = [{ type: "function", function: { name: "f" } }];
    const reply = await chat({ messages: [user(task.id)], tools });
    const { content } = await chat({ messages: [user(task.id), reply, { role: "tool", tool_call_id: "c", content: "7" }], tools });
    return content === "yes";`);
  const call = { id: "c", type: "function", function: { name: "f", arguments: "{}" } };
  const teacher = await endpoint(({ messages }) =>
    messages.length === 1
      ? { content: null, tool_calls: [call] }
      : { content: messages[0].content < "c" ? "yes" : "no" },
  );
  const options = {
    data,
    model: modelWithTools("tagged"),
    steps: 0,
    maxTokens: 60,
    warmStart: 4,
    teacher: teacher.address,
    teacherModel: "big",
  };
  const { out, warnings, rows } = await trained(options);
  expect(warnings).toEqual([expect.stringMatching(/^Only 2 /)]);
  expect(rows("warm-start")[0].gradNorm).toBeGreaterThan(0);
  expect(teacher.requests).toHaveLength(8);
  expect(teacher.requests[0]).toMatchObject({ model: "big", tools: [{ function: { name: "f" } }] });
  await trained({ ...options, out, resume: true });
  expect(teacher.requests).toHaveLength(8);
});

it.each([
  [{ data: undefined }, /`data` is needed/],
  [{ source: "export const tasks = [1];" }, /A function is needed[\s\S]*run/],
  [
    { source: "export const tasks = [{ f() {} }]; export const run = () => 1;" },
    /tasks\[0\] is not plain data/,
  ],
  [{ warmStart: 4 }, /`warmStart` needs `teacher`/],
  [{ rubric: "Be kind." }, /need `judge`/],
])("refuses %j", async ({ source = "", ...options }, message) => {
  const call = { agent: "agent", ...SHORT, data: fileWith("m.mjs", source), out: tempFolder(), ...options };
  await expect(trainAgent(call)).rejects.toThrow(message);
});
