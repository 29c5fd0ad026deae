import { describe, expect, it } from "vitest";
import { z } from "zod";
import { tool, toolWorld } from "../sandbox/tool-world.js";
import { skillAgent } from "./skill-agent.js";

const tasks = [2, 3, 4].map((n) => ({ id: `t${n}`, scenario: "double", instruction: `Double ${n}.`, n }));
const add = tool({
  description: "Adds",
  parameters: { a: z.number(), b: z.number() },
  run: ({ a, b }) => a + b,
});
const world = ({ n }) =>
  toolWorld({
    tools: { add },
    check: (answer) => ({ success: answer === 2 * n, partial: answer === n ? 0.25 : 0 }),
  });
const js = (code) => `\`\`\`js\n${code}\n\`\`\``;
const define = (name) => `function ${name}(n) { return add(n, n) }`;
const solution = ({ n }) => ({
  lookup: "console.log(1)",
  name: "twice",
  skill: define("twice"),
  call: `done(twice(${n}))`,
});

/** Stands in for the trainer. `replies[member][position]` are an episode's turns. */
function rollOut(replies, options = {}) {
  const { rollout, tasks: chains } = skillAgent({ world, ...options }).training({ tasks });
  return rollout({
    task: chains[0],
    groupSize: replies.length,
    async play({ member, position, environment: create }) {
      const environment = await create(chains[0], {});
      const episode = {
        prompt: (await environment.start()).messages[1].content,
        turns: [],
        rewards: {},
        reward: null,
      };
      for (const text of replies[member][position]) {
        const { info, rewards, done } = await environment.step({ text });
        episode.turns.push({ action: text, info });
        if (done) return { ...episode, rewards, reward: rewards.outcome };
      }
      return episode;
    },
  });
}
const rewardsOf = (groups) => groups.map(({ episodes }) => episodes.map(({ reward }) => reward));

describe("the sequential rollout", () => {
  it("gives each chain a library of its own, and each position a group", async () => {
    const groups = await rollOut([
      [[js(`${define("mine")}\ndone(mine(2))`)], [js("done(mine(3))")]],
      [[js(`${define("yours")}\ndone(yours(2))`)], [js("done(mine(3))"), js("done(6)")]],
      [[js("done(4)")], [js("done(yours(3))"), js("done(3)")]],
    ]);
    expect(rewardsOf(groups)).toEqual([
      [2, 1, 1],
      [2, 1, 0.25],
    ]);
    const [mine, yours, none] = groups[1].episodes;
    expect(mine.prompt).toBe(`Skills:\n${js(define("mine"))}\nTask: Double 3.`);
    expect(yours.prompt).not.toContain("mine");
    expect(yours.turns[0].info.output).toBe("ReferenceError: 'mine' is not defined");
    expect(none.prompt).toBe("Task: Double 3.");
    expect(mine.rewards).toEqual({ outcome: 1, bonus: 1, success: 1, skillUsage: 1 });
  });

  it("charges for a reply with no code, and gives nothing for running out of turns or context", async () => {
    const idle = js("1");
    const groups = await rollOut(
      [
        [["It is 4."], [idle, "```js\ndone(6)"]],
        [[idle, idle], [idle]],
      ],
      { maxTurns: 2 },
    );
    expect(rewardsOf(groups)).toEqual([
      [-1, 0],
      [-1, 0],
    ]);
  });

  it("saves no skill whose promise was rejected", async () => {
    const groups = await rollOut([
      [[js("async function buy() { nope() }; buy()"), js("done(4)")], [js("done(6)")]],
    ]);
    expect(groups[0].episodes[0].turns[0].info.output).toBe("ReferenceError: 'nope' is not defined");
    expect(groups[1].episodes[0].prompt).toBe("Task: Double 3.");
  });

  it("shows no skills when the library is off", async () => {
    const replies = [[[js(`${define("f")}\ndone(f(2))`)], [js("done(f(3))"), js("done(6)")]]];
    const groups = await rollOut(replies, { retrieval: { by: "none" } });
    expect(groups[1].episodes[0].prompt).toBe("Task: Double 3.");
    expect(rewardsOf(groups)).toEqual([[1], [1]]);
  });

  it("chains every task, unscaled, and refuses tasks that cannot be chained", () => {
    const { training } = skillAgent({ world });
    const { tasks: chains, scaleRewards } = training({ tasks });
    expect(chains.map((chain) => chain.map(({ id }) => id))).toEqual([
      ["t2", "t3"],
      ["t4", "t2"],
    ]);
    expect(scaleRewards).toBe("none");
    expect(() => training({ tasks: tasks.map((task) => ({ ...task, scenario: task.id })) })).toThrow(
      /share a scenario/,
    );
    expect(() => training({ tasks: [tasks[0], tasks[0]] })).toThrow(/id "t2"/);
  });
});

describe("demonstrations", () => {
  const { teach } = skillAgent({ world });

  it("write the skill for every task when the library is off", async () => {
    const lessons = await skillAgent({ world, retrieval: { by: "none" } }).teach({ tasks, solution });
    expect(lessons.map(({ turns }) => turns.at(-1).action)).toEqual(
      [2, 3, 4].map((n) => js(`${define("twice")}\ndone(twice(${n}))`)),
    );
  });

  it("write the skill once, and then call it", async () => {
    const lessons = await teach({ tasks, solution });
    expect(lessons.map(({ turns }) => turns.map(({ action }) => action))).toEqual([
      [js("console.log(1)"), js(`${define("twice")}\ndone(twice(2))`)],
      [js("done(twice(3))")],
      [js("done(twice(4))")],
    ]);
    expect(lessons[0].turns[0].observation.messages).toEqual([{ role: "user", content: "1" }]);
    expect(await teach({ tasks, solution: (task) => ({ ...solution(task), call: "done(0)" }) })).toEqual([]);
  });

  it("show a mistake and its error before the repair, and mark it", async () => {
    const [first, second] = await teach({
      tasks,
      solution: (task) => ({ ...solution(task), mistakenLookup: "oops()", mistake: "nope()" }),
    });
    expect(first.turns.map(({ mistake }) => mistake)).toEqual([true, undefined, true, undefined]);
    expect(first.turns[2].observation.messages[0].content).toContain("'nope' is not defined");
    expect(second.turns).toEqual([{ action: js("done(twice(3))") }]);
  });

  it("are sampled hotter and hotter, until the first two tasks are solved", async () => {
    const temperatures = new Set();
    const teacher = async (messages, { temperature }) => {
      temperatures.add(temperature);
      return js(/Double 2/.test(messages[1].content) ? "done(4)" : temperature > 0.5 ? "done(6)" : "done(0)");
    };
    expect(await teach({ tasks, teacher, tries: 3 })).toHaveLength(2);
    expect([...temperatures]).toEqual([0.05, 0.525]);
  });
});
