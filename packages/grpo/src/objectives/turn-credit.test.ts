import { randomStream } from "@proj/core";
import { expect, it } from "vitest";
import { planUpdates } from "../trainer/plan-updates.js";
import { centredAdvantage } from "./advantage.js";
import { splitByTurn, turnAdvantages } from "./turn-credit.js";

/** Each turn is an observed token and then a written one. `added` is what a reward function gave. */
function episodeOf(rewards, added = 0) {
  return {
    tokens: rewards.flatMap((_, turn) => [1, 10 + turn]),
    mask: rewards.flatMap(() => [0, 1]),
    logprobs: rewards.flatMap(() => [0, -1]),
    turnRewards: rewards.map((reward) => ({ written: 1, reward })),
    reward: rewards.reduce((total, reward) => total + reward, added),
    stopReason: "done",
  };
}

const advantagesOf = (episodes, scale = "none") => turnAdvantages([{ episodes }], centredAdvantage(scale))[0];

it("gives a turn's reward to that turn and those before it, and to no later one", () => {
  expect(advantagesOf([episodeOf([0, 1, 0]), episodeOf([0, 0, 0])])).toEqual([
    [0.5, 0.5, 0],
    [-0.5, -0.5, 0],
  ]);
});

it("does not blame a good answer for a bad search", () => {
  expect(advantagesOf([episodeOf([2, 0]), episodeOf([0, 1])])).toEqual([
    [0.5, -0.5],
    [-0.5, 0.5],
  ]);
});

it("gives every turn its episode's advantage where all rewards come at the end", () => {
  const random = randomStream("turn credit");
  for (let round = 0; round < 50; round++) {
    const episodes = Array.from({ length: 4 }, () =>
      episodeOf([...new Array(Math.floor(4 * random())).fill(0), random()], random()),
    );
    const rewards = episodes.map(({ reward }) => reward);
    const whole = centredAdvantage()(rewards, rewards);
    expect(advantagesOf(episodes, "group")).toEqual(
      episodes.map(({ turnRewards }, e) => turnRewards.map(() => whole[e])),
    );
  }
});

it("trains each written token once, with its turn's advantage, and counts the episode once", () => {
  const groups = [{ episodes: [episodeOf([2, 0])], place: 0 }];
  const [{ episodes }] = planUpdates(groups, [[[0.5, -0.5]]], { updatesPerStep: 1, maxTokens: 1 });
  expect(episodes).toMatchObject([
    { tokens: [1, 10], mask: [0, 1], advantage: 0.5, episodeLength: 2 },
    { tokens: [1, 10, 1, 11], mask: [0, 0, 0, 1], advantage: -0.5, episodeLength: 2 },
  ]);
});

it("finds each turn in an episode of several sequences, and passes over one that wrote nothing", () => {
  const sequences = [
    { tokens: [1, 10, 11, 2, 12], mask: [0, 1, 1, 0, 1], logprobs: [0, -1, -2, 0, -3] },
    { tokens: [3, 13], mask: [0, 1], logprobs: [0, -4] },
  ];
  const turns = [2, 0, 1, 1].map((written) => ({ written }));
  expect(splitByTurn(sequences, turns)).toEqual([
    { turn: 0, tokens: [1, 10, 11], mask: [0, 1, 1], logprobs: [0, -1, -2] },
    { turn: 2, tokens: [1, 10, 11, 2, 12], mask: [0, 0, 0, 0, 1], logprobs: [0, -1, -2, 0, -3] },
    { turn: 3, ...sequences[1] },
  ]);
});
