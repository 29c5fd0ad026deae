import { evaluate } from "@proj/grpo";
import { expect, it, vi } from "vitest";
import { toolWorld } from "../sandbox/tool-world.js";
import { skillAgent } from "./skill-agent.js";

/** A test double that gives each task its scripted code, in one token. */
function scripted(replies, contextLength = 100) {
  const ids = Object.keys(replies);
  const encodePrompt = ({ messages }) => [ids.findIndex((id) => messages[1].content.endsWith(id))];
  const sample = async ({ context }) => ({
    text: `\`\`\`js\n${replies[ids[context[0]]]}\n\`\`\``,
    tokens: [0],
    logprobs: [0],
    entropies: [0],
    stopReason: "end",
  });
  const sampler = () => ({ sample, hold: () => () => {}, close() {} });
  return { tokenizer: { encodePrompt }, config: { contextLength }, sampler };
}

it("plays scenarios side by side with a growing library, and scores each task", async () => {
  const replies = {
    a1: "function yes() { return true }\ndone(yes())",
    a2: "done(yes())",
    a3: "done(true)",
    b1: "done(yes())",
    b2: "function no() {}\ndone(no())",
    b3: "done(no())",
  };
  const tasks = Object.keys(replies).map((id) => ({ id, scenario: id[0], instruction: `Do task ${id}` }));
  const world = () => toolWorld({ tools: {}, check: (answer) => answer === true });
  const play = (retrieval) =>
    skillAgent({ world, retrieval, maxTurns: 1 }).evaluate({ policy: scripted(replies), tasks });

  const { scores, library } = await play({});
  const later = { steps: 1, tokens: 1, laterSteps: 1, laterTokens: 1 };
  expect(scores).toEqual([
    { tgc: 1, sgc: 1, steps: 1, tokens: 1 },
    { tgc: 1, ...later, skillUsage: 1, successWithSkills: 1, laterSkillUsage: 1 },
    { tgc: 1, ...later, skillUsage: 0, laterSkillUsage: 0 },
    { tgc: 0, sgc: 0, steps: 1, tokens: 1 },
    { tgc: 0, steps: 1, tokens: 1 },
    { tgc: 0, steps: 1, tokens: 1, skillUsage: 1, successWithSkills: 0 },
  ]);
  expect(library.list().map(({ name }) => name)).toEqual(["yes", "no"]);

  // By n-grams b's tasks find a's skill, but not b1, which is played while that is being written.
  const { episodes } = await play({ by: "ngram" });
  expect(episodes.slice(3, 5).map(({ turns }) => turns[0].info.shown)).toEqual([[], ["yes"]]);
});

it("gives each scenario one SGC, however many tasks it has", async () => {
  const replies = { a1: "done(true)", b1: "done(true)", b2: "done(true)", b3: "done(false)" };
  const tasks = Object.keys(replies).map((id) => ({ id, scenario: id[0], instruction: `Do task ${id}` }));
  const world = () => toolWorld({ tools: {}, check: (answer) => answer === true });
  const { scores } = await skillAgent({ world, maxTurns: 1 }).evaluate({ policy: scripted(replies), tasks });
  expect(scores.map(({ sgc }) => sgc)).toEqual([1, 0, undefined, undefined]);
});

it("scores a task whose prompt is past the context as a failure, alone and in a chain", async () => {
  vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  const tasks = ["a1", "a2"].map((id) => ({ id, scenario: "a", instruction: `Do task ${id}` }));
  const policy = scripted({ a1: "done(true)", a2: "done(true)" }, 1);
  const agent = skillAgent({ world: () => toolWorld({ tools: {}, check: () => true }) });

  const { scores, library } = await agent.evaluate({ policy, tasks });
  expect(scores).toEqual([
    { tgc: 0, sgc: 0, steps: 0, tokens: 0 },
    { tgc: 0, steps: 0, tokens: 0 },
  ]);
  expect(library.list()).toEqual([]);

  const { tasks: chains, rollout } = agent.training({ tasks });
  const episodes = await evaluate({ policy, tasks: chains, rollout });
  expect(episodes).toMatchObject(tasks.map(() => ({ stopReason: "context", reward: 0 })));
});
