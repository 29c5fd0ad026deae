import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { readRows, SMALL_MODEL, tempFolder } from "#test-support";
import { defineAgent, splitTasks, trainAgent } from "../index.js";

const numbered = (count) =>
  Array.from({ length: count }, (_, i) => ({ id: `${i}`, type: "t", question: `Q${i}` }));

function agentWith(count, parts) {
  return defineAgent({
    name: "probe",
    headline: "one",
    readTasks: async () => splitTasks({ train: numbered(count), validation: [], test: [] }),
    open: async () => ({
      environment: ({ question }) => ({
        start: () => question,
        step: () => ({ done: true, rewards: { one: 1 } }),
      }),
      score: ({ type }) => ({ type, scores: {} }),
      ...parts,
    }),
  });
}

async function trained(agent, options) {
  const warnings = [];
  const onProgress = (event) => event.type === "warning" && warnings.push(event.message);
  const short = {
    model: SMALL_MODEL,
    evalEvery: 0,
    groupSize: 2,
    groupsPerStep: 2,
    maxTokens: 4,
    out: tempFolder(),
  };
  return { ...(await trainAgent({ agent, ...short, ...options, onProgress })), warnings };
}

// In this model, each "~" is a token.
it.each([
  [{ turns: [{ action: "~~~" }] }, false],
  [{ turns: [{ action: "~~~~" }] }, true],
  [{ turns: [{ action: "~~~~" }], stop: ["~"] }, false],
  [{ turns: [{ action: "~", observation: "Go on." }, { action: "~".repeat(282) }] }, true],
])(
  "of a lesson %j, in turns of 4 tokens, it is %s that it is left out and counted",
  async (lesson, isLeftOut) => {
    const teach = async ({ id, question: prompt }) => ({
      prompt,
      ...(id < 3 ? lesson : { turns: [{ action: "~" }] }),
    });
    const { warnings } = await trained(agentWith(8, { teach }), { steps: 0, warmStart: 8 });
    const counted = [
      expect.stringMatching(/^3 demonstrations are left out.*`maxTokens` is 4/),
      expect.stringMatching(/^Only 5/),
    ];
    expect(warnings).toEqual(isLeftOut ? counted : []);
  },
);

it.each([
  [5, 0.5],
  [10, 0.3],
  [1000, 0],
])(
  "where one task in %i is stressed, gives those about %d of RL, and a longer run goes on as if begun so",
  async (every, share) => {
    const stressed = { share: 0.5, has: async ({ id }) => id % every === every - 1 };
    const agent = agentWith(100, { stressed });
    const prompts = ({ out }) => readRows(join(out, "episodes.jsonl")).map(({ prompt }) => prompt);
    const whole = prompts(await trained(agent, { steps: 2, groupsPerStep: 60 }));
    const count = whole.filter((prompt) => prompt.slice(1) % every === every - 1).length;
    expect(count / whole.length).toBeCloseTo(share, 1);
    const { out } = await trained(agent, { steps: 1, groupsPerStep: 60 });
    expect(prompts(await trained(agent, { steps: 2, groupsPerStep: 60, out, resume: true }))).toEqual(whole);
  },
);

it.each([
  [10, 5],
  [50, 2],
])(
  "where one task in %i is stressed, teaches %i of them in ten lessons, and none twice",
  async (every, count) => {
    const teach = vi.fn(async ({ question: prompt }) => ({ prompt, turns: [{ action: "~" }] }));
    const stressed = { share: 0.5, has: async ({ id }) => id % every === 0 };
    await trained(agentWith(100, { teach, stressed }), { steps: 0, warmStart: 10 });
    const ids = teach.mock.calls.map(([{ id }]) => id);
    expect(ids.slice(0, count).filter((id) => id % every === 0)).toHaveLength(count);
    expect([ids.length, new Set(ids).size]).toEqual([10, 10]);
  },
);

it("tries only as many of a large set's tasks as it will draw, and a longer run goes on as if begun so", async () => {
  const promising = vi.fn(async ({ id }) => id % 2 === 0);
  const agent = agentWith(5000, { promising });
  const prompts = ({ out }) => readRows(join(out, "episodes.jsonl")).map(({ prompt }) => prompt);
  const first = await trained(agent, { steps: 2 });
  expect(promising.mock.calls.length).toBeLessThan(40);
  const longer = await trained(agent, { steps: 12, out: first.out, resume: true });
  expect(prompts(longer)).toEqual(prompts(await trained(agent, { steps: 12 })));
  expect(new Set(prompts(longer)).size).toBe(24);
  expect(prompts(longer).filter((prompt) => prompt.slice(1) % 2 === 1)).toEqual([]);
});
