import { mean } from "@proj/core";
import { expect, it } from "vitest";
import { smallPolicy } from "../small-policy.test-util.js";
import { train } from "../train.js";
import { localExecutor } from "../trainer/local-executor.js";
import { parseSettings } from "../trainer/settings.js";

/** Three turns. What it observes depends on its random stream, and each turn earns the length of its text. */
function counting(_, { random }) {
  let turn = 0;
  return {
    start: () => "Go",
    step({ text }) {
      const rewards = { length: text.length };
      return ++turn < 3
        ? { observation: ` ${Math.floor(100 * random())} `, rewards }
        : { done: true, rewards };
    },
  };
}

const SHORT = { groupSize: 4, maxTokens: 3, ignoreEnd: true };

async function sampled(settings, environment = counting) {
  const policy = await smallPolicy();
  const plan = { tasks: ["task"], validationTasks: [], settings: parseSettings({ ...SHORT, ...settings }) };
  const call = { step: 1, round: 0, tasks: [{ task: 0, place: 0 }] };
  return { policy, groups: await localExecutor({ policy, environment }, plan).sample(call) };
}

const distinct = (episodes, part) => new Set(episodes.map((episode) => JSON.stringify(part(episode)))).size;

it.each([
  [1, [0, 1, 2]],
  [2, [1, 2]],
  [9, [2]],
])(
  "from turn %i on, makes a group for each of %j, which differs and is trained only there",
  async (branchFrom, turns) => {
    const { groups, policy } = await sampled({ branchFrom });
    expect(groups).toHaveLength(turns.length);
    for (const [g, { episodes }] of groups.entries()) {
      const turn = turns[g];
      expect(distinct(episodes, ({ tokens, mask }) => tokens.slice(0, mask.indexOf(1)))).toBe(1);
      expect(distinct(episodes, (episode) => episode.turns[turn].action)).toBe(4);
      for (const { tokens, mask, logprobs, turns: played } of episodes) {
        expect(played).toHaveLength(3);
        expect(policy.tokenizer.decode(tokens.filter((_, i) => mask[i]))).toBe(played[turn].action);
        expect(await policy.score({ sequences: [{ tokens, mask }] })).toEqual([
          logprobs.filter((_, i) => mask[i]),
        ]);
      }
    }
  },
);

it("keeps of a branch only the sequence that it trains, where each observation is a new prompt", async () => {
  const restarting = (task, context) => {
    const { start, step } = counting(task, context);
    const anew = ({ observation, ...rest }) =>
      rest.done ? rest : { ...rest, observation: { prompt: observation } };
    return { start, step: (action) => anew(step(action)) };
  };
  const { groups, policy } = await sampled({ branchFrom: 2 }, restarting);
  for (const [g, { episodes }] of groups.entries()) {
    for (const { tokens, mask, logprobs, turns, otherSequences } of episodes) {
      expect(otherSequences).toBeUndefined();
      expect(tokens.slice(0, -3)).toEqual(policy.tokenizer.encodePrompt(turns[g].observation));
      expect(await policy.score({ sequences: [{ tokens, mask }] })).toEqual([logprobs.slice(-3)]);
    }
  }
});

it("plays on greedily after the branch", async () => {
  const { groups, policy } = await sampled({ branchFrom: 2 });
  const { tokens } = groups[0].episodes[0];
  const sampler = policy.sampler({ temperature: 0 });
  const greedy = await sampler.sample({ context: tokens.slice(0, -3), maxTokens: 3, ignoreEnd: true });
  await sampler.close();
  expect(tokens.slice(-3)).toEqual(greedy.tokens);
});

it("with a borrowed ending, stops after the branch, and adds what the trunk's last turn earned", async () => {
  const paying = (task, context) => {
    const { start, step } = counting(task, context);
    const last = { done: true, answer: "end", rewards: { last: 7 } };
    return { start, step: (action) => [step(action)].find(({ done }) => !done) ?? last };
  };
  const { groups } = await sampled({ branchFrom: 1, branchEnding: "borrowed" }, paying);
  for (const { turns, rewards, answer, stopReason } of groups[0].episodes) {
    expect(turns).toHaveLength(1);
    expect([rewards, answer, stopReason]).toEqual([
      { length: turns[0].action.length, last: 7 },
      "end",
      "done",
    ]);
  }
  expect(groups[2].episodes.map(({ rewards }) => rewards.last)).toEqual([7, 7, 7, 7]);
});

it("has a share of a group write the right action where one is known, scored as if it were sampled", async () => {
  const knowing = (task, context) => {
    const { start, step } = counting(task, context);
    const known = [undefined, " salt", " a far longer one than a turn holds"];
    let turn = 0;
    return {
      start,
      stop: ["salt"],
      rightAction: () => known[turn],
      step: (action) => ++turn && step(action),
    };
  };
  const settings = { branchFrom: 1, guidedShare: 0.5, temperature: 0.7, maxTokens: 6 };
  const { groups, policy } = await sampled(settings, knowing);
  expect(
    groups.map(({ episodes }) => episodes.map(({ isGuided }) => Number(isGuided ?? 0)).join("")),
  ).toEqual(["0000", "0011", "0000"]);
  const { tokens, mask, logprobs, turns } = groups[1].episodes[3];
  expect([turns[1].action, policy.tokenizer.decode(tokens.filter((_, i) => mask[i]))]).toEqual([
    " salt",
    " salt",
  ]);
  expect(await policy.score({ sequences: [{ tokens, mask }], temperature: 0.7 })).toEqual([
    logprobs.filter((_, i) => mask[i]),
  ]);
});

it("learns a right action that it never samples, and reports only its own rewards", async () => {
  const environment = () => ({
    start: () => "Go",
    stop: ["salt"],
    rightAction: () => " salt",
    step: ({ text }) => ({ done: true, rewards: { right: Number(text === " salt") } }),
  });
  const rewardsWith = async (guidedShare) => {
    const rewards = [];
    const settings = { steps: 25, groupSize: 4, groupsPerStep: 1, maxTokens: 6, learningRate: 2e-2 };
    const onProgress = ({ type, metrics }) => type === "step" && rewards.push(metrics.reward);
    await train({
      policy: await smallPolicy(),
      tasks: ["task"],
      environment,
      ...settings,
      branchFrom: 1,
      guidedShare,
      onProgress,
    });
    return rewards;
  };
  const guided = await rewardsWith(0.5);
  expect(guided[0]).toBe(0);
  expect(mean(guided.slice(-5))).toBeGreaterThan(0.5);
  expect(mean(await rewardsWith(0))).toBe(0);
});

it("refuses to branch where something else makes the groups", async () => {
  const options = { policy: await smallPolicy(), tasks: ["task"], rollout: async () => [], branchFrom: 1 };
  await expect(train(options)).rejects.toThrow(/`branchFrom` .* Set it to 0/);
});

it("gives guided members the right opening, and lets each write the rest at the policy's own odds", async () => {
  const environment = () => ({
    start: () => "Go",
    rightAction: () => ({ opening: " salt" }),
    step: () => ({ done: true }),
  });
  const { groups, policy } = await sampled(
    { branchFrom: 1, guidedShare: 0.5, maxTokens: 9, temperature: 0.7 },
    environment,
  );
  const [{ episodes }] = groups;
  expect(episodes.map(({ answer }) => answer.startsWith(" salt"))).toEqual([false, false, true, true]);
  expect(distinct(episodes, ({ tokens }) => tokens)).toBe(4);
  const scored = await policy.score({ sequences: episodes, temperature: 0.7 });
  for (const [i, { mask, logprobs }] of episodes.entries()) {
    expect(scored[i]).toHaveLength(9);
    expect(logprobs.filter((_, place) => mask[place])).toEqual(
      scored[i].map((value) => expect.closeTo(value, 5)),
    );
  }
});
