import { expect, test } from "vitest";
import { MemoryBank } from "../bank/memory-bank.js";
import { managerAgent } from "./manager-agent.js";
import { managerTasks } from "./manager-tasks.js";

const turns = ["I live in Oslo.", "I live in Rome."].map((text, i) => ({
  id: `t${i}`,
  speaker: "Zoë",
  text,
  session: i + 1,
  date: `2023-05-0${i + 1}`,
}));
const task = {
  id: "q",
  question: "Where does Zoë live?",
  answer: "Rome",
  type: "knowledge-update",
  evidence: [],
  turns,
};
/** A test double that names every city in its prompt. */
const reader = async ({ messages }) => (messages[0].content.match(/Oslo|Rome/g) ?? []).join(" ");

async function play(environment, actions, truncated = false) {
  const seen = [await environment.start()];
  for (const [i, text] of actions.entries())
    seen.push(await environment.step({ text, truncated: truncated && i > 0 }));
  return seen;
}

async function bankAfter(action, truncated) {
  const bank = new MemoryBank();
  await play(managerAgent().keep({ bank, owner: "zoe", turns }), ["add", action], truncated);
  return bank.list({ owner: "zoe" }).map(({ date, text }) => `${date.slice(-1)} ${text}`);
}

test.each([
  [" add\n", ["1 I live in Oslo.", "2 I live in Rome."]],
  ["UPDATE 1", ["2 I live in Rome."]],
  ["update 1: Oslo, then Rome", ["2 Oslo, then Rome"]],
  ["delete 1", []],
  ["nothing", ["1 I live in Oslo."]],
])("applies %j, dated by its turn", async (action, bank) => {
  expect(await bankAfter(action)).toEqual(bank);
});

test.each(["", "update", "update 0", "delete 2", "add 1", "delete 1: why", "add\ndelete 1", "please add"])(
  "changes nothing for %j",
  async (action) => expect(await bankAfter(action)).toEqual(["1 I live in Oslo."]),
);

test("changes nothing for a line that was cut off", async () => {
  expect(await bankAfter("update 1: Oslo, th", true)).toEqual(["1 I live in Oslo."]);
});

test.each([
  ["update 1", {}, 1],
  ["add", {}, 2 / 3],
  ["nothing", {}, 0],
  ["update 1", { addAll: true }, 2 / 3],
])("rewards %j, with %j, by the reader's answer from the bank", async (action, options, f1) => {
  const seen = await play(
    managerAgent({ reader, ...options }).environment(task),
    options.addAll ? [action] : ["add", action],
  );
  expect(seen.at(-1)).toMatchObject({ done: true, rewards: { f1: expect.closeTo(f1) } });
  expect(JSON.stringify(seen)).not.toContain(task.question);
});

test("teaches an episode that the environment replays", async () => {
  const agent = managerAgent({ reader });
  const lesson = await agent.teach(task);
  expect(lesson.turns.map(({ action }) => action)).toEqual([" add\n", " update 1\n"]);
  const [prompt, first] = await play(agent.environment(task), [" add\n"]);
  expect([prompt, first.observation]).toEqual([lesson.prompt, lesson.turns[0].observation]);
});

test("gives a task the turns closest to its question, in the order spoken", async () => {
  const aside = { id: "x", speaker: "Ben", text: "Rain.", session: 1 };
  const questions = [{ ...task, question: "Does Zoë live in Rome?" }];
  const [made] = await managerTasks({ turns: [aside, ...turns], questions }, { turns: 2 });
  expect(made.turns).toEqual(turns);
});
