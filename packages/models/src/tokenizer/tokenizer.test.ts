import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "@proj/core";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { FAMILIES } from "#test-support";
import { type Message, Tokenizer } from "./tokenizer.js";

interface Golden {
  cases: { prompt: string; chat: boolean; promptIds: number[] }[];
  tokenizer: {
    texts: { text: string; ids: number[]; documentIds: number[]; decoded: string }[];
    chats: { messages: Message[]; prefill: string; ids: number[] }[];
  };
}

const MODELS = fileURLToPath(new URL("../../../../fixtures/models", import.meta.url));
const user = (content: string): Message => ({ role: "user", content });

async function fixture(family: string) {
  const read = async (name: string) => JSON.parse(await readFile(join(MODELS, family, name), "utf8"));
  const added: { id: number; content: string; special: boolean }[] = (await read("tokenizer.json"))
    .added_tokens;
  return {
    family,
    tokenizer: await Tokenizer.load(join(MODELS, family)),
    golden: (await read("golden.json")) as Golden,
    special: new Map(added.filter(({ special }) => special).map(({ id, content }) => [id, content])),
  };
}

/** A fixture's tokenizer with some files replaced, or removed by `null`. */
async function loadChanged(family: string, changes: Record<string, string | null>): Promise<Tokenizer> {
  const folder = await mkdtemp(join(tmpdir(), "tokenizer-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await cp(join(MODELS, family), folder, { recursive: true });
  for (const [name, content] of Object.entries(changes)) {
    await (content === null ? rm(join(folder, name)) : writeFile(join(folder, name), content));
  }
  return Tokenizer.load(folder);
}

const families = await Promise.all(FAMILIES.map(fixture));
const [llama3, qwen2, qwen3] = families;

describe.each(families)("$family", ({ tokenizer, golden, special }) => {
  const specialsIn = (ids: number[]): number[] => ids.filter((id) => special.has(id));

  test("gives transformers' ids for text, and its text for ids", () => {
    for (const { text, ids, documentIds, decoded } of golden.tokenizer.texts) {
      expect(tokenizer.encode(text)).toEqual(ids);
      expect(tokenizer.encodeText(text)).toEqual(documentIds);
      expect(tokenizer.decode(documentIds)).toBe(decoded);
    }
  });

  test("gives transformers' ids for prompts and conversations", () => {
    for (const { prompt, chat, promptIds } of golden.cases) {
      expect(chat ? tokenizer.encodePrompt(prompt) : tokenizer.encodeText(prompt)).toEqual(promptIds);
    }
    for (const { ids, ...prompt } of golden.tokenizer.chats)
      expect(tokenizer.encodePrompt(prompt)).toEqual(ids);
  });

  test("text never becomes control, and loses nothing", () => {
    const pieces = fc.constantFrom(...special.values(), "<|", "|>", "<", "a", "$&");
    const texts = fc.array(pieces, { minLength: 1 }).map((parts) => parts.join(""));
    const encodings = [
      (text: string) => tokenizer.encode(text),
      (text: string) => tokenizer.encodeText(text),
      (text: string) => tokenizer.encodePrompt({ messages: [user(text)], prefill: text }),
      (text: string) => tokenizer.encodeNextTurn({ messages: [user(text)], prefill: text, closed: false }),
    ];
    const property = fc.property(texts, fc.constantFrom(...encodings), (text, encode) => {
      expect(specialsIn(encode(text))).toEqual(specialsIn(encode("§")));
      expect(tokenizer.decode(encode(text))).toBe(tokenizer.decode(encode("§")).split("§").join(text));
    });
    fc.assert(property, { seed: 0, numRuns: 200 });
  });

  test("the next turn continues a conversation as the template would", () => {
    const history = [...tokenizer.encodePrompt("One?"), ...tokenizer.encode("Yes")];
    const next = { messages: [user("\nTwo?"), user("Three?")], prefill: "No" };
    const messages = [user("One?"), { role: "assistant", content: "Yes" }, ...next.messages];
    const whole = tokenizer.encodePrompt({ ...next, messages });
    expect([...history, ...tokenizer.encodeNextTurn({ ...next, closed: false })]).toEqual(whole);
    const closedHistory = [...history, tokenizer.endTokens[0]];
    expect([...closedHistory, ...tokenizer.encodeNextTurn({ ...next, closed: true })]).toEqual(whole);
  });

  test("decodes nothing for special tokens, but for a call's tag, nor for ids beyond the vocabulary", () => {
    expect(tokenizer.decode([])).toBe("");
    expect(tokenizer.decode([...special.keys(), 351]).replace(tokenizer.toolForm.open, "")).toBe("");
    expect(tokenizer.decode([351, ...tokenizer.encode("a"), 100_000, ...tokenizer.encode("b")])).toBe("ab");
  });
});

test("sampled ids that encoding would not give still decode, as does an emoji that spans several", () => {
  const { tokenizer } = qwen2;
  const sampled = [..."the🙂"].flatMap((character) => tokenizer.encode(character));
  expect(sampled).not.toEqual(tokenizer.encode("the🙂"));
  expect(tokenizer.decode(sampled)).toBe("the🙂");
  expect(tokenizer.decode(sampled.slice(0, -1))).toBe("the\uFFFD");
});

test("a role is text too", () => {
  const ids = qwen3.tokenizer.encodePrompt({ messages: [{ role: "<|endoftext|>", content: "" }] });
  expect(qwen3.tokenizer.decode(ids)).toBe("<|endoftext|>\n\nassistant\n");
});

test("the tokenizer's end token comes first, then the configured ones, each once", () => {
  const spellings = llama3.tokenizer.endTokens.map((id) => llama3.special.get(id));
  expect(spellings).toEqual(["<|eot_id|>", "<|end_of_text|>", "<|eom_id|>"]);
});

test("reads the older files: special_tokens_map.json and a list of named templates", async () => {
  const tokenizer = await loadChanged("llama3", {
    "chat_template.jinja": null,
    "tokenizer_config.json": '{"chat_template":[{"name":"default","template":"{{ eos_token }}"}]}',
    "special_tokens_map.json": '{"eos_token":{"content":"<|eom_id|>"}}',
  });
  expect(tokenizer.encodePrompt("").map((id) => llama3.special.get(id))).toEqual(["<|eom_id|>"]);
  expect(llama3.special.get(tokenizer.endTokens[0] ?? -1)).toBe("<|eom_id|>");
});

test("the template's date does not follow the clock", () => {
  vi.setSystemTime("2031-02-03");
  onTestFinished(() => void vi.useRealTimers());
  expect(llama3.tokenizer.decode(llama3.tokenizer.encodePrompt("When?"))).toContain("Date: 26 Jul 2024");
});

test("with no template, prompts and turns are plain paragraphs", async () => {
  const tokenizer = await loadChanged("llama3", { "chat_template.jinja": null });
  const prompt = { messages: [user("One"), user("Two")], prefill: "Answer:" };
  expect(tokenizer.encodePrompt("One")).toEqual(tokenizer.encodeText("One"));
  expect(tokenizer.encodePrompt(prompt)).toEqual(tokenizer.encodeText("One\n\nTwo\nAnswer:"));
  expect(tokenizer.encodeNextTurn({ ...prompt, closed: true })).toEqual(
    tokenizer.encode("\n\nOne\n\nTwo\nAnswer:"),
  );
});

test.each([
  ["a space before the end token", " <|im_end|>|", "|next |"],
  ["no end token", "\n|", "\n|next\n|"],
])("a closed reply, under a template with %s", async (_name, ending, expected) => {
  const template = `{% for message in messages %}{{ message.content + ${JSON.stringify(ending)} }}{% endfor %}`;
  const tokenizer = await loadChanged("qwen3", { "chat_template.jinja": template });
  const ids = tokenizer.encodeNextTurn({ messages: [user("next")], closed: true });
  expect(tokenizer.decode(ids)).toBe(expected);
});

test("a template's own refusal is an input error", () => {
  const encode = () => qwen2.tokenizer.encodePrompt({ messages: [{ role: "narrator", content: "" }] });
  expect(encode).toThrow(InputError);
  expect(encode).toThrow(/Unknown role narrator/);
});

test.each([
  ["tokenizer.json", null, /has no tokenizer.json/],
  ["tokenizer.json", '{"added_tokens":[', /Cannot read .*tokenizer.json/],
  ["generation_config.json", '{"eos_token_id":"two"}', /Cannot read .*generation_config.json/],
  ["chat_template.jinja", "{% if %}", /chat template/],
])("refuses %s as %j", async (name, content, message) => {
  const loading = loadChanged("qwen3", { [name]: content });
  await expect(loading).rejects.toThrow(InputError);
  await expect(loading).rejects.toThrow(message);
});
