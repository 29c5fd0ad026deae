import { expect, test, vi } from "vitest";
import { PET_ENCODER } from "../bank/pet-encoder.test-util.js";
import { answerAgent, indexMemories } from "../index.js";

const turns = ["It rained.", "My cat sleeps. ".repeat(60)].map((text, i) => ({
  id: `D1:${i}`,
  speaker: "A",
  text,
  session: 1,
}));
const memories = indexMemories({
  conversation: (id) => (id === "c" ? { turns } : undefined),
  encoder: PET_ENCODER,
});
const question = {
  conversationId: "c",
  question: "What pet?",
  answer: "a cat",
  type: "single-hop",
  evidence: ["D1:1"],
};

test("hands a retriever the episode's stream, keeps its draw, and knows a piece of a turn for evidence", async () => {
  const search = vi.fn(async (options) => ({
    ...(await memories.index(options.corpus).search(options)),
    draw: 7,
  }));
  const agent = answerAgent({ recall: memories.recallBy({ retriever: { search }, memories: 1 }) });
  const environment = agent.environment(question, { random: Math.random });
  expect((await environment.start()).messages[0].content).toContain("A: My cat sleeps.");
  expect([environment.promptDraw(), search.mock.calls[0][0].random]).toEqual([7, Math.random]);
  expect((await agent.score(question, "a cat")).evidenceRecall).toBe(1);
  expect(["D1:1#2", "D1:0"].map((id) => memories.isEvidence(question, { id }))).toEqual([true, false]);
  expect(() => memories.index("d")).toThrow('There is no conversation "d"');
});

test("a reading of three steps scores only the answer", () => {
  const { lead, answer } = answerAgent({ form: "steps" }).reading({
    task: question,
    passage: { id: "m", text: "A: My cat." },
  });
  expect([lead[0].endsWith("</reasoning>\n<answer>"), answer]).toEqual([true, "a cat</answer>"]);
});
