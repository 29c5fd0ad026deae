import { expect, it } from "vitest";
import { answerAgent } from "./answer-agent.js";

const turns = [
  { id: "D1:1", speaker: "A", text: "I adopted a cat yesterday.", session: 1, date: "2023-05-08" },
  { id: "D1:2", speaker: "B", text: "What lovely weather.", session: 1, date: "2023-05-08" },
  { id: "D2:1", speaker: "A", text: "The cat sleeps all day.", session: 2, date: "2023-06-01" },
];
const agent = answerAgent({ conversations: [{ id: "c", turns }], memories: 2 });
const question = {
  id: "c:0",
  conversationId: "c",
  question: "When was the cat adopted?",
  answer: "7 May 2023",
  type: "temporal",
  evidence: ["D1:1"],
};

it("shows the dated memories with the best one last, and starts the reply", async () => {
  const { messages, prefill } = await agent.environment(question).start();
  expect(messages[0].content.split("\n").slice(2)).toEqual([
    "[1 June 2023] A: The cat sleeps all day.",
    "[8 May 2023] A: I adopted a cat yesterday.",
    "",
    "Question: When was the cat adopted?",
  ]);
  expect(prefill).toBe("Short answer:");
});

it("builds the prompt without the question's answer, type or evidence", async () => {
  const other = { ...question, answer: "never", type: "single-hop", evidence: ["D1:2"] };
  expect(await agent.environment(other).start()).toEqual(await agent.environment(question).start());
});

it("rewards the answer's F1, and the teacher's answer in full", async () => {
  const reply = (text) => agent.environment(question).step({ text, truncated: false });
  expect(reply(" 8 May 2023\n")).toEqual({
    done: true,
    answer: "8 May 2023",
    rewards: { f1: expect.closeTo(2 / 3) },
  });
  expect(reply((await agent.teach(question)).turns[0].action).rewards).toEqual({ f1: 1 });
});

it("names the conversations that it has", async () => {
  await expect(agent.environment({ ...question, conversationId: "x" }).start()).rejects.toThrow(
    'no conversation "x". Choose from c',
  );
});
