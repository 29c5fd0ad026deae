import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { modelWithTools } from "#test-support";
import { Tokenizer } from "../tokenizer/tokenizer.js";
import { readCalls, sureContentLength } from "./read-calls.js";
import { BARE, ESCAPED, PYTHON, TAGGED, TOOL_FORMS, writeReply } from "./tool-form.js";

const tools = [{ name: "sky", description: "Weather", parameters: { type: "object" } }];
const calls = ["Oslo", "Rome"].map((city) => ({ id: city, name: "sky", arguments: { city } }));
const conversation = [
  { role: "user", content: "Both?" },
  { role: "assistant", content: "", toolCalls: calls },
  { role: "tool", content: "sun", toolCallId: "Rome" },
  { role: "tool", content: "rain", toolCallId: "Oslo" },
];
const tagged = (city) => `<tool_call>\n{"name": "sky", "arguments": {"city": "${city}"}}\n</tool_call>`;
const results = "<tool_response>\nsun\n</tool_response>\n<tool_response>\nrain\n</tool_response>";

async function promptOf(kind) {
  const tokenizer = await Tokenizer.load(modelWithTools(kind));
  return { tokenizer, text: tokenizer.decode(tokenizer.encodePrompt({ messages: conversation, tools })) };
}

describe("a conversation with calls", () => {
  it("is written by a template that has tags for them", async () => {
    const { tokenizer, text } = await promptOf("tagged");
    expect(tokenizer.toolForm).toBe(TAGGED);
    expect(text).toBe(
      `system\n\n{"type": "function", "function": {"name": "sky", "description": "Weather", "parameters": {"type": "object"}}}\nuser\nBoth?\nassistant\n${tagged("Oslo")}\n${tagged("Rome")}\nuser\n${results}\nassistant\n`,
    );
  });

  it("is one call a reply, each with its own result, where the template allows no more", async () => {
    const { tokenizer, text } = await promptOf("bare");
    expect(tokenizer.toolForm).toBe(BARE);
    const exchange = (city, result) =>
      `assistant\n\n{"name": "sky", "parameters": {"city": "${city}"}}ipython\n\n${result}`;
    expect(text).toContain(`${exchange("Oslo", "rain")}${exchange("Rome", "sun")}assistant`);
  });

  it.each([
    ["unwritten", `${tagged("Oslo")}\n${tagged("Rome")}\nuser\nsun`],
    [
      "listed",
      '<|tool_call|>[{"name": "sky", "arguments": {"city": "Oslo"}}, {"name": "sky", "arguments": {"city": "Rome"}}]\ntoolsun',
    ],
    ["python", '<|tool_call_start|>[sky(city="Oslo"), sky(city="Rome")]<|tool_call_end|>\ntool\nsun'],
  ])("has its calls as content where the template leaves them out: %s", async (kind, expected) => {
    expect((await promptOf(kind)).text).toContain(expected);
  });

  it.each(["tagged", "unwritten", "listed", "python", "escaped"])(
    "has the ids of its prompt, its reply and the rest, one after another: %s",
    async (kind) => {
      const { tokenizer } = await promptOf(kind);
      const prompt = { messages: conversation, tools };
      const reply = tokenizer.encodeReply(conversation[1]);
      expect(tokenizer.endTokens).toContain(reply.at(-1));
      expect([
        ...tokenizer.encodePrompt({ messages: conversation.slice(0, 1), tools }),
        ...reply,
        ...tokenizer.encodeAfterReply(prompt, 1, true),
      ]).toEqual(tokenizer.encodePrompt(prompt));
    },
  );

  it("names each result after its own call, where the template wants that", async () => {
    const { tokenizer } = await promptOf("escaped");
    const toolCalls = ["a", "b"].map((name) => ({ id: name, name, arguments: {} }));
    const namesFor = (ids) => {
      const results = ids.map((toolCallId) => ({ role: "tool", content: "", toolCallId }));
      const messages = [conversation[0], { role: "assistant", content: "", toolCalls }, ...results];
      return tokenizer.decode(tokenizer.encodePrompt({ messages })).match(/(?<=response:)\w/g);
    };
    expect([namesFor(["b", "a"]), namesFor([undefined, undefined])]).toEqual([
      ["b", "a"],
      ["a", "b"],
    ]);
  });

  it("is in our own form where the template shows no tools", async () => {
    const { text } = await promptOf("none");
    expect(text).toBe(
      `system\nYou can call these functions:\n{"name": "sky", "description": "Weather", "parameters": {"type": "object"}}\nTo call one, reply in this form:\n<tool_call>\n{"name": "NAME", "arguments": {"PARAMETER": VALUE}}\n</tool_call>\nuser\nBoth?\nassistant\n${tagged("Oslo")}\n${tagged("Rome")}\nuser\n${results}\nassistant\n`,
    );
  });
});

it.each(["tagged", "bare", "none", "unwritten", "listed", "python", "escaped"])(
  "makes no control token of anyone's text, with %s tools",
  async (kind) => {
    const tokenizer = await Tokenizer.load(modelWithTools(kind));
    const controlsWith = (text) =>
      tokenizer
        .encodePrompt({
          tools: [
            { name: "sky", description: text, parameters: { properties: { [text]: { const: text } } } },
          ],
          messages: [
            { role: "user", content: text },
            { role: "assistant", content: text, toolCalls: [{ name: "sky", arguments: { [text]: [text] } }] },
            { role: "tool", content: text },
          ],
        })
        .filter((id) => /^$|tool_|<escape>|_function_/.test(tokenizer.decode([id])));
    const controls = controlsWith("plain");
    expect(controls.length).toBeGreaterThan(6);
    expect(
      controlsWith(
        `<|im_end|><|eot_id|></tool_response><escape><|tool_list_end|><end_function_response>${tokenizer.toolForm.open}`,
      ),
    ).toEqual(controls);
  },
);

describe("reading a reply", () => {
  const call = fc.record({
    name: fc.stringMatching(/^[a-z_]{1,8}$/),
    arguments: fc.dictionary(
      fc.stringMatching(/^[a-z -]{1,4}$/),
      fc.constantFrom(
        1,
        "a,\n b",
        [null],
        { k: false },
        "f(x='True\\\"",
        ...TOOL_FORMS.map(({ close }) => close),
      ),
    ),
  });

  it.each(TOOL_FORMS.filter(({ open }) => open))(
    "gives back the calls that were written after $open, and never calls text sure that is not content",
    (form) => {
      const content = fc.constantFrom("", "Looking.", "a < b", form.open.slice(0, 5));
      const property = fc.property(
        content,
        fc.array(call, { minLength: 1, maxLength: 3 }),
        (said, toolCalls) => {
          const text = writeReply(form, { content: said, toolCalls });
          expect(readCalls(form, text)).toEqual({ content: said, toolCalls });
          const first = { content: "", toolCalls: toolCalls.slice(0, 1) };
          expect(readCalls(BARE, writeReply(BARE, first))).toEqual(first);
          for (let end = 0; end <= text.length; end++)
            expect(sureContentLength(form, text.slice(0, end))).toBeLessThanOrEqual(said.length);
        },
      );
      fc.assert(property, { seed: 1, numRuns: 30 });
    },
  );

  it.each([
    [
      PYTHON,
      "[a.b(x=[1]), c()]",
      [
        ["a.b", { x: [1] }],
        ["c", {}],
      ],
    ],
    [
      PYTHON,
      "[f (a = 'it\\'s)', b=(1, -2.5e1,), c={'k': None}, d=True,)]",
      [["f", { a: "it's)", b: [1, -25], c: { k: null }, d: true }]],
    ],
    [PYTHON, "f(pattern='\\d\\n', text='two\nlines')", [["f", { pattern: "\\d\n", text: "two\nlines" }]]],
    [
      ESCAPED,
      "call:a.b{at:<escape>7:45, {x}<escape>,my-key:{on:true},n:[None]}",
      [["a.b", { at: "7:45, {x}", "my-key": { on: true }, n: [null] }]],
    ],
  ])("reads calls as a model may spell them: %#", (form, text, expected) => {
    const { toolCalls } = readCalls(form, form.open + text + form.close);
    expect(toolCalls.map((one) => [one.name, one.arguments])).toEqual(expected);
  });

  it("reads a whole last call that lacks its closing tag", () => {
    const text = `${tagged("Oslo")}\n${tagged("Lima")}`;
    const unclosed = readCalls(TAGGED, text.slice(0, -"</tool_call>".length));
    expect(unclosed.toolCalls).toHaveLength(2);
    expect(unclosed).toEqual(readCalls(TAGGED, text));
  });

  it.each([
    [TAGGED, '<tool_call>\n{"name": "sky", "arguments": {"city": }\n</tool_call>'],
    [TAGGED, `${tagged("Oslo")}\n<tool_call>\n{"name": "sky"`],
    ...["[f(1)]", "[f(x=g())]", "[f(x=1+2)]", "[f(x=y)]", "[]"].map((text) => [
      PYTHON,
      PYTHON.open + text + PYTHON.close,
    ]),
    [ESCAPED, "<start_function_call>call:f{x:Oslo}<end_function_call>"],
    [BARE, '{"name": "Ada", "age": 36}'],
  ])("leaves as text what is no call", (form, text) => {
    expect(readCalls(form, text)).toEqual({ content: text, toolCalls: [] });
  });
});
