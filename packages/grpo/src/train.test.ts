import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { tf } from "@proj/tensor";
import { describe, expect, it } from "vitest";
import { flatten, readJson, readRows, tempFolder } from "#test-support";
import { demonstration } from "./episodes/demonstration.js";
import { evaluate } from "./evaluate.js";
import { grpoObjective } from "./objectives/grpo-objective.js";
import { JOB, smallPolicy } from "./small-policy.test-util.js";
import { train } from "./train.js";

async function run(options = {}, loading = {}) {
  const policy = await smallPolicy(loading);
  const [before, events] = [flatten(policy.trained), []];
  const result = await train({ ...JOB, policy, onProgress: (event) => events.push(event), ...options });
  const after = flatten(policy.trained);
  const of = (type) => events.filter((event) => event.type === type);
  return {
    policy,
    result,
    after,
    moved: after.some((value, i) => value !== before[i]),
    rows: of("step").map(({ metrics }) => metrics),
    warnings: of("warning").map(({ message }) => message),
  };
}

it.each([{}, { train: "all", adapter: undefined }])(
  "raises the reward on prompts that it never trained on: %j",
  async (loading) => {
    const heldOut = async (policy) => {
      const episodes = await evaluate({
        policy,
        tasks: Array.from({ length: 60 }, (_, i) => `new ${i}`),
        rewards: JOB.rewards,
        maxTokens: 5,
        temperature: 1,
      });
      return episodes.reduce((sum, { reward }) => sum + reward, 0) / episodes.length;
    };
    const { policy } = await run(
      { tasks: Array.from({ length: 40 }, (_, i) => `old ${i}`), steps: 40, groupSize: 8 },
      loading,
    );
    expect(await heldOut(policy)).toBeGreaterThan(1.5 * (await heldOut(await smallPolicy(loading))));
  },
);

it("reads a demonstration's mistake, and trains only the turns after it", async () => {
  const { tokenizer } = await smallPolicy();
  const shown = (mistake) =>
    demonstration({
      tokenizer,
      prompt: "Go",
      turns: [{ action: "no.", observation: " Failed. ", mistake }, { action: "yes." }],
      stop: ["."],
    });
  const trained = ({ tokens, mask }) => tokenizer.decode(tokens.filter((_, i) => mask[i]));
  expect([trained(shown(false)), trained(shown(true))]).toEqual(["no.yes.", "yes."]);
  expect(shown(true).tokens).toEqual(shown(false).tokens);
});

it("imitates demonstrations with the same trainer", async () => {
  const policy = await smallPolicy();
  const demonstrations = ["one", "two"].map((prompt) =>
    demonstration({ tokenizer: policy.tokenizer, prompt, turns: [{ action: `${prompt}!` }] }),
  );
  await train({
    policy,
    demonstrations,
    steps: 0,
    warmStartEpochs: 80,
    warmStartBatchSize: 2,
    warmStartLearningRate: 0.01,
  });
  const episodes = await evaluate({ policy, tasks: ["one", "two"] });
  expect(episodes.map(({ answer, stopReason }) => [answer, stopReason])).toEqual([
    ["one!", "done"],
    ["two!", "done"],
  ]);
});

it("writes the run folder, with reward and gradient norm first in each row", async () => {
  const out = tempFolder();
  await run({ out, metadata: { note: "mine" } });
  expect(readdirSync(out)).toEqual([
    "adapter",
    "checkpoints",
    "config.json",
    "episodes.jsonl",
    "metrics.jsonl",
    "tensorboard",
  ]);
  const rows = readRows(join(out, "metrics.jsonl"));
  expect(rows.map((row) => Object.keys(row).slice(0, 5))).toEqual(
    Array(2).fill(["step", "reward", "gradNorm", "loss", "seconds"]),
  );
  const episodes = readRows(join(out, "episodes.jsonl"));
  expect(episodes).toHaveLength(16);
  expect(rows[0].reward).toBeCloseTo(episodes.slice(0, 8).reduce((sum, { reward }) => sum + reward, 0) / 8);
  expect(readJson(join(out, "config.json"))).toMatchObject({
    version: 2,
    backend: { device: expect.stringMatching(/^cpu/) },
    metadata: { note: "mine" },
  });
});

it("keeps the adapter of the best validation, not of the last", async () => {
  const [out, short] = [tempFolder(), tempFolder()];
  const scores = [0, 5, 1];
  const rewards = {
    letters: (call) => (call.task === "held out" ? scores.shift() : JOB.rewards.letters(call)),
  };
  const { result } = await run({ out, rewards, validationTasks: ["held out"], evalEvery: 2, steps: 3 });
  expect([result.validations.map(({ step }) => step), result.best]).toEqual([
    [0, 2, 3],
    { step: 2, reward: 5 },
  ]);
  const { after } = await run({ out: short, steps: 2 });
  expect(flatten((await smallPolicy({ adapter: result.saved })).trained)).toEqual(after);
});

it("groups by construction: equal tasks stay apart, and the order of finishing is nothing", async () => {
  const out = tempFolder();
  const outcomes = [
    [1, 0],
    [0, 20],
    [1, 10],
    [1, 30],
  ];
  const environment = () => {
    const [reward, delay] = outcomes.shift();
    return { start: () => "same", step: () => setTimeout(delay, { done: true, rewards: { reward } }) };
  };
  await run({
    out,
    tasks: ["same", "same"],
    environment,
    rewards: undefined,
    groupSize: 2,
    scaleRewards: "none",
    steps: 1,
  });
  expect(readRows(join(out, "episodes.jsonl")).map(({ group, advantage }) => [group, advantage])).toEqual([
    [0, 0.5],
    [0, -0.5],
    [1, 0],
    [1, 0],
  ]);
});

it("has a ratio of exactly 1 in a batch's first update, and drifts in later ones", async () => {
  const gaps = [];
  const watching = {
    settings: {},
    loss: ({ logprobs, oldLogprobs }) => ({
      loss: tf.mul(
        tf.sum(logprobs),
        0 * gaps.push(tf.max(tf.abs(tf.sub(logprobs, oldLogprobs))).arraySync()),
      ),
    }),
  };
  await run({ objective: [grpoObjective(), watching], temperature: 0.5, updatesPerStep: 3, steps: 1 });
  expect(gaps.map((gap) => gap > 0)).toEqual([false, true, true]);
});

it("combines a metric over micro-batches and updates as its objective declares, whatever its name", async () => {
  const values = [];
  const counting = {
    settings: {},
    metrics: { low: { combine: "min" }, high: { combine: "max" } },
    loss() {
      const value = tf.scalar(values.push(values.length + 1));
      return { loss: tf.scalar(0), metrics: { low: value, high: value, minShare: value } };
    },
  };
  // Under this budget each group is a micro-batch, so two updates have two each.
  const tasks = [..."abcd"].map((first) => first.padEnd(60, "~"));
  const job = {
    tasks,
    objective: [grpoObjective(), counting],
    groupsPerStep: 4,
    updatesPerStep: 2,
    steps: 1,
  };
  const { rows } = await run(job, { maxMemory: 480.5e6 });
  expect(values).toEqual([1, 2, 3, 4]);
  expect(rows[0]).toMatchObject({ low: 1, high: 4, minShare: (1 + 2 + (3 + 4)) / 2 });
});

it("moves nothing without a signal, logs a gradient norm of 0, and suggests a graded reward", async () => {
  const { moved, rows, warnings } = await run({
    rewards: { flat: () => 0.35 },
    groupSize: 8,
    steps: 6,
    weightDecay: 0.1,
  });
  expect([moved, rows.map(({ gradNorm }) => gradNorm)]).toEqual([false, Array(6).fill(0)]);
  expect(warnings).toEqual([expect.stringContaining("graded reward")]);
});

it("moves neither weights nor optimiser when every episode is truncated and masked", async () => {
  const out = tempFolder();
  expect((await run({ out, maskTruncated: true, ignoreEnd: true })).moved).toBe(false);
  const [checkpoint] = readdirSync(join(out, "checkpoints"));
  expect(readJson(join(out, "checkpoints", checkpoint, "state.json")).optimizerUpdates).toBe(0);
});

describe("a bad batch", () => {
  const once = (bad, good) => {
    let calls = 0;
    return (call) => (calls++ === 0 ? bad(call) : good(call));
  };
  const grpo = grpoObjective();
  const steep = ({ logprobs }) => ({ loss: tf.sum(tf.sqrt(tf.sub(logprobs, logprobs.dataSync()))) });

  it.each([
    [
      () => ({ rewards: { judge: once(() => Number.NaN, JOB.rewards.letters) } }),
      'The reward "judge" gave NaN',
    ],
    [
      () => ({ rewards: { judge: once(() => undefined, JOB.rewards.letters) } }),
      'The reward "judge" gave undefined',
    ],
    [
      () => ({ rewards: { judge: once(() => Promise.reject(new Error("offline")), JOB.rewards.letters) } }),
      'The reward "judge" threw: offline',
    ],
    [() => ({ objective: { ...grpo, loss: once(steep, grpo.loss) } }), "The gradient of model.layers"],
  ])("is refused and named, and the run goes on with nothing leaked (%#)", async (options, source) => {
    const { policy, rows, warnings, after } = await run({ ...options(), steps: 3 });
    expect(rows.map(({ gradNorm }) => gradNorm > 0)).toEqual([false, true, true]);
    expect([rows[0].refused, ...warnings]).toEqual(Array(2).fill(expect.stringContaining(source)));
    expect(after.every(Number.isFinite)).toBe(true);

    const { numTensors } = tf.memory();
    await train({ ...JOB, policy, ...options(), steps: 3 });
    expect(tf.memory().numTensors).toBe(numTensors);
  });

  it("in a validation costs that validation alone", async () => {
    const rewards = { judge: once(() => Number.NaN, JOB.rewards.letters) };
    const { result, warnings } = await run({ rewards, validationTasks: ["held out"] });
    expect(result.validations.map(({ step }) => step)).toEqual([2]);
    expect(warnings).toEqual([expect.stringMatching(/validation was skipped. The reward "judge"/)]);
  });

  it("three times in a row stops the run, with a checkpoint", async () => {
    const out = tempFolder();
    await expect(run({ out, rewards: { judge: () => Infinity }, steps: 9 })).rejects.toThrow(
      /"judge" gave Infinity.*3 in a row/,
    );
    expect(readdirSync(join(out, "checkpoints"))).toEqual([expect.stringMatching(/step-3$/)]);
  });
});

describe("a prompt past the context", () => {
  const long = { id: "q80", prompt: "~".repeat(600) };
  const naming = expect.stringMatching(/task "q80" has 6\d\d tokens.*context holds 512/);

  it.each(["grpo", "dapo"])(
    "trains nothing and is named once, under the normalizer %s",
    async (normalizer) => {
      const out = tempFolder();
      const job = { objective: grpoObjective({ normalizer, klWeight: 0.1 }), shuffle: false };
      const { rows, warnings, after } = await run({ ...job, out, tasks: ["one", long, long, long] });
      expect(warnings).toEqual([naming]);
      expect(rows.flatMap(Object.values).filter(Number.isNaN)).toEqual([]);
      expect(rows[1]).toMatchObject({ reward: null, gradNorm: 0, truncatedShare: 1 });
      const unplayed = { stopReason: "context", turns: [], answer: "", trainedTokens: 0, advantage: 0 };
      expect(readRows(join(out, "episodes.jsonl")).at(-1)).toMatchObject(unplayed);
      expect(after).toEqual((await run({ ...job, tasks: ["one"], groupsPerStep: 1, steps: 1 })).after);
    },
  );

  it("does not end a run that begins with it", async () => {
    expect((await run({ tasks: [long, "one"], shuffle: false, groupsPerStep: 1 })).moved).toBe(true);
  });

  it.each([
    [1, 0.5],
    [-3, -3],
  ])("is a failure in validation and in evaluate, beside a reward of %d", async (given, mean) => {
    const [out, warnings] = [tempFolder(), []];
    const [rewards, tasks] = [{ fixed: () => given }, ["one", long]];
    const trained = await run({ out, rewards, validationTasks: tasks, steps: 1 });
    const row = { count: 2, unplayed: 1, reward: mean, "rewards/fixed": mean };
    expect(readRows(join(out, "validation.jsonl"))).toMatchObject([row, row]);
    const onWarning = (message) => warnings.push(message);
    const [, episode] = await evaluate({ policy: trained.policy, tasks, rewards, onWarning });
    expect(episode).toMatchObject({
      stopReason: "context",
      turns: [],
      answer: "",
      reward: Math.min(0, given),
    });
    expect([trained.warnings, warnings]).toEqual([[naming], [naming]]);
  });

  it("in a demonstration leaves that one out", async () => {
    const [short, over] = [5, 513].map((n) => ({
      tokens: Array(n).fill(7),
      mask: Array(n).fill(1).fill(0, 0, 1),
    }));
    const { after, warnings } = await run({ demonstrations: [over, short], steps: 0 });
    expect(warnings).toEqual([expect.stringMatching(/^1 of 2 demonstrations .* left out/)]);
    expect(after).toEqual((await run({ demonstrations: [short], steps: 0 })).after);
    await expect(run({ demonstrations: [over], steps: 0 })).rejects.toThrow(/1 of 1 .* Shorten them/);
  });
});

it.each([
  [{ groupSize: 1 }, /groupSize is 1, but a whole number from 2/],
  [{ topK: 2 }, /topK is 2. Training samples from the whole distribution/],
  [{ topP: 0.9 }, /whole distribution/],
  [{ temperature: 0 }, /temperature above 0/],
  [
    { objective: { settings: {}, metrics: { low: { combine: "least" } } } },
    /low cannot be combined by "least"/,
  ],
  [{ stpes: 3 }, /stpes/],
  [{ tasks: [] }, /no tasks/],
  [{ tasks: [{ question: "?" }] }, /no "prompt"/],
  [{ rewards: undefined }, /Nothing gives a reward/],
  [{ tasks: ["~".repeat(600)] }, /context holds 512.*Shorten the prompt/],
])("refuses bad options and leaves the folder free (%#)", async (options, message) => {
  const out = tempFolder();
  await expect(run({ out, ...options })).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringMatching(message),
  });
  expect(existsSync(join(out, "config.json"))).toBe(false);
});

describe("the seams", () => {
  it("let a rollout give several groups and reward them together, under its own advantage", async () => {
    const out = tempFolder();
    const rollout = async ({ task, play }) => {
      const first = await Promise.all([0, 1].map((member) => play({ member })));
      const second = await Promise.all(
        first.map(({ answer }, member) => play({ member, position: 1, task: `${task} ${answer}` })),
      );
      return [first, second].map((episodes) => ({
        episodes: episodes.map((episode, member) => ({ ...episode, reward: member })),
      }));
    };
    await run({
      out,
      rollout,
      advantage: (rewards) => rewards.map((reward) => 7 * reward),
      groupsPerStep: 1,
      steps: 1,
    });
    expect(readRows(join(out, "episodes.jsonl")).map(({ group, advantage }) => [group, advantage])).toEqual([
      [0, 0],
      [0, 7],
      [1, 0],
      [1, 7],
    ]);
  });

  it("let a co-learner read draws, roll out again, and add sequences to the update", async () => {
    const seen = [];
    const coLearner = {
      async step({ rollOut }) {
        const [{ groups }, { groups: again }] = [await rollOut(), await rollOut()];
        seen.push(...[groups, again].map(([{ episodes }]) => episodes[0].turns[0].draw));
        return {
          groups: again,
          sequences: [{ tokens: [1, 2, 3], mask: [0, 1, 1], weight: 1 }],
          metrics: { own: 4 },
        };
      },
    };
    const environment = (_, { random }) => ({
      start: () => "Q",
      step: () => ({ observation: "o", draw: random() }),
    });
    const { rows, moved } = await run({
      coLearner,
      environment,
      maxTurns: 1,
      rewards: { flat: () => 0 },
      steps: 1,
    });
    expect(new Set(seen).size).toBe(2);
    expect([moved, rows[0].own, rows[0].loss > 0]).toEqual([true, 4, true]);
  });

  it("let an executor take the work apart and through JSON, to the same weights", async () => {
    const copy = (value) => JSON.parse(JSON.stringify(value));
    const executor = (local) => ({
      ...local,
      async sample(call) {
        const groups = [];
        for (const task of call.tasks) groups.push(...(await local.sample(copy({ ...call, tasks: [task] }))));
        return copy(groups);
      },
      gradient: (call) => local.gradient(copy(call)),
    });
    expect((await run({ executor })).after).toEqual((await run()).after);
  });
});
