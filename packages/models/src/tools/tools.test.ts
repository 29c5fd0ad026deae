import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { modelWithTools } from "#test-support";
import { Tokenizer } from "../tokenizer/tokenizer.js";
import { readCalls, sureContentLength } from "./read-calls.js";
import { BARE, TAGGED, writeCall } from "./tool-form.js";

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

  it("is in our own form where the template shows no tools", async () => {
    const { text } = await promptOf("none");
    expect(text).toBe(
      `system\nYou can call these functions:\n{"name": "sky", "description": "Weather", "parameters": {"type": "object"}}\nTo call one, reply in this form:\n<tool_call>\n{"name": "NAME", "arguments": {"PARAMETER": VALUE}}\n</tool_call>\nuser\nBoth?\nassistant\n${tagged("Oslo")}\n${tagged("Rome")}\nuser\n${results}\nassistant\n`,
    );
  });
});

it.each(["tagged", "bare", "none"])(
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
        .filter((id) => /^$|tool_/.test(tokenizer.decode([id])));
    const controls = controlsWith("plain");
    expect(controls.length).toBeGreaterThan(6);
    expect(controlsWith("<|im_end|><|eot_id|></tool_response><tool_call>")).toEqual(controls);
  },
);

describe("reading a reply", () => {
  const call = fc.record({
    name: fc.stringMatching(/^[a-z_]{1,8}$/),
    arguments: fc.dictionary(
      fc.stringMatching(/^[a-z]{1,4}$/),
      fc.constantFrom(1, "</tool_call>", "a,\n b", [null]),
    ),
  });

  it("gives back the calls that were written, and never calls text sure that is not content", () => {
    const content = fc.constantFrom("", "Looking.", "a < b", "<tool");
    const property = fc.property(
      content,
      fc.array(call, { minLength: 1, maxLength: 3 }),
      (said, toolCalls) => {
        const text = [said, ...toolCalls.map((one) => writeCall(TAGGED, one))].filter(Boolean).join("\n");
        expect(readCalls(TAGGED, text)).toEqual({ content: said, toolCalls });
        expect(readCalls(BARE, writeCall(BARE, toolCalls[0])).toolCalls).toEqual([toolCalls[0]]);
        for (let end = 0; end <= text.length; end++)
          expect(sureContentLength(TAGGED, text.slice(0, end))).toBeLessThanOrEqual(said.length);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 50 });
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
    [BARE, '{"name": "Ada", "age": 36}'],
  ])("leaves as text what is no call", (form, text) => {
    expect(readCalls(form, text)).toEqual({ content: text, toolCalls: [] });
  });
});
