import { describe, expect, test, vi } from "vitest";
import { recallFrom } from "./recall.js";

const turns = [
  ["A", "Rain again.", 1],
  ["A", "What is your kitten called?", 1],
  ["B", "Milo.", 1],
  ["A", "What is your boat called?", 1],
  ["B", "Good morning.", 2],
].map(([speaker, text, session], i) => ({ id: `t${i}`, speaker, text, session }));
const conversations = [{ id: "c", turns }];

async function recalled(question, options) {
  const memories = await recallFrom({ conversations, memories: 2, neighbours: true, ...options })({
    conversationId: "c",
    question,
  });
  return memories.map(({ id }) => id);
}

test("brings the reply to a turn that matches, within its session", async () => {
  expect(await recalled("kitten")).toEqual(["t1", "t2"]);
  expect(await recalled("kitten", { neighbours: false })).toEqual(["t1", "t0"]);
  expect(await recalled("boat")).toEqual(["t3", "t2"]);
});

test("lets a reranker, which sees the sentence before each turn, overrule the search", async () => {
  const score = async ({ texts }) =>
    texts.map((text) => (text === "What is your kitten called? B: Milo." ? 5 : 0));
  expect(await recalled("kitten", { reranker: { fingerprint: "r", score } })).toEqual(["t2", "t1"]);
});

test.each([
  ["What does Ann keep?", true, "Ann"],
  ["What does Bob keep?", true, "Bob"],
  ["What does Ann keep?", false, "Bob"],
  ["What does the user keep?", true, "Bob"],
])("ranks first, for %s with favourNamed %s, what %s said", async (question, favourNamed, first) => {
  const said = ["Ann", "Bob", "user"].map((speaker) => ({
    id: speaker,
    speaker,
    text: "Ann, Bob and the user keep bees.",
    session: 1,
  }));
  const score = async ({ texts }) => texts.map((text) => (text.startsWith("Bob:") ? 3 : 0));
  const options = {
    conversations: [{ id: "c", turns: said }],
    reranker: { fingerprint: "r", score },
    neighbours: false,
  };
  expect((await recalled(question, { ...options, favourNamed }))[0]).toBe(first);
});

describe("the check of the speaker", () => {
  const said = [
    ["Ann", "I play the oboe."],
    ["Will", "I keep bees."],
  ].map(([speaker, text], i) => ({ id: `t${i}`, speaker, text, session: 1 }));
  // A memory scores 1 for the question's last word, and 1 for its speaker's name.
  const score = async ({ query, texts }) =>
    texts.map(
      (text) => text.includes(query.match(/(\w+)\?/)[1]) * (1 + query.includes(text.split(":")[0].trim())),
    );
  const options = {
    conversations: [{ id: "c", turns: said }],
    reranker: { fingerprint: "r", score },
    neighbours: false,
    checkSpeaker: true,
  };

  test.each([
    ["Does Ann play the oboe?", "t0"],
    ["Does Will keep bees?", "t1"],
    ["Does Ann keep bees?", undefined],
    ["Where is Will's oboe?", undefined],
    ["Do Ann and Will keep bees?", "t1"],
    ["Will anyone play the oboe?", "t0"],
  ])("recalls first, for %s, %s", async (question, first) => {
    expect((await recalled(question, options))[0]).toBe(first);
  });

  test("is not made when it is off, or when a third person speaks", async () => {
    const three = [{ id: "c", turns: [...said, { id: "t2", speaker: "Bo", text: "Hello.", session: 1 }] }];
    for (const change of [{ checkSpeaker: false }, { conversations: three }])
      expect((await recalled("Does Ann keep bees?", { ...options, ...change }))[0]).toBe("t1");
  });

  test("needs a reranker", () => {
    expect(() => recallFrom({ conversations, checkSpeaker: true })).toThrow("Give a `reranker`");
  });
});

test("reuses a remembered search only where nothing that decides it has changed", async () => {
  const store = new Map();
  const remember = async (key, search) => store.get(key) ?? store.set(key, await search()).get(key);
  const reranker = { fingerprint: "r", score: vi.fn(async ({ texts }) => texts.map(() => 0)) };
  const first = await recalled("kitten", { reranker, remember });
  expect(await recalled("kitten", { reranker, remember })).toEqual(first);
  expect(reranker.score).toHaveBeenCalledTimes(1);
  const changes = [
    { memories: 3 },
    { neighbours: false },
    { checkSpeaker: true },
    { favourNamed: true },
    { reranker: { ...reranker, fingerprint: "s" } },
    { conversations: [{ id: "c", turns: turns.slice(1) }] },
  ];
  for (const change of changes) await recalled("kitten", { reranker, remember, ...change });
  expect(store.size).toBe(1 + changes.length);
});

test("names the conversations that it has", async () => {
  await expect(recallFrom({ conversations })({ conversationId: "x", question: "Who?" })).rejects.toThrow(
    'no conversation "x". Choose from c',
  );
});

test("answers the second of two callers with one question when the first aborts", async () => {
  const first = new AbortController();
  async function score({ texts, signal }) {
    first.abort();
    signal?.throwIfAborted();
    return texts.map(() => 0);
  }
  const recall = recallFrom({ conversations, memories: 1, reranker: { fingerprint: "r", score } });
  const asked = { conversationId: "c", question: "kitten" };
  expect(await Promise.allSettled([recall(asked, { signal: first.signal }), recall(asked)])).toMatchObject([
    { reason: { name: "AbortError" } },
    { value: [{ id: "t1" }] },
  ]);
});

test("keeps the results of its latest questions only", async () => {
  const reranker = { fingerprint: "r", score: vi.fn(async ({ texts }) => texts.map(() => 0)) };
  const recall = recallFrom({ conversations, reranker });
  for (const i of [...Array(300).keys(), 299, 0])
    await recall({ conversationId: "c", question: `kitten ${i}` });
  expect(reranker.score).toHaveBeenCalledTimes(301);
});

test("recalls appended turns as if the conversation had always had them", async () => {
  const asked = { conversationId: "c", question: "boat" };
  const growing = recallFrom({ conversations: [{ id: "c", turns: turns.slice(0, 2) }] });
  await growing(asked);
  growing.append("c", turns.slice(2));
  expect(await growing(asked)).toEqual(await recallFrom({ conversations })(asked));
});
