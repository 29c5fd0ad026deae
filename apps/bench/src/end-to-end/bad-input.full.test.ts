import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { expect, it } from "vitest";
import { chats, fileWith, SMALL_MODEL, tempFolder } from "#test-support";
import { start } from "./cli.test-util.js";

const train = (...flags) => ["train", "memory-qa", "--preset", "plain", "--model", SMALL_MODEL, ...flags];

it.each([
  ["a missing file", () => train("--data", "absent.json"), /absent\.json/],
  ["an empty file", () => train("--data", fileWith("a.json", "")), /a\.json.*empty/],
  [
    "a cut-off file",
    () => train("--data", fileWith("a.json", readFileSync(chats()).subarray(0, 300))),
    /a\.json.*cut off/,
  ],
  [
    "too few conversations to split",
    () => train("--data", chats(1)),
    /at least 3 conversations.*--eval-every 0/,
  ],
  ["a group of one", () => train("--group-size", 1), /--group-size is "1", but a whole number from 2/],
  ["a number in words", () => train("--steps", "ten"), /--steps is "ten", but a whole number/],
  ["an empty number", () => train("--steps", ""), /--steps is ""/],
  ["a size with no unit", () => train("--max-memory", 6), /such as 6GB/],
  [
    "a budget too small",
    () => train("--max-memory", "100MB"),
    /needs .* GB, but the memory budget is 0.10 GB/,
  ],
  ["an unknown flag", () => train("--stepz", 3), /Did you mean --steps/],
  [
    "an unknown key",
    () => train("--config", fileWith("c.yaml", "group_sise: 4")),
    /"group_sise".*Did you mean "groupSize"/,
  ],
  [
    "a faulty value of a key",
    () => train("--config", fileWith("c.json", '{"steps": true}')),
    /"steps" in .*c\.json is true/,
  ],
  [
    "a cut-off config",
    () => train("--config", fileWith("c.json", '{"steps": 3')),
    /not valid YAML or JSON.*line 1/s,
  ],
  ["a temperature of 0 in training", () => train("--temperature", 0), /temperature above 0/],
  ["an unknown pipeline", () => ["train", "memory"], /Choose from .*memory-qa/],
  ["--resume with no folder", () => train("--resume"), /--out is needed/],
  [
    "a folder that is no run",
    () => ["eval", "memory-qa", "--run", tempFolder()],
    /Name a folder that training wrote/,
  ],
  ["a folder that is no model", () => ["generate", "--model", tempFolder(), "Hi"], /not a model folder/],
  [
    "a prompt past the context",
    () => ["generate", "--model", SMALL_MODEL, "~".repeat(600)],
    /600 tokens.*holds 512.*Shorten/,
  ],
  [
    "a GPU where there is none",
    () => ["doctor", "--device", "gpu"],
    /npm install @tensorflow\/tfjs-node-gpu/,
  ],
])("%s exits with 2, names the cause, and writes nothing", async (_, args, message) => {
  const cwd = tempFolder();
  const { code, stdout, stderr } = await start([...args(), "--json"], { cwd }).ended;
  expect({ code, stdout, stderr }).toEqual({ code: 2, stdout: "", stderr: expect.stringMatching(message) });
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(readdirSync(cwd)).toEqual([]);
});

it("a hub that drops every connection is named, with the remedy", async ({ onTestFinished }) => {
  const server = createServer((socket) => socket.resetAndDestroy());
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => server.close());
  // Node's fetch can miss a reset that comes while it starts up, and then only the time-out ends the wait.
  const env = {
    HF_ENDPOINT: `http://127.0.0.1:${server.address().port}`,
    HF_HUB_CACHE: tempFolder(),
    HF_HUB_DOWNLOAD_TIMEOUT: "5",
  };
  const { code, stderr } = await start(["generate", "--model", "some/model", "Hi"], { env }).ended;
  expect([code, stderr]).toEqual([2, expect.stringMatching(/127\.0\.0\.1.*HF_ENDPOINT/s)]);
});

it("--debug adds the stack trace", async () => {
  expect((await start(["data", "inspect", "absent.json", "--debug"]).ended).stderr).toMatch(/^\s+at /m);
});
