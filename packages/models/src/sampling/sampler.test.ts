import { setTimeout } from "node:timers/promises";
import { randomStream, shuffled } from "@proj/core";
import { ops, tf } from "@proj/tensor";
import { expect, it, onTestFinished, vi } from "vitest";
import { fixture, readJson } from "#test-support";
import { fixturePolicy, nudge } from "../fixture-policy.test-util.js";
import { generate } from "../generate.js";

const { cases } = readJson(fixture("models/llama3/golden.json"));
const request = (context, seed = 0, more = {}) => ({
  context,
  maxTokens: 8,
  ignoreEnd: true,
  random: randomStream(seed),
  ...more,
});

async function openSampler(options = {}) {
  const policy = await fixturePolicy();
  const sampler = policy.sampler({ temperature: 1, ...options });
  onTestFinished(() => sampler.close());
  return { policy, sampler };
}

it("has one seeded generator: repeatable, even, and different for different keys", () => {
  const draws = (...keys) => Array.from({ length: 10_000 }, randomStream(...keys));
  expect(draws(0)).toEqual(draws(0));
  expect(new Set([draws(0), draws(1), draws(1, 11), draws(11, 1)].map(([first]) => first)).size).toBe(4);
  expect(Math.abs(draws(0).filter((draw) => draw < 0.1).length - 1000)).toBeLessThan(100);
  const orders = Array.from({ length: 200 }, (_, seed) => shuffled([1, 2, 3], randomStream(seed)).join());
  expect(new Set(orders).size).toBe(6);
});

it("scores given tokens as the policy does, untempered, beside requests that draw at the same place", async () => {
  const { policy, sampler } = await openSampler({ temperature: 0.5 });
  const context = [1, 2, 3];
  const texts = [[7, 8, 9], [7, 5], [4], []];
  const [drawn, ...scores] = await Promise.all([
    sampler.sample(request(context)),
    ...texts.map((tokens) => sampler.score({ context, tokens })),
  ]);
  const sequences = texts.map((text) => ({
    tokens: [...context, ...text],
    mask: [0, 0, 0, ...text.map(() => 1)],
  }));
  expect(scores).toEqual(await policy.score({ sequences }));
  expect(drawn).toEqual(await sampler.sample(request(context)));
  const tooLong = new Array(policy.config.contextLength).fill(1);
  await expect(sampler.score({ context, tokens: tooLong })).rejects.toThrow(/context holds/);
});

it("gives a request the same sample alone, in a batch, and arriving late", async () => {
  const contexts = [[1, 2, 3], [1, 2, 3], [1, 2], [1, 2, 3, 4, 5], [9]];
  const alone = [];
  for (const [i, context] of contexts.entries())
    alone.push(await (await openSampler()).sampler.sample(request(context, i)));
  expect(alone[0].tokens).not.toEqual(alone[1].tokens);
  for (const delay of [0, 2]) {
    const { sampler } = await openSampler();
    const together = contexts.map(async (context, i) => {
      if (delay) await setTimeout(delay * i);
      return sampler.sample(request(context, i));
    });
    expect(await Promise.all(together)).toEqual(alone);
  }
});

it("computes a shared prompt once, and only the new tokens of a later turn", async () => {
  const { sampler } = await openSampler();
  const embed = vi.spyOn(ops(), "embed");
  onTestFinished(() => embed.mockRestore());
  const computed = () => embed.mock.calls.splice(0).flatMap(([, tokens]) => [...tokens]);
  const prompt = [5, 6, 7, 8];
  const [{ tokens }] = await Promise.all(
    [0, 1, 2].map((seed) => sampler.sample(request(prompt, seed, { maxTokens: 1 }))),
  );
  expect(computed()).toEqual(prompt);
  await sampler.sample(request([...prompt, ...tokens, 30, 31], 0, { maxTokens: 1 }));
  expect(computed()).toEqual([...tokens, 30, 31]);
});

it("reads prompts of more rows than one pass takes", async () => {
  const { policy, sampler } = await openSampler();
  const contexts = [1, 2, 3, 4].map((step) => Array.from({ length: 400 }, (_, i) => (step * (i + 1)) % 300));
  const samples = await Promise.all(contexts.map((context) => sampler.sample(request(context))));
  const sequences = samples.map(({ tokens }, i) => ({
    tokens: [...contexts[i], ...tokens],
    mask: Array(408).fill(0).fill(1, 400),
  }));
  expect(await policy.score({ sequences })).toEqual(samples.map(({ logprobs }) => logprobs));
});

it("keeps the whole token in which a stop string ends, and cuts only the text", async () => {
  const { policy, sampler } = await openSampler();
  const decode = (tokens) => policy.tokenizer.decode(tokens);
  const free = await sampler.sample(request([1], 4, { maxTokens: 200 }));
  const at = free.tokens.findIndex(
    (token, i) =>
      i > 2 && /^[ -~]{2,}$/.test(decode([token])) && /^[ -~]+$/.test(decode([free.tokens[i - 1]])),
  );
  const stop = decode([free.tokens[at - 1]]) + decode([free.tokens[at]])[0];
  const stopped = await sampler.sample(request([1], 4, { maxTokens: at + 1, stop: ["never", stop] }));
  expect(stopped).toMatchObject({ tokens: free.tokens.slice(0, at + 1), stopReason: "stop" });
  expect(stopped.text).toBe(decode(free.tokens.slice(0, at)) + stop.at(-1));
});

it("counts an end token exactly at the limit as an end, and one token less as a truncation", async () => {
  const policy = await fixturePolicy();
  const { prompt, chat, tokenIds } = cases.find(
    ({ tokenIds }) => tokenIds.length > 1 && policy.tokenizer.endTokens.includes(tokenIds.at(-1)),
  );
  const upTo = (maxTokens) => generate({ policy, prompt, chat, maxTokens });
  expect(await upTo(tokenIds.length)).toMatchObject({ tokens: tokenIds, stopReason: "end" });
  expect(await upTo(100)).toMatchObject({ tokens: tokenIds, stopReason: "end" });
  expect(await upTo(tokenIds.length - 1)).toMatchObject({ stopReason: "length" });
});

it("stops at the end of the context, and refuses a prompt that fills it", async () => {
  const { sampler } = await openSampler();
  expect((await sampler.sample(request(Array(509).fill(1)))).tokens).toHaveLength(3);
  await expect(sampler.sample(request(Array(512).fill(1)))).rejects.toThrow(
    /512 tokens, and the model's context holds 512.*Shorten/,
  );
  await expect(sampler.sample(request([]))).rejects.toThrow(/empty/);
});

it("rejects all requests on an abort, and frees what it held", async () => {
  const abort = new AbortController();
  const { sampler } = await openSampler({ signal: abort.signal, forTraining: true });
  const { numTensors } = tf.memory();
  const random = () => abort.abort() ?? 0.5;
  const results = await Promise.allSettled([
    sampler.sample(request([1], 0, { random })),
    sampler.sample(request([2])),
  ]);
  expect(results.map(({ reason }) => reason.name)).toEqual(["AbortError", "AbortError"]);
  expect(tf.memory().numTensors).toBe(numTensors);
});

const throwing = (message) => () => {
  throw new Error(message);
};

it.each([
  ["whose random throws", request([1, 2], 0, { random: throwing("no luck") }), /no luck/],
  ["whose random gives no number", request([1, 2], 0, { random: () => Number.NaN }), /random gave NaN/],
  ["with ids out of range", request([1, 9999]), /ids outside 0 to 345/],
  ["that is too long", request(Array(512).fill(1)), /context holds 512/],
  ["with a stop that is no string", request([1, 2], 0, { stop: [5] }), /string/],
  ["that was aborted before", request([1, 2], 0, { signal: AbortSignal.abort(new Error("gone")) }), /gone/],
])("fails a request %s, and no other", async (_, faulty, message) => {
  const alone = await (await openSampler()).sampler.sample(request([1, 2, 3]));
  const { sampler } = await openSampler();
  const [failed, other] = await Promise.allSettled(
    [faulty, request([1, 2, 3])].map((r) => sampler.sample(r)),
  );
  expect([failed.reason.message, other.value]).toEqual([expect.stringMatching(message), alone]);
});

it("takes an aborted request out of the batch within a token, with its signal's reason", async () => {
  const alone = await (await openSampler()).sampler.sample(request([1, 2, 3]));
  const { sampler } = await openSampler();
  const abort = new AbortController();
  let tokens = 0;
  const random = () => (++tokens === 3 && abort.abort("enough")) || 0.5;
  const [aborted, other] = await Promise.allSettled([
    sampler.sample(request([1, 2], 0, { random, signal: abort.signal, maxTokens: 100 })),
    sampler.sample(request([1, 2, 3])),
  ]);
  expect([aborted.reason, tokens, other.value]).toEqual(["enough", 3, alone]);
});

it("stays small under a load that never pauses, keeps what is held, and changes no sample", async () => {
  const { policy, sampler } = await openSampler();
  const contextOf = (i) => [1, 2, 3, ...Array.from({ length: 200 }, (_, t) => (i + t) % 300)];
  const held = contextOf(299);
  sampler.hold(held);
  await sampler.sample(request(held));
  const attention = vi.spyOn(ops(), "attention");
  const embed = vi.spyOn(ops(), "embed");
  onTestFinished(() => vi.restoreAllMocks());
  const caller = async (first) => {
    const samples = [];
    for (let i = first; i < first + 30; i++)
      samples.push(await sampler.sample(request(contextOf(i), i, { maxTokens: 2 + (i % 7) })));
    return samples;
  };
  const samples = (await Promise.all([0, 30].map(caller))).flat();
  // Unpruned, the tree would reach 12,000 tokens.
  expect(Math.max(...attention.mock.calls.map(([, , , { parents }]) => parents.length))).toBeLessThan(4000);
  embed.mockClear();
  await sampler.sample(request(held, 0, { maxTokens: 1 }));
  expect(embed.mock.calls.map(([, tokens]) => tokens.length)).toEqual([1]);
  const sequences = samples.map(({ tokens }, i) => ({
    tokens: [...contextOf(i), ...tokens],
    mask: [...contextOf(i).fill(0), ...tokens.map(() => 1)],
  }));
  expect(samples.map(({ logprobs }) => logprobs)).toEqual(await policy.score({ sequences }));
});

it("forgets its cache when the weights have changed", async () => {
  const { policy, sampler } = await openSampler();
  await sampler.sample(request([1, 2, 3]));
  nudge(policy);
  const fresh = policy.sampler({ temperature: 1 });
  onTestFinished(() => fresh.close());
  expect(await sampler.sample(request([1, 2, 3]))).toEqual(await fresh.sample(request([1, 2, 3])));
});
