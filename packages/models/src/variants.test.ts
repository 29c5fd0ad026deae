/** The small checkpoints with their files changed in ways found on the hub. transformers wrote `variants.json`. */
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readSafetensors, readValues, storeValues, writeSafetensors } from "@proj/tensor";
import { describe, expect, it } from "vitest";
import { fixture, largestGap, readJson, tempFolder } from "#test-support";
import { fixturePolicy } from "./fixture-policy.test-util.js";
import { Tokenizer } from "./tokenizer/tokenizer.js";

const golden = readJson(fixture("variants.json"));
const [EMBEDDING, HEAD] = ["model.embed_tokens.weight", "lm_head.weight"];
const sequences = [{ tokens: golden.tokens, mask: golden.tokens.map((_, i) => Math.min(i, 1)) }];
const scores = async (policy) => (await policy.score({ sequences }))[0];
const load = (model, options) => fixturePolicy("", { model, ...options });
const template = (name) => ({ "chat_template.jinja": readFileSync(fixture("templates", name), "utf8") });
const negated = (tensor) => storeValues(tensor.shape, async () => (await readValues(tensor)).map((x) => -x));

/** A copy of a fixture. By file, a string replaces it, and an object is merged into it. */
function changed(source, changes = {}) {
  const folder = tempFolder();
  cpSync(fixture("models", source), folder, { recursive: true });
  for (const [name, change] of Object.entries(changes)) {
    const path = join(folder, name);
    writeFileSync(
      path,
      typeof change === "string" ? change : JSON.stringify({ ...readJson(path), ...change }),
    );
  }
  return folder;
}

it.each(golden.configs)(
  "scores $model with $config as transformers does",
  async ({ model, config, tied, logprobs }) => {
    const policy = await load(changed(model, { "config.json": config }));
    expect(policy.config.tiedHead).toBe(tied);
    expect(largestGap(await scores(policy), logprobs)).toBeLessThan(1e-3);
  },
);

it.each([
  [{ rope_scaling: { rope_type: "yarn", factor: 4 } }, '"yarn"'],
  [{ rope_scaling: { rope_type: "llama3" } }, "factor"],
  [{ rope_parameters: { full_attention: { rope_theta: 5 } } }, "each kind of layer"],
  [{ partial_rotary_factor: 0.5 }, "partial_rotary_factor"],
  [{ layer_types: ["full_attention", "sliding_attention"] }, "sliding_attention"],
  [{ is_causal: false }, "is_causal"],
  [{ per_layer_config: { 1: { rms_norm_eps: 0.1 } } }, "per_layer_config"],
  [{ transformers_weights: "other.safetensors" }, "transformers_weights"],
])("refuses %j by name", async (config, words) => {
  await expect(load(changed("qwen3", { "config.json": config }))).rejects.toThrow(words);
});

it.each([
  ["gemma3", { model_type: "gemma3" }, /architecture "gemma3".*Gemma 3 for text \(gemma3_text\), LFM2/],
  ["gemma3", { final_logit_softcapping: 30 }, "final_logit_softcapping"],
  ["gemma3", { use_bidirectional_attention: true }, "use_bidirectional_attention"],
  ["gemma3", { hidden_activation: "gelu" }, 'activation "gelu"'],
  ["gemma3", { rope_scaling: { rope_type: "yarn" } }, '"yarn"'],
  ["granite4", { num_local_experts: 4 }, "num_local_experts"],
  ["granite4", { layer_types: ["attention", "mamba"] }, '"mamba"'],
  ["granite4", { layer_types: null }, "Mamba layers,"],
  ["smollm3", { use_sliding_window: true }, "sliding-window"],
  ["smollm3", { no_rope_layers: [1] }, "no_rope_layers"],
  ["lfm2", { layer_types: ["conv"] }, "fewer layer_types"],
])("refuses %s with %j by name", async (model, config, words) => {
  await expect(load(changed(model, { "config.json": config }))).rejects.toThrow(words);
});

it.each(golden.heads)(
  "reads and saves a tied model whose head is stored $head",
  async ({ head, tied, logprobs }) => {
    const [model, saved] = [changed("llama3"), tempFolder()];
    const tensors = await readSafetensors(fixture("models/llama3/model.safetensors"));
    tensors.set(HEAD, head === "negated" ? negated(tensors.get(EMBEDDING)) : tensors.get(EMBEDDING));
    if (head === "alone") tensors.delete(EMBEDDING);
    await writeSafetensors(join(model, "model.safetensors"), tensors);
    const policy = await load(model);
    expect(largestGap(await scores(policy), logprobs)).toBeLessThan(1e-3);
    await policy.save({ folder: saved, merged: true });
    expect(readJson(join(saved, "config.json")).tie_word_embeddings).toBe(tied);
    expect(largestGap(await scores(await load(saved)), logprobs)).toBeLessThan(1e-3);
  },
);

it("saves a merged model whose configuration still spells its floats as floats", async () => {
  const folder = tempFolder();
  await (await fixturePolicy("granite4")).save({ folder, merged: true });
  expect(readFileSync(join(folder, "config.json"), "utf8")).toMatch(/"time_step_limit": \[\s*0\.0,/);
});

describe("an adapter", () => {
  const withSettings = (settings) =>
    fixturePolicy("qwen2", { adapter: changed("qwen2/adapter", { "adapter_config.json": settings }) });

  it.each(["pissa", "pissa_niter_4", "OLoRA", "corda", "loftq", "lora_ga", "astra", "yet_unknown"])(
    "that started as %s is refused",
    (start) =>
      expect(withSettings({ init_lora_weights: start })).rejects.toThrow(`init_lora_weights to "${start}"`),
  );

  it.each([
    [{ use_future: true }, "sets use_future"],
    [{ future_scale: 0 }, "sets future_scale"],
    [{ arrow_config: { top_k: 3 } }, "sets arrow_config"],
    [{ use_qalora: true }, "sets use_qalora"],
    [{ layers_to_transform: 0 }, "weights for model.layers.1.self_attn.q_proj"],
    [{ target_modules: ["q_proj"] }, "weights for model.layers.0.self_attn.v_proj"],
    [{ exclude_modules: ["1.self_attn.v_proj"] }, "weights for model.layers.1.self_attn.v_proj"],
  ])("with %j is refused", (settings, words) => expect(withSettings(settings)).rejects.toThrow(words));

  it.each([
    { init_lora_weights: "gaussian", lora_dropout: 0.1 },
    { init_lora_weights: false, target_modules: ".*[qv]_proj" },
    { init_lora_weights: "eva", eva_config: { rho: 1 }, layers_to_transform: [0, 1] },
    { use_future: false, future_config: null, future_pattern: {} },
  ])("with %j is plain LoRA", async (settings) => {
    expect(await scores(await withSettings(settings))).toEqual(await scores(await withSettings({})));
  });

  it("may bring a copy of the head, and no other head", async () => {
    const [source, adapter] = [tempFolder(), tempFolder()];
    await (await fixturePolicy("llama3", { lora: { targets: ["lm_head"] } })).save({ folder: source });
    cpSync(source, adapter, { recursive: true });
    const head = (await readSafetensors(fixture("models/llama3/model.safetensors"))).get(EMBEDDING);
    async function loadWith(copy) {
      const tensors = await readSafetensors(join(source, "adapter_model.safetensors"));
      tensors.set("base_model.model.lm_head.base_layer.weight", copy);
      await writeSafetensors(join(adapter, "adapter_model.safetensors"), tensors);
      return fixturePolicy("llama3", { adapter });
    }
    await loadWith(storeValues(head.shape, () => readValues(head)));
    await expect(loadWith(negated(head))).rejects.toThrow("another lm_head");
  });
});

describe("thinking", () => {
  const EMPTY_THOUGHT = "assistant\n<think>\n\n</think>\n\n";
  const thinks = ({ tokenizer }) => !tokenizer.decode(tokenizer.encodePrompt("Why?")).endsWith(EMPTY_THOUGHT);

  it.each(golden.prompts)("$thinking gives transformers' prompt under $template", async (expected) => {
    const tokenizer = await Tokenizer.load(changed("qwen3", template(expected.template)), expected.thinking);
    expect(tokenizer.encodePrompt({ messages: golden.messages })).toEqual(expected.ids);
  });

  it.each([
    ["a switch", template("switch.jinja")],
    [
      "no switch",
      {
        "chat_template.jinja":
          "{% for m in messages %}{{ m.content }}\n{% endfor %}{{ 'assistant\n<think>\n' }}",
      },
    ],
  ])("is off in every turn unless asked for, under a template with %s", async (_, files) => {
    const model = changed("qwen3", files);
    const [off, on] = [await load(model), await load(model, { thinking: "on" })];
    expect([thinks(off), thinks(on)]).toEqual([false, true]);
    const next = off.tokenizer.encodeNextTurn({ messages: [{ role: "user", content: "So?" }], closed: true });
    expect(off.tokenizer.decode(next).endsWith(EMPTY_THOUGHT)).toBe(true);
    expect(await off.identity()).not.toBe(await on.identity());
  });

  it.each(["on", "off"])("stays %s for the weights that were trained so", async (thinking) => {
    const [model, adapter, merged] = [changed("qwen3", template("switch.jinja")), tempFolder(), tempFolder()];
    const policy = await load(model, { thinking });
    await policy.save({ folder: adapter });
    await policy.save({ folder: merged, merged: true });
    expect([await load(model, { adapter }), await load(merged)].map(thinks)).toEqual(
      Array(2).fill(thinking === "on"),
    );
    expect(thinks(await load(model, { adapter, thinking: "off" }))).toBe(false);
    rmSync(join(adapter, "base_model.json"));
    expect(thinks(await load(model, { adapter }))).toBe(false);
  });

  it("is the template's for an adapter of the first format, and off for PEFT's", async () => {
    const model = changed("qwen3", template("switch.jinja"));
    expect(thinks(await load(model, { adapter: fixture("formats/v1/runs/memory-qa/adapter") }))).toBe(true);
    expect(thinks(await load(model, { adapter: fixture("models/qwen3/adapter") }))).toBe(false);
  });

  it.each([
    ["smollm3", "Why?\nassistant\n<think>\n\n</think>\n", "Why?\nassistant\n"],
    ["granite", "userWhy?\nassistant", "systemThink first.\nuserWhy?\nassistant"],
  ])("is off in %s unless asked for", async (name, off, on) => {
    const prompts = [];
    for (const thinking of [undefined, "on"]) {
      const { tokenizer } = await fixturePolicy(name, { thinking });
      prompts.push(tokenizer.decode(tokenizer.encodePrompt("Why?")).replace(/^user\n/, ""));
    }
    expect(prompts).toEqual([off, on]);
  });

  it("is checked", () =>
    expect(fixturePolicy("qwen3", { thinking: "deep" })).rejects.toThrow("off, on, template"));
});

it.each([
  ["llama3", "<|end_of_text|>", "<|eot_id|>"],
  ["qwen3", "<|endoftext|>", "<|im_end|>"],
  ["gemma3", "<eos>", "<end_of_turn>"],
])("%s ends a turn with its template's token, though eos_token is %s", async (name, documentEnd, turnEnd) => {
  const added = readJson(fixture("models", name, "tokenizer.json")).added_tokens;
  const ids = [turnEnd, documentEnd].map((spelling) => added.find(({ content }) => content === spelling).id);
  const ends = { eos_token_id: ids[1] };
  const files = {
    "tokenizer_config.json": { eos_token: documentEnd },
    "config.json": ends,
    "generation_config.json": ends,
  };
  const tokenizer = await Tokenizer.load(changed(name, files));
  expect(tokenizer.endTokens).toEqual(ids);
  const next = (closed) => tokenizer.encodeNextTurn({ messages: [{ role: "user", content: "So?" }], closed });
  expect([ids[0], ...next(true)]).toEqual(next(false));
});

it("does not take the start of the next turn for an end token", async () => {
  const source =
    "{% for m in messages %}<|im_start|>{{ m.content }}{% endfor %}{{ '<|im_start|>' if add_generation_prompt }}";
  const tokenizer = await Tokenizer.load(changed("qwen3", { "chat_template.jinja": source }));
  expect(tokenizer.endTokens).toEqual((await Tokenizer.load(fixture("models/qwen3"))).endTokens);
});

it("knows the tokens that only tokenizer_config.json adds", async () => {
  const added_tokens_decoder = {
    343: { content: "<think>", special: false },
    344: { content: "</think>", special: false },
  };
  const model = changed("qwen2", { "tokenizer_config.json": { added_tokens_decoder } });
  const { text, ids } = readJson(fixture("models/qwen3/golden.json")).tokenizer.texts.at(-1);
  expect((await Tokenizer.load(model)).encode(text)).toEqual(ids);
});
