import { expect, test, vi } from "vitest";
import { answerAgent } from "./answer-agent.js";
import { recallFrom } from "./recall.js";

const turns = [
  "My instruments fill the attic.",
  "The attic leaks.",
  "I bought a clarinet.",
  "My violin needs strings.",
  "Rain again.",
].map((text, i) => ({ id: `t${i}`, speaker: "Ann", text, session: i }));
const conversations = [{ id: "c", turns }];
const question = {
  id: "c:0",
  conversationId: "c",
  question: "Which instruments?",
  answer: "clarinet, violin",
  type: "multi-hop",
  evidence: ["t0", "t2", "t3"],
};

function agentWith(options, searching) {
  const recall = recallFrom({ conversations, memories: 1, secondMemories: 1, ...searching });
  return answerAgent({ recall, recallMore: recall.more, ...options });
}

async function search(query, { asked = question, agent = agentWith(), ...context } = {}) {
  const environment = agent.environment(asked, { isTraining: true, ...context });
  const prompt = await environment.start();
  return { environment, prompt, outcome: await environment.step({ text: query }) };
}

const memoriesIn = ({ messages }) => messages[0].content.match(/(?<=Ann: ).*/g);

test("asks for a query, then for the answer, with what was found furthest from the question", async () => {
  const onShown = vi.fn();
  const { environment, prompt, outcome } = await search(" violin\nand more", { onShown });
  expect([memoriesIn(prompt), prompt.prefill]).toEqual([[turns[0].text], "Search for:"]);
  const { prompt: next } = outcome.observation;
  expect([memoriesIn(next), next.prefill]).toEqual([[turns[3].text, turns[0].text], "Short answer:"]);
  expect(outcome).toMatchObject({ answer: "", info: { query: "violin", added: ["t3"] } });
  expect(onShown.mock.calls.map(([shown]) => shown.map(({ id }) => id))).toEqual([["t0"], ["t3"]]);
  expect(await environment.step({ text: " violin, clarinet\n" })).toEqual({
    done: true,
    answer: "violin, clarinet",
    rewards: { f1: 1 },
  });
});

test.each([
  ["new evidence", "clarinet", {}, 1 / 3],
  ["a memory that is no evidence", "leaks", {}, 0],
  ["evidence that was already shown", "instruments attic", {}, 0],
  ["the answer, where no evidence is named", "violin", { evidence: [], answer: "strings" }, 1],
  ["no answer, where no evidence is named", "clarinet", { evidence: [], answer: "strings" }, 0],
  ["what a question with no answer names", "violin", { evidence: ["t3"], unanswerable: true }, 0],
])("a query that finds %s earns its share", async (_, query, changes, earned) => {
  const { outcome } = await search(query, { asked: { ...question, ...changes } });
  expect(outcome.rewards).toEqual({ evidence: expect.closeTo(earned) });
});

test("validation does not pay for a query, and the score counts what it found", async () => {
  const { outcome } = await search("clarinet", { isTraining: false });
  expect(outcome.rewards).toEqual({});
  const { score } = agentWith();
  expect((await score(question, "", [outcome])).evidenceRecall).toBeCloseTo(2 / 3);
  expect((await score(question, "")).evidenceRecall).toBeCloseTo(1 / 3);
});

test("adds as many memories as it is asked for, and none that is shown or withheld", async () => {
  const agent = agentWith({}, { secondMemories: 2 });
  const added = async (asked) => (await search("violin clarinet", { agent, asked })).outcome.info.added;
  expect((await added(question)).toSorted()).toEqual(["t2", "t3"]);
  const withheld = await added({ ...question, withheld: ["t3"] });
  expect(withheld).toContain("t2");
  expect(withheld).not.toContain("t3");
});

test("keeps the labels from the second search", async () => {
  const recallMore = vi.fn(async () => []);
  await search("violin", { agent: agentWith({ recallMore }) });
  expect(recallMore.mock.calls[0][0]).toStrictEqual({ conversationId: "c", question: question.question });
});

test("declines at once where the first search has refused the question", async () => {
  const agent = agentWith({ recall: async () => [], abstain: true });
  expect((await search("violin", { agent })).outcome).toMatchObject({ done: true, answer: "Not mentioned" });
  expect((await agent.teach(question)).turns).toEqual([{ action: " Not mentioned\n" }]);
});

test.each(["short", "steps"])(
  "a %s lesson is what the environment shows, and earns the whole reward",
  async (form) => {
    const agent = agentWith({ form });
    const {
      prompt,
      turns: [asking, answering],
    } = await agent.teach(question);
    const played = await search(asking.action, { agent });
    expect([played.prompt, played.outcome.observation]).toEqual([prompt, asking.observation]);
    expect((await played.environment.step({ text: answering.action })).rewards.f1).toBe(1);
  },
);
