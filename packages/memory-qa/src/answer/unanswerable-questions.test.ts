import { expect, it } from "vitest";
import { answerAgent } from "./answer-agent.js";
import { asksForList } from "./asks-for-list.js";
import { recallFrom } from "./recall.js";
import { unanswerableQuestions } from "./unanswerable-questions.js";

const turns = [
  ["Ada", "I keep a pet, a gecko."],
  ["Bo", "My pet is asleep."],
  ["Ada", "The gecko is a fine pet."],
  ["Bo", "A pet is work."],
  ["Bo", "Every pet needs food."],
].map(([speaker, text], i) => ({ id: `t${i}`, speaker, text, session: 1 }));
const asked = {
  conversationId: "c",
  question: "Which pet is Ada's?",
  answer: "gecko",
  type: "",
  evidence: ["t0"],
};
const questions = Array.from({ length: 200 }, (_, i) => ({ ...asked, id: String(i) }));
const made = unanswerableQuestions({ turns, questions }, { share: 0.5 });
const conversations = [{ id: "c", turns }];

it("asks about the other speaker, or withholds every turn that tells", () => {
  expect(Math.abs(made.length - 100)).toBeLessThan(25);
  expect(new Set(made.map(({ question, withheld }) => `${question} ${withheld}`))).toEqual(
    new Set(["Which pet is Bo's? undefined", "Which pet is Ada's? t0,t2"]),
  );
});

it("does not ask about the other speaker where both tell the answer", () => {
  const both = [...turns, { id: "t5", speaker: "Bo", text: "I have a gecko too.", session: 1 }];
  const kinds = unanswerableQuestions({ turns: both, questions }, { share: 1 }).map(
    ({ withheld }) => `${withheld}`,
  );
  expect(new Set(kinds)).toEqual(new Set(["t0,t2,t5"]));
});

it("shows as many memories as ever, with none withheld, and teaches and pays a refusal", async () => {
  const recall = recallFrom({ conversations, neighbours: true });
  const hidden = made.find(({ withheld }) => withheld);
  expect((await recall(asked)).map(({ turn }) => turn)).toContain("t0");
  expect((await recall(hidden)).map(({ turn }) => turn).sort()).toEqual(["t1", "t3", "t4"]);
  const agent = answerAgent({ recall, abstain: true, reward: "strictF1" });
  const { prompt, turns: taught } = await agent.teach(hidden);
  expect([JSON.stringify(prompt).includes("gecko"), taught]).toEqual([
    false,
    [{ action: " Not mentioned\n" }],
  ]);
  async function earned(text) {
    const environment = agent.environment(hidden);
    await environment.start();
    return (await environment.step({ text })).rewards.strictF1;
  }
  expect([await earned("Not mentioned"), await earned("gecko")]).toEqual([0.5, 0]);
});

it("shows more memories for a list", async () => {
  const recall = recallFrom({ conversations, memories: 1, listMemories: 2 });
  const count = async (question) => (await recall({ conversationId: "c", question })).length;
  expect([await count("Which pet has Ada?"), await count("Which pets has Ada?")]).toEqual([1, 3]);
});

it.each([
  ["How many times did Ada sail?", true],
  ["What kinds of books does Bo read?", true],
  ["In which cities has Ada lived?", true],
  ["What has Bo painted?", true],
  ["What is Ada's job?", false],
  ["What class did Bo take?", false],
  ["When did Ada's parents visit?", false],
])("knows whether %j asks for a list", (question, isList) => {
  expect(asksForList(question)).toBe(isList);
});
