import { expect, test, vi } from "vitest";
import { answerAgent } from "./answer-agent.js";

const recall = async () => [
  { id: "D1:1#2", turn: "D1:1", speaker: "A", text: "I adopted a cat yesterday.", date: "2023-05-08" },
  { id: "D2:1", speaker: "A", text: "The cat sleeps all day.", date: "2023-06-01" },
];
const question = {
  id: "c:0",
  conversationId: "c",
  question: "When was the cat adopted?",
  answer: "7 May 2023",
  type: "temporal",
  evidence: ["D1:1", "D9:9"],
};
const start = (asked, options) =>
  answerAgent({ recall, ...options })
    .environment(asked)
    .start();
const reply = (text, options, asked = question) =>
  answerAgent({ recall, ...options })
    .environment(asked)
    .step({ text, truncated: false });

test("shows the dated memories with the best one last, then the question's date, and starts the reply", async () => {
  const { messages, prefill } = await start({ ...question, date: "2023-07-01" });
  expect(messages[0].content.split("\n").slice(2)).toEqual([
    "[1 June 2023] A: The cat sleeps all day.",
    "[8 May 2023] A: I adopted a cat yesterday.",
    "",
    "Today is 1 July 2023.",
    "Question: When was the cat adopted?",
  ]);
  expect(prefill).toBe("Short answer:");
});

test.each(["short", "steps"])("keeps the labels from the search and from the %s prompt", async (form) => {
  const spy = vi.fn(recall);
  const other = { ...question, answer: "never", type: "single-hop", evidence: [], unanswerable: true };
  expect(await start(other, { form, recall: spy })).toEqual(await start(question, { form }));
  expect(spy.mock.calls[0][0]).toStrictEqual({ conversationId: "c", question: question.question });
});

test.each([
  ["f1", { f1: expect.closeTo(2 / 3) }],
  ["em", { em: 0 }],
  [async ({ answer }) => answer.length, { answer: 10 }],
])("rewards by %s", async (reward, rewards) => {
  expect(await reply(" 8 May 2023\n", { reward })).toEqual({ done: true, answer: "8 May 2023", rewards });
});

test.each([
  ["<selected_memories>1</selected_memories><reasoning>.</reasoning><answer>7 May 2023</answer>", 1, 0.2],
  ["<answer>never</answer><answer>7 May 2023</answer>", 0, 0.1],
  ["<reasoning>So.</reasoning>\n7 May 2023\n", 1, 0.05],
  ["", 0, 0],
])(
  "takes the first answer or else the last line of %j, with a bonus for each pair of tags",
  async (text, f1, format) => {
    expect((await reply(text, { form: "steps" })).rewards).toEqual({ f1, format: expect.closeTo(format) });
  },
);

test.each(["short", "steps"])("teaches what earns the full %s reward, a refusal too", async (form) => {
  for (const asked of [question, { ...question, unanswerable: true }]) {
    const { turns } = await answerAgent({ recall, form }).teach(asked);
    expect((await reply(turns[0].action, { form }, asked)).rewards.f1).toBe(1);
  }
});

test("offers the refusal only when asked to", async () => {
  const offers = async (abstain) =>
    (await start(question, { abstain })).messages[0].content.includes("Not mentioned");
  expect([await offers(false), await offers(true)]).toEqual([false, true]);
});

test("scores the share of the evidence that was shown, where there is any", async () => {
  const { score } = answerAgent({ recall });
  expect(await score(question, "")).toMatchObject({ f1: 0, evidenceRecall: 0.5 });
  expect(await score({ ...question, evidence: [] }, "")).not.toHaveProperty("evidenceRecall");
});

test.each([
  [true, "Not mentioned", " Not mentioned\n"],
  [false, "Monday", " 7 May 2023\n"],
])("with no memories, and abstain %s, answers %j and is taught %j", async (abstain, answer, action) => {
  const agent = answerAgent({ recall: async () => [], abstain });
  const environment = agent.environment(question);
  await environment.start();
  expect(await environment.step({ text: " Monday", truncated: false })).toMatchObject({ answer });
  expect((await agent.teach(question)).turns).toEqual([{ action }]);
});
