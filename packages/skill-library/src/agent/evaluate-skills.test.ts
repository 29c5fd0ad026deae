import { expect, it } from "vitest";
import { toolWorld } from "../sandbox/tool-world.js";
import { skillAgent } from "./skill-agent.js";

/** A test double that gives each task its scripted code, in one token. */
function scripted(replies) {
  const ids = Object.keys(replies);
  const encodePrompt = ({ messages }) => [ids.findIndex((id) => messages[1].content.endsWith(id))];
  const sample = async ({ context }) => ({
    text: `\`\`\`js\n${replies[ids[context[0]]]}\n\`\`\``,
    tokens: [0],
    logprobs: [0],
    entropies: [0],
    stopReason: "end",
  });
  return { tokenizer: { encodePrompt }, sampler: () => ({ sample, close() {} }) };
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
  const evaluate = (retrieval) =>
    skillAgent({ world, retrieval, maxTurns: 1 }).evaluate({ policy: scripted(replies), tasks });

  const { scores, library } = await evaluate({});
  const later = { steps: 1, tokens: 1, laterSteps: 1, laterTokens: 1 };
  expect(scores).toEqual([
    { tgc: 1, sgc: 1, steps: 1, tokens: 1 },
    { tgc: 1, sgc: 1, ...later, skillUsage: 1, successWithSkills: 1, laterSkillUsage: 1 },
    { tgc: 1, sgc: 1, ...later, skillUsage: 0, laterSkillUsage: 0 },
    { tgc: 0, sgc: 0, steps: 1, tokens: 1 },
    { tgc: 0, sgc: 0, steps: 1, tokens: 1 },
    { tgc: 0, sgc: 0, steps: 1, tokens: 1, skillUsage: 1, successWithSkills: 0 },
  ]);
  expect(library.list().map(({ name }) => name)).toEqual(["yes", "no"]);

  // By n-grams b's tasks find a's skill, but not b1, which is played while that is being written.
  const { episodes } = await evaluate({ by: "ngram" });
  expect(episodes.slice(3, 5).map(({ turns }) => turns[0].info.shown)).toEqual([[], ["yes"]]);
});
