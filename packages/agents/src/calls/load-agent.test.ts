import { readdirSync } from "node:fs";
import { toolWorld } from "@proj/skill-library";
import { ops, tf } from "@proj/tensor";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { benchmark, chats, fileWith, fixture, SMALL_MODEL, tempFolder } from "#test-support";
import { loadAgent, trainAgent } from "../index.js";

const encoder = fixture("encoders/bert");

async function load(options) {
  const agent = await loadAgent({ model: SMALL_MODEL, maxTokens: 6, ...options });
  onTestFinished(agent.close);
  return agent;
}

const searching = () => load({ agent: "search", ...benchmark(), searchMode: "rag", topK: 1 });
const QUESTIONS = ["Who sells salt?", "Wool?", "Where is the tea from?", "Who sells salt?"];

it("gives the passages that it was shown as its sources", async () => {
  const { sources, prompt } = await (await searching()).ask({ question: "Who sells tea?" });
  expect(sources).toEqual([{ id: "Cordal", text: '"Cordal"\nCordal sells tea.' }]);
  expect(prompt).toContain("Cordal sells tea.");
});

it("answers many questions in one batch, each as it would alone", async () => {
  const agent = await searching();
  const passes = vi.spyOn(ops(), "attention");
  onTestFinished(() => passes.mockRestore());
  const alone = [];
  for (const question of QUESTIONS) alone.push(await agent.ask({ question }));
  const apart = passes.mock.calls.splice(0).length;
  expect(await Promise.all(QUESTIONS.map((question) => agent.ask({ question })))).toEqual(alone);
  expect(passes.mock.calls.length).toBeLessThan(apart / 2);
});

it.each([
  ["search", () => ({ ...benchmark(), searchMode: "rag" })],
  ["memory-qa", () => ({ preset: "plain", data: chats(), encoder })],
  ["memory-manager", () => ({ data: chats() })],
  ["bridge", () => ({ data: chats(), encoder })],
])("in %s, a question that is aborted or fails harms no other", async (name, options) => {
  const [agent, other] = [
    await load({ agent: name, ...options() }),
    await load({ agent: name, ...options() }),
  ];
  const stop = new AbortController();
  const request = { question: "What pet?", ...(name !== "search" && { conversation: "chat-0" }) };
  const asking = Promise.allSettled([
    agent.ask({ ...request, signal: stop.signal }),
    agent.ask({ ...request, question: "~".repeat(600) }),
    agent.ask(request),
  ]);
  setImmediate(() => stop.abort());
  expect(await asking).toMatchObject([
    { reason: { name: "AbortError" } },
    { reason: { message: expect.stringMatching(/context/) } },
    { value: await other.ask(request) },
  ]);
});

it.each([
  ["memory-qa", { preset: "plain", encoder }],
  ["memory-manager", {}],
  ["bridge", { encoder }],
])("closing %s waits for its questions, frees its tensors and refuses more", async (name, options) => {
  const { numTensors } = tf.memory();
  const agent = await load({ agent: name, data: chats(), ...options });
  const asking = agent.ask({ question: "What pet?", conversation: "chat-0" });
  await agent.close();
  expect((await asking).turns.length).toBeGreaterThan(0);
  expect(tf.memory().numTensors).toBe(numTensors);
  await expect(agent.ask({ question: "More?" })).rejects.toThrow(/closed/);
});

describe.each([
  ["memory-qa", { preset: "plain" }],
  ["memory-manager", { addAll: true }],
  ["bridge", { encoder, topK: 9 }],
])("%s takes new messages", (name, options) => {
  const recalled = async (agent, conversation) =>
    (await agent.ask({ question: "Where is the key?", conversation })).sources
      .map(({ text }) => text)
      .join("\n");
  const messages = [{ role: "Zoe", content: "The key is under the mat.", date: "2024-01-02" }];

  it("into one history alone, also after it was asked about", async () => {
    const agent = await load({ agent: name, data: chats(), ...options });
    expect(await recalled(agent, "chat-0")).not.toContain("mat");
    await agent.addMessages({ conversation: "chat-0", messages });
    expect(await recalled(agent, "chat-0")).toContain("[2 January 2024] Zoe: The key is under the mat.");
    expect(await recalled(agent, "chat-1")).not.toContain("mat");
  });

  it("and is asked about no history until one is named", async () => {
    const log =
      "date,user,role,content\n2024-01-02,ann,user,My key is red.\n2024-01-02,bo,user,My key is blue.\n";
    const owned = await load({ agent: name, corpus: fileWith("log.csv", log), ...options });
    expect(await recalled(owned, "bo")).toBe("[2 January 2024] user: My key is blue.");
    await expect(recalled(owned)).rejects.toThrow('by its column "user": ann, bo');
    const locomo = await load({ agent: name, data: chats(), ...options });
    await expect(recalled(locomo)).rejects.toThrow(/`conversation` must name/);
  });

  it("into a new history, after which a question must name its own", async () => {
    const corpus = fileWith("log.csv", "speaker,text\nAnn,My key is red.\n");
    const agent = await load({ agent: name, corpus, ...options });
    expect(await recalled(agent)).toContain("red");
    await agent.addMessages({ conversation: "zoe", messages });
    expect(await recalled(agent, "zoe")).toBe("[2 January 2024] Zoe: The key is under the mat.");
    await expect(recalled(agent)).rejects.toThrow(/`conversation` must name/);
  });
});

it("refuses a faulty message, and keeps none of its call", async () => {
  const agent = await load({ agent: "memory-qa", preset: "plain", data: chats() });
  const messages = [
    { role: "a", content: "Fine." },
    { role: "a", content: "Hm.", date: "today" },
  ];
  await expect(agent.addMessages({ conversation: "new", messages })).rejects.toThrow(
    /messages.1.date is "today"/,
  );
  await expect(agent.ask({ question: "Fine?", conversation: "new" })).rejects.toThrow(/must name/);
  await expect((await searching()).addMessages({ messages })).rejects.toThrow("search takes no messages");
});

it("a skills agent takes tasks with tools of their own", async () => {
  const agent = await load({
    agent: "skills",
    questionRetrieval: "ngram",
    data: fixture("formats/inputs/tools.mjs"),
  });
  const tasks = [{ id: "kettle", scenario: "kitchen", instruction: "Boil water" }];
  await expect(agent.ask({ question: "Boil", task: "kettle" })).rejects.toThrow(/no task "kettle"/);
  const world = vi.fn(async () =>
    Object.assign(await toolWorld({ tools: {}, check: () => true }), { guide: "boil()" }),
  );
  agent.addTasks({ tasks, world });
  expect((await agent.ask({ question: "Make tea", task: "kettle" })).prompt).toMatch(/boil\(\).*Make tea/s);
  expect(world).toHaveBeenCalledWith(tasks[0], expect.anything());
  expect((await agent.ask({ question: "Double 9" })).prompt).not.toContain("boil()");
  expect(() => agent.addTasks({ tasks })).toThrow(/"kettle" already/);
});

it.each([
  [() => loadAgent({}), /Give `agent`, or a `run`/],
  [() => loadAgent({ agent: "search", topk: 1 }), /no option `topk` here. Did you mean `topK`/],
  [() => loadAgent({ agent: "search", memories: 1 }), /`memories` belongs to memory-qa/],
  [() => loadAgent({ agent: "search", steps: 1 }), /no option `steps`/],
  [async () => (await searching()).ask({ question: " " }), /question is empty/],
  [async () => (await searching()).ask({ question: "Who?", conversation: "a" }), /`conversation` belongs to/],
])("refuses bad input, %#", (call, message) => expect(call()).rejects.toThrow(message));

describe("progress", () => {
  async function written(isTTY, options) {
    const before = process.stderr.isTTY;
    const write = vi.spyOn(process.stderr, "write").mockImplementation(() => true);
    process.stderr.isTTY = isTTY;
    const out = tempFolder();
    const short = { model: SMALL_MODEL, steps: 2, maxTokens: 1, groupSize: 2, groupsPerStep: 1 };
    await trainAgent({
      agent: "memory-qa",
      preset: "plain",
      data: chats(),
      out,
      ...short,
      ...options,
    }).finally(() => {
      process.stderr.isTTY = before;
    });
    const text = write.mock.calls.map(([chunk]) => chunk).join("");
    write.mockRestore();
    expect(readdirSync(out)).toContain("adapter");
    return text;
  }

  it("is a bar on a terminal, unless the caller says otherwise or takes it", async () => {
    const onProgress = vi.fn();
    expect(await written(true)).toMatch(/Training \[.*\] 2\/2/);
    expect([
      await written(false),
      await written(true, { progressBar: false }),
      await written(true, { onProgress }),
    ]).toEqual(["", "", ""]);
    expect(onProgress.mock.calls.filter(([{ type }]) => type === "step")).toHaveLength(2);
  });
});
