import { evaluate, grpoObjective, train } from "@proj/grpo";
import { answerAgent, indexMemories } from "@proj/memory-qa";
import { buildIndex } from "@proj/retrieval";
import { sapoTerm, searchAgent } from "@proj/sapo";
import { expect, it, vi } from "vitest";
import { bridge, TrainableRetriever } from "./index.js";
import { kept, PASSAGES, smallEncoder, smallPolicy, TASKS } from "./setting.test-util.js";

async function openSearch(options) {
  const [encoder, policy] = [await smallEncoder(), await smallPolicy()];
  const index = await (await buildIndex({ passages: PASSAGES, encoder })).vectors({ encoder });
  const retriever = new TrainableRetriever({ encoder, index, poolSize: 3, temperature: 10 });
  const agent = searchAgent({ retriever, topK: 1, ...options });
  return {
    policy,
    agent,
    coLearner: kept(bridge({ retriever, policy, reading: agent.reading, minMargin: 0 })),
  };
}

async function oneStep(options) {
  const rows = [];
  const onProgress = ({ type, metrics }) => type === "step" && rows.push(metrics);
  const rewards = { letters: ({ episode }) => episode.turns[0].action.replace(/[^a-z]/g, "").length };
  await train({ steps: 1, groupSize: 4, groupsPerStep: 1, maxTokens: 3, rewards, onProgress, ...options });
  return rows[0];
}

it("reads each passage of a second hop's pool after that episode's own history, and draws only in training", async () => {
  const { policy, agent, coLearner } = await openSearch();
  const { tokenizer } = policy;
  const SCRIPT = ["<search> one </search>", "<search> two </search>", "<answer> no </answer>"];
  async function sample({ context }) {
    const text = SCRIPT[tokenizer.decode(context).split("</information>").length - 1];
    const tokens = tokenizer.encode(text);
    return { text, tokens, logprobs: tokens.map(() => -1), entropies: [0], stopReason: "stop" };
  }
  vi.spyOn(policy, "sampler").mockReturnValue({ sample, hold: () => () => {}, close() {} });
  const score = vi.spyOn(policy, "score");
  const playing = { policy, environment: agent.environment, tasks: Array(8).fill(TASKS[0]) };
  const metrics = await oneStep({ ...playing, coLearner, groupSize: 8 });

  const read = score.mock.calls[0][0].sequences.map(({ tokens, mask }) =>
    [0, 1].map((own) => tokenizer.decode(tokens.filter((_, i) => mask[i] === own))),
  );
  expect(new Set(read.map(([, answer]) => answer))).toEqual(new Set([" the ferry </answer>"]));
  const result = String.raw`\n\n<information>Doc 1: [a-z ]+</information>\n\nQuestion: [^\n]+\n`;
  for (const [given] of read.slice(0, 3))
    expect(given).toMatch(new RegExp(`^[^]*assistant\\s*${SCRIPT[0]}${result}<answer>$`));
  for (const [given] of read.slice(3))
    expect(given).toMatch(new RegExp(`${SCRIPT[0]}${result}${SCRIPT[1]}${result}<answer>$`));
  // All eight share the first search, and each first hit that was drawn has a second of its own.
  expect(metrics.distinctSearches).toBeGreaterThan(2);
  expect(read).toHaveLength(3 * metrics.distinctSearches);

  const tested = await evaluate(playing);
  expect(new Set(tested.map(({ tokens }) => tokens.join())).size).toBe(1);
});

it("trains beside SAPO, from the draw behind one-shot RAG's prompt", async () => {
  const { policy, agent, coLearner } = await openSearch({ mode: "rag" });
  const objective = [grpoObjective(), sapoTerm()];
  const metrics = await oneStep({
    policy,
    coLearner,
    objective,
    environment: agent.environment,
    tasks: TASKS,
    updatesPerStep: 2,
    learningRate: 0.01,
  });
  for (const name of ["retrieverGradNorm", "gradNorm", "sapoTerm", "margin"])
    expect(metrics[name], name).toBeGreaterThan(0);
});

it("trains the memory agent's retrieval, within each question's own conversation", async () => {
  const [encoder, policy] = [await smallEncoder(), await smallPolicy()];
  const conversation = (speaker) => ({
    turns: PASSAGES.map(({ text }, i) => ({ id: `D1:${i}`, speaker, text, session: 1 })),
  });
  const { index, recallBy } = indexMemories({ conversation, encoder });
  const retriever = new TrainableRetriever({ encoder, index, poolSize: 3 });
  const { environment, reading } = answerAgent({ recall: recallBy({ retriever, memories: 1 }) });
  const coLearner = kept(bridge({ retriever, policy, reading, minMargin: 0 }));
  const score = vi.spyOn(policy, "score");
  const tasks = [
    { conversationId: "Ana", question: "What blows?", answer: "wind", type: "single-hop", evidence: [] },
  ];
  const metrics = await oneStep({ policy, coLearner, environment, tasks });
  expect(metrics.retrieverGradNorm).toBeGreaterThan(0);
  expect(score.mock.calls[0][0].sequences.map(({ tokens }) => policy.tokenizer.decode(tokens))).toEqual(
    Array(3).fill(
      expect.stringMatching(/\n\nAna: [a-z ]+\n\nQuestion: What blows\?.*Short answer: wind\n$/s),
    ),
  );
});
