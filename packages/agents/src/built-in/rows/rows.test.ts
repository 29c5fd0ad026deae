import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { asLines, fileWith, readJson, tempFolder } from "#test-support";
import { evaluateAgent, loadAgent, trainAgent } from "../../index.js";
import { BUILT_IN_REWARDS } from "../grpo/built-in-rewards.js";
import { SHORT, trained } from "../own-agent/modules.test-util.js";

const rowsFile = (...rows) => fileWith("rows.jsonl", asLines(rows));
const user = (content) => ({ role: "user", content });

describe("grpo", () => {
  const data = () => rowsFile({ prompt: "One", Bonus: 100 }, { prompt: [user("Two")], Bonus: 200 });

  it.each([
    ["export default ({ completion, task }) => task.Bonus + completion.length;", "reward"],
    ["export default { mine: ({ completion, task }) => task.Bonus + completion.length };", "mine"],
    ["export const mine = async ({ completion, task }) => task.Bonus + completion.length;", "mine"],
  ])("is rewarded by %s", async (source, name) => {
    const { rows, out } = await trained({
      agent: "grpo",
      data: data(),
      reward: fileWith("reward.mjs", source),
    });
    for (const { rewards, answer, task } of rows("episodes"))
      expect(rewards).toEqual({ [name]: (task.question === "One" ? 100 : 200) + answer.length });
    const other = rowsFile({ prompt: "One", Bonus: 0 }, { prompt: "Three", Bonus: 300 });
    expect(await evaluateAgent({ run: out, data: other })).toMatchObject({
      count: 1,
      leftOut: 1,
      scorer: "reward.mjs",
    });
  });

  it("runs someone else's reward module only when allowed, and a built-in reward always", async () => {
    const own = await trained({
      agent: "grpo",
      data: data(),
      reward: fileWith("r.mjs", "export default () => 1;"),
      steps: 1,
    });
    const builtIn = await trained({
      agent: "grpo",
      data: rowsFile({ prompt: "Q", answer: "7" }),
      reward: "Number",
      steps: 1,
      warmStart: 1,
    });
    const { XDG_CONFIG_HOME } = process.env;
    process.env.XDG_CONFIG_HOME = tempFolder();
    try {
      await expect(evaluateAgent({ run: own.out })).rejects.toThrow("`allow`");
      expect((await evaluateAgent({ run: builtIn.out, onProgress() {} })).scorer).toBe("number");
    } finally {
      Object.assign(process.env, { XDG_CONFIG_HOME });
    }
  });

  const schema = { type: "object", properties: { n: { type: "integer" } }, required: ["n"] };
  const calls = [{ name: "f", arguments: { a: 1, b: 2 } }];
  it.each([
    ["exact", { answers: ["Paris"] }, "paris.", 1],
    ["exact", { answers: ["3.5"] }, "35", 0],
    ["f1", { answers: ["red fox"] }, "fox", 2 / 3],
    ["number", { answers: ["48 + 24 = 72\n#### 72"] }, "So 3 boxes hold 72.", 1],
    ["number", { answers: ["72"] }, "72 less 2 is 70", 0],
    ["json-schema", { schema }, '{"n": 1}', 1],
    ["json-schema", { schema }, '{"n": "1"}', 0.25],
    ["json-schema", { schema }, "n is 1", 0],
    ["tool-call", { calls }, '<tool_call>{"name": "f", "arguments": {"b": 2, "a": 1}}</tool_call>', 1],
    ["tool-call", { calls }, '<tool_call>{"name": "f", "arguments": {"a": 1}}</tool_call>', 0.625],
    ["tool-call", { calls: [] }, "No tool fits.", 1],
  ])("has the reward %s, which for %j gives %j %f", (name, task, completion, expected) => {
    const { rewards } = BUILT_IN_REWARDS[name].open({ open: "<tool_call>", close: "</tool_call>" });
    expect(Number(rewards[name]({ task, completion, episode: {} }))).toBeCloseTo(expected);
  });
});

describe("sft", () => {
  it("teaches the replies, and its run starts another", async () => {
    const data = rowsFile(
      { prompt: "One", completion: "red" },
      { messages: [user("Two"), { role: "assistant", content: "blue" }] },
    );
    const { out } = await trainAgent({
      agent: "sft",
      model: SHORT.model,
      data,
      epochs: 60,
      learningRate: 0.02,
      out: tempFolder(),
    });
    const agent = await loadAgent({ run: out });
    const answers = await Promise.all(["One", "Two"].map((question) => agent.ask({ question })));
    await agent.close();
    expect(answers.map(({ answer }) => answer)).toEqual(["red", "blue"]);
    const { metrics, changes } = await evaluateAgent({ run: out, compare: true, onProgress() {} });
    expect(metrics.f1).toBe(1);
    expect(changes.loss.mean).toBeLessThan(-2);

    for (const start of [{ adapter: out }, { adapter: join(out, "adapter") }, { model: out }]) {
      const next = await trainAgent({
        agent: "grpo",
        data,
        reward: "exact",
        ...start,
        steps: 1,
        temperature: 0.05,
        maxTokens: 8,
        out: tempFolder(),
      });
      expect(readJson(join(next.out, "metrics.jsonl")).reward).toBe(1);
    }
  });
});

it.each([
  [{ agent: "sft" }, { text: "Hi" }, /line 2: prompt is missing.*A row is \{"messages"/],
  [{ agent: "sft" }, { prompt: "Hi" }, /line 2: there is no reply to imitate/],
  [{ agent: "sft", steps: 3 }, { prompt: "Hi", completion: "Ho" }, /Give `epochs`/],
  [
    { agent: "grpo", reward: "number" },
    { prompt: "Hi", answer: "many" },
    /line 2: the answer holds no number/,
  ],
  [{ agent: "grpo", reward: "json-schema" }, {}, /line 2: prompt is missing/],
  [{ agent: "grpo", reward: "exactly" }, { prompt: "Hi" }, /exactly does not exist.*one of exact, f1/],
  [{ agent: "grpo" }, { prompt: "Hi" }, /`reward` is needed/],
])("%j refuses %j", async (options, row, message) => {
  const data = rowsFile({ prompt: "Fine", completion: "7" }, row);
  await expect(trainAgent({ ...options, model: SHORT.model, data, out: tempFolder() })).rejects.toThrow(
    message,
  );
});
