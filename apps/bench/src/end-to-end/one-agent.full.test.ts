import { join } from "node:path";
import { loadAgent, trainAgent } from "@proj/agents";
import { expect, it } from "vitest";
import { benchmark, chats, fixture, readJson, SMALL_MODEL, tempFolder } from "#test-support";
import { flagOf } from "../terminal/terminal.js";
import { json, start } from "./cli.test-util.js";

const SHORT = {
  model: SMALL_MODEL,
  steps: 1,
  warmStart: 2,
  groupSize: 2,
  groupsPerStep: 1,
  maxTokens: 4,
  evalEvery: 0,
};
const encoder = fixture("encoders/bert");
const asFlags = (options) => Object.entries(options).flatMap(([name, value]) => [flagOf(name), value]);

it.each([
  ["search", benchmark, {}],
  ["bridge", () => ({ ...benchmark(), encoder, searchMode: "rag" }), {}],
  ["bridge", () => ({ data: chats(), encoder }), { conversation: "chat-1" }],
  [
    "memory-qa",
    () => ({ preset: "plain", data: chats() }),
    { conversation: "chat-1", askedOn: "2023-06-01" },
  ],
  ["memory-manager", () => ({ data: chats() }), { conversation: "chat-1" }],
  [
    "skills",
    () => ({ questionRetrieval: "ngram", data: fixture("formats/inputs/tools.mjs") }),
    { task: "t5" },
  ],
])(
  "the library and the command train and ask one and the same %s agent, %#",
  async (agent, data, request) => {
    const [options, byLibrary, byCommand] = [{ ...SHORT, ...data() }, tempFolder(), tempFolder()];
    const question = "What pet does Arvik sell?";
    await Promise.all([
      json(["train", agent, ...asFlags(options), "--out", byCommand]),
      trainAgent({ agent, ...options, out: byLibrary }),
    ]);
    const [ours, theirs] = [byLibrary, byCommand].map((run) => readJson(join(run, "config.json")));
    expect([ours.data, { ...ours.metadata, folder: "" }]).toEqual([
      theirs.data,
      { ...theirs.metadata, folder: "" },
    ]);

    const asking = json(["ask", agent, "--run", byCommand, ...asFlags(request), question]);
    const loaded = await loadAgent({ run: byLibrary });
    const answer = await loaded.ask({ question, ...request }).finally(loaded.close);
    expect(answer.turns.length).toBeGreaterThan(0);
    expect(answer).toEqual(await asking);
  },
);

it("help lists one agent's options with its own defaults, the common ones first", async () => {
  const { stdout } = await start(["train", "search", "--help"]).ended;
  expect(stdout).toMatch(
    /Common:\s+--data .*--steps <value> +RL[^\n]*\s+\(default: 240\).*\nsearch:.*--max-searches.*\nTraining:/s,
  );
  expect(stdout).not.toMatch(/--memories|--pool-size|--chain-length/);
});
