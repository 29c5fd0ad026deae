import { json } from "node:stream/consumers";
import { expect, it, onTestFinished, vi } from "vitest";
import { serving, tempFolder } from "#test-support";
import { chatEndpoint } from "./chat-endpoint.js";

const messages = [{ role: "user", content: "Hi" }];
const reply = (content, finish_reason = "stop") =>
  JSON.stringify({ choices: [{ message: { content }, finish_reason }] });

/** An endpoint whose server gives `answer(body, count)` as its status, text and headers. */
async function endpoint(answer, options = {}) {
  const requests = [];
  const url = await serving(async (request, response) => {
    const body = await json(request);
    const [status, text, headers] = answer(body, requests.push({ ...body, url: request.url }));
    response.writeHead(status, headers).end(text);
  });
  const given = {
    role: "judge",
    address: `${url}/v1/?api-version=1`,
    model: "m",
    folder: tempFolder(),
    ...options,
  };
  return { chat: chatEndpoint(given), requests };
}

it.each([
  [reply(null)],
  [reply("")],
  [reply(" \n")],
  [reply("Ye", "length")],
  [reply("Ye", "content_filter")],
  ['{"choices":[]}'],
])("takes %s for a failure, and asks again next time", async (first) => {
  const { chat, requests } = await endpoint((_, count) => [200, count === 1 ? first : reply("Yes")]);
  expect([await chat(messages, {}), await chat(messages, {}), await chat(messages, {})]).toEqual([
    "",
    "Yes",
    "Yes",
  ]);
  expect(requests.map(({ url }) => url)).toEqual(Array(2).fill("/v1/chat/completions?api-version=1"));
});

it("leaves out the temperature for a model that refuses it, and still tells tries apart", async () => {
  const refusal = JSON.stringify({
    error: { message: "Unsupported value: 'temperature'", param: "temperature" },
  });
  const { chat, requests } = await endpoint((body, count) =>
    "temperature" in body ? [400, refusal] : [200, reply(`${count}`)],
  );
  expect([await chat(messages, { temperature: 0 }), await chat(messages, { temperature: 0.5 })]).toEqual([
    "2",
    "3",
  ]);
  expect(requests.map(({ temperature }) => temperature)).toEqual([0, undefined, undefined]);
});

it.each([
  [200, "<!doctype html><h1>Sign in</h1>", /no chat completion, but a web page.*ends in \/v1/],
  [200, '{"result":1}', /no chat completion, but \{"result":1\}/],
  [404, "<html></html>", /status 404, a web page/],
  [401, '{"error":"wrong key"}', /status 401.*wrong key.*OPENAI_API_KEY/],
])("names the cause of a %i with %s at once", async (status, text, message) => {
  const { chat, requests } = await endpoint(() => [status, text]);
  await expect(chat(messages, {})).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringMatching(message),
  });
  expect(requests).toHaveLength(1);
});

it.each([
  ["", 'secret is wrong, and tools must be "none"'],
  ["secret", '… is wrong, and tools must be "none"'],
])("hides only the key %j in a server's complaint", async (key, shown) => {
  vi.stubEnv("OPENAI_API_KEY", key);
  onTestFinished(() => vi.unstubAllEnvs());
  const { chat } = await endpoint(() => [400, 'secret is wrong, and tools must be "none"']);
  await expect(chat(messages, {})).rejects.toThrow(shown);
});

it("says once that it waits for a rate limit, however many requests do", async () => {
  const waits = [];
  const { chat } = await endpoint(
    (_, count) => (count <= 2 ? [429, "", { "retry-after": "1" }] : [200, reply("Yes")]),
    {
      onWait: (message) => waits.push(message),
    },
  );
  expect(await Promise.all([chat(messages, {}), chat(messages, { temperature: 1 })])).toEqual(["Yes", "Yes"]);
  expect(waits).toEqual([expect.stringMatching(/completions answered 429. Waiting 1 s/)]);
});

it.each([
  [429, "3600", /judge at .* answered 429, and asks for a pause of 3600 s/],
  [503, new Date(Date.now() + 86_400_000).toUTCString(), /answered 503, and asks for a pause of \d{5} s/],
  [429, "50", /did not answer in 0.5 s.*`timeout`/],
])("does not sit out a %i that asks for a pause of %s", async (status, pause, message) => {
  const { chat, requests } = await endpoint(() => [status, "", { "retry-after": pause }], { timeout: 0.5 });
  await expect(chat(messages, {})).rejects.toThrow(message);
  expect(requests).toHaveLength(1);
});
