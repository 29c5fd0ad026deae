import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ops } from "@proj/tensor";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { benchmark, chats, fixture, SMALL_MODEL, tempFolder } from "#test-support";
import { clientOf, deltasOf, textOf, tool, user } from "../../../serve/src/client.test-util.js";
import { loadAgent, trainAgent } from "../index.js";
import { serve } from "../serving.js";

const encoder = fixture("encoders/bert");
const SHORT = { model: SMALL_MODEL, maxTokens: 4 };
const searching = () => ({ ...SHORT, agent: "search", ...benchmark(), searchMode: "rag", topK: 1 });
const assistant = (content) => ({ role: "assistant", content });

async function start(options) {
  const server = await serve({ port: 0, ...options });
  onTestFinished(server.close);
  const client = clientOf(fetch, server.url);
  async function sources(body) {
    return (await client.choice(body)).message.sources.map(({ text }) => text).join("\n");
  }
  return { ...server, ...client, sources };
}

async function trained(name, options) {
  const out = join(tempFolder(), name);
  await trainAgent({ ...options, out, steps: 1, warmStart: 2, groupSize: 2, groupsPerStep: 1, evalEvery: 0 });
  return out;
}

it("serves several runs on one copy of their base, each as its whole agent", async () => {
  const run = [
    await trained("docs", searching()),
    await trained("chats", { ...SHORT, agent: "memory-qa", preset: "plain", data: chats() }),
  ];
  const freeze = vi.spyOn(ops(), "freeze");
  onTestFinished(() => freeze.mockRestore());
  const agent = await loadAgent({ run: run[0] });
  const { answer, sources } = await agent.ask({ question: "Who sells tea?" }).finally(agent.close);
  const matrices = freeze.mock.calls.splice(0).length;

  const server = await start({ run });
  expect([server.models, freeze.mock.calls.length]).toEqual([["docs", "chats"], matrices]);
  const asked = { model: "docs", messages: [user("Who sells tea?")] };
  expect((await server.choice(asked)).message).toMatchObject({ content: answer, sources });
  const chunks = await server.streamed(asked);
  expect([textOf(chunks), deltasOf(chunks).flatMap((delta) => delta.sources ?? [])]).toEqual([
    answer,
    sources,
  ]);
  expect(await server.sources({ model: "chats", user: "chat-1", messages: [user("What cat?")] })).toContain(
    "P1",
  );
  expect(await server.refusal({})).toMatchObject({ status: 400, param: "model" });
  expect(await server.refusal({ ...asked, tools: [tool("a")] })).toMatchObject({
    status: 400,
    param: "tools",
  });
  expect((await server.refusal({ ...asked, messages: [user("~".repeat(600))] })).status).toBe(400);
});

it("searches for a follow-up with the earlier turns, and for a new topic without them", async () => {
  const { sources } = await start(searching());
  const after = (question) =>
    sources({ messages: [user("Where is Belby?"), assistant("North"), user(question)] });
  expect(await after("What does it sell?")).toContain("Belby sells wool");
  expect(await after("And what does that town sell, do you know?")).toContain("Belby sells wool");
  expect(await after("Who has iron?")).toContain("Dunton sells iron");
});

it("serves an agent that runs tools only when told to", async () => {
  const options = {
    ...SHORT,
    agent: "skills",
    questionRetrieval: "ngram",
    data: fixture("formats/inputs/tools.mjs"),
    maxTurns: 1,
  };
  await expect(serve({ ...options, port: 0 })).rejects.toThrow("allowTools");
  const { choice } = await start({ ...options, allowTools: true });
  expect((await choice({ metadata: { task: "t5" } })).finish_reason).toBe("stop");
});

describe.each([
  ["memory-qa", {}],
  ["bridge", { encoder }],
  ["memory-manager", { addAll: true }],
])("a served %s agent", (agent, more) => {
  const remembering = () => ({ ...SHORT, agent, data: chats(), histories: tempFolder(), ...more });
  const asking = (name) => ({ user: name, messages: [user("What is my pin, and my cat?")] });

  it("keeps each user's history apart, across restarts, until it is deleted", async () => {
    const options = remembering();
    const first = await start(options);
    await Promise.all([
      first.choice({ user: "ann", messages: [user("My pin is 1111.")] }),
      first.choice({ user: "../Ann", messages: [user("My pin is 2222.")] }),
      first.choice({ messages: [user("My pin is 3333.")] }),
    ]);
    const pins = async (server, name) =>
      (await server.sources(asking(name))).match(/\d{4}(?=\.)|cat\./g) ?? [];
    const everyone = (server) =>
      Promise.all(["ann", "../Ann", "bob", undefined].map((name) => pins(server, name)));
    expect(await everyone(first)).toEqual([["1111"], ["2222"], [], []]);
    await first.close();

    const second = await start(options);
    expect(await everyone(second)).toEqual([["1111"], ["2222"], [], []]);
    expect(await pins(second, "chat-0")).toEqual(["cat."]);
    for (const name of ["ann", "chat-0"]) await fetch(`${second.url}/users/${name}`, { method: "DELETE" });
    for (const server of [second, await start(options)]) {
      expect(await everyone(server)).toEqual([[], ["2222"], [], []]);
      expect(await pins(server, "chat-0")).toEqual([]);
    }
    const stored = readdirSync(options.histories).map((name) =>
      readFileSync(join(options.histories, name), "utf8"),
    );
    expect(stored.join()).not.toMatch(/1111|3333/);
  });
});

it("keeps a message once though clients send it again, and passes over a line that a crash tore", async () => {
  const options = { ...SHORT, agent: "memory-qa", preset: "plain", data: chats(1), histories: tempFolder() };
  const { choice, sources } = await start(options);
  const messages = [user("I keep bees."), assistant("Good"), user("I have ten hives.")];
  for (const count of [1, 3, 3]) await choice({ user: "ann", messages: messages.slice(0, count) });
  const file = join(options.histories, readdirSync(options.histories)[0]);
  expect(readFileSync(file, "utf8").match(/bees|hives|Good/g)).toEqual(["bees", "hives"]);
  appendFileSync(file, '\n{"role":"user","cont');
  await choice({ user: "ann", messages: [user("I sell honey.")] });
  const again = await start(options);
  expect(await again.sources({ user: "ann", messages: [user("Bees, hives or honey?")] })).toMatch(
    /(?=.*bees)(?=.*hives)(?=.*honey)/s,
  );
  // A request with no user is shown its own conversation, and not the data's only one.
  expect(
    await sources({ messages: [user("I got a newt."), assistant("Oh"), user("What have I got?")] }),
  ).toMatch(/^[^\n]*newt\.$/);
});
