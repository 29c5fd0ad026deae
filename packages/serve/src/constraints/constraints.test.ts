import { describe, expect, it } from "vitest";
import { z } from "zod";
import { modelWithTools } from "#test-support";
import { smallServer, tool } from "../client.test-util.js";

const following = (schema) => ({
  response_format: { type: "json_schema", json_schema: { name: "x", schema } },
});

/** The small model is random, so only the masks can give it a form. */
it.each([
  z.object({ 'a "key"': z.enum(["é", "北京", "🙂"]), ok: z.boolean() }),
  z.object({ count: z.int().min(-3).max(12).multipleOf(3), name: z.string().min(2).max(4) }),
  z
    .array(z.union([z.null(), z.string().regex(/^[a-c]{2}\d$/)]))
    .min(1)
    .max(3),
  z.object({ day: z.iso.date(), inner: z.object({ gone: z.literal(1).optional() }) }),
  z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("a") }),
    z.object({ kind: z.literal("b"), on: z.boolean() }),
  ]),
])("holds a random model to schema %#", async (schema) => {
  const { whole } = await smallServer();
  const { $schema, ...json } = z.toJSONSchema(schema, {
    override: ({ jsonSchema }) => jsonSchema.format && delete jsonSchema.pattern,
  });
  const { choices } = await whole({ ...following(json), n: 8, seed: 1 });
  for (const { message, finish_reason } of choices) {
    expect(finish_reason).toBe("stop");
    schema.parse(JSON.parse(message.content));
  }
  expect(new Set(choices.map(({ message }) => message.content)).size).toBeGreaterThan(1);
});

it("lets no blanks run on, though the model favours them", async () => {
  const { policy, choice } = await smallServer();
  const favouring = (texts) =>
    Object.fromEntries(texts.map((text, i) => [policy.tokenizer.encode(text)[0], 100 - 20 * i]));
  const schema = z.toJSONSchema(z.object({ a: z.tuple([z.literal(1), z.literal(2)]), b: z.null() }));
  const spaced = await choice({ ...following(schema), logit_bias: favouring(["\n", " "]), seed: 1 });
  expect(spaced.message.content).toBe('{"a": [1, 2], "b": null}');
  const free = await choice({
    response_format: { type: "json_object" },
    logit_bias: favouring(["\n", " ", "}"]),
    seed: 1,
  });
  expect(free.message.content).toBe("{}");
});

it.each([
  [{ type: "array", uniqueItems: true }, "uniqueItems"],
  [{ type: "object", properties: { a: { not: { type: "string" } } } }, "not"],
  [{ type: "object", dependentRequired: { a: ["b"] } }, "dependentRequired"],
  [{ type: "array", contains: { const: 1 } }, "contains"],
  [{ type: "string", format: "colour" }, "colour"],
  [{ oneOf: [{ type: "integer" }, { type: "number" }] }, "oneOf"],
  [{ $ref: "https://schemas.invalid/a.json" }, "schemas.invalid"],
  [{ type: "integer", minimum: 3, maximum: 2 }, "minimum"],
])("refuses %j by name, and answers the next request", async (schema, name) => {
  const { refusal, choice } = await smallServer();
  const { status, code, message } = await refusal({ ...following(schema), stream: true });
  expect([status, code]).toEqual([400, "unsupported_schema"]);
  expect(message).toContain(name);
  expect((await choice(following({ const: "on" }))).message.content).toBe('"on"');
});

describe.each(["none", "tagged", "bare", "listed", "python", "escaped"])("with %s tools", (kind) => {
  const tools = [tool("up", { by: { enum: [1, 2] } }), tool("off")];
  const allowed = ['up {"by":1}', 'up {"by":2}', "off {}"];
  const callsOf = ({ message }) =>
    message.tool_calls.map((call) => `${call.function.name} ${call.function.arguments}`);

  it("a call is made where one is required", async () => {
    const { whole } = await smallServer({ model: modelWithTools(kind) });
    const { choices } = await whole({
      tools,
      tool_choice: "required",
      parallel_tool_calls: false,
      n: 8,
      seed: 1,
    });
    expect(choices.map(callsOf).map(({ length }) => length)).toEqual(Array(8).fill(1));
    expect(allowed).toEqual(expect.arrayContaining(choices.flatMap(callsOf)));
    const named = await whole({ tools, tool_choice: { type: "function", function: { name: "off" } }, n: 3 });
    expect(named.choices.map(callsOf)).toEqual(Array(3).fill(["off {}"]));
  });
});

describe.each(["python", "escaped"])("a call with named arguments, %s,", (kind) => {
  const calling = (parameters) => ({
    tools: [{ type: "function", function: { name: "up", parameters } }],
    tool_choice: "required",
  });

  it("follows its schema, with and without the optional ones", async () => {
    const { whole } = await smallServer({ model: modelWithTools(kind) });
    const schema = z.strictObject({
      fast: z.boolean().optional(),
      by: z.int().min(1).max(20),
      "the way": z.enum(["a b", "c"]),
      at: z.array(z.null()).max(1).optional(),
    });
    const { choices } = await whole({
      ...calling(z.toJSONSchema(schema)),
      n: 8,
      seed: 1,
      max_tokens: 440,
      temperature: 2,
    });
    const given = choices
      .flatMap(({ message }) => message.tool_calls ?? [])
      .map((call) => JSON.parse(call.function.arguments));
    for (const values of given) schema.parse(values);
    expect(given.length).toBeGreaterThan(4);
    expect(new Set(given.map((values) => Object.keys(values).length)).size).toBeGreaterThan(1);
  });

  it("is refused a schema that does not list them", async () => {
    const { refusal } = await smallServer({ model: modelWithTools(kind) });
    expect((await refusal(calling({ type: "object", anyOf: [{ required: ["a"] }] }))).message).toContain(
      '"anyOf"',
    );
  });
});

it.each(["tagged", "listed", "python", "escaped"])(
  "holds a strict tool's call to its schema from where the model begins it: %s",
  async (kind) => {
    const { policy, choice } = await smallServer({ model: modelWithTools(kind) });
    const tools = [tool("up", { by: { const: 1 } }, { strict: true })];
    const [opening] = policy.tokenizer.encodeReply({
      content: "",
      toolCalls: [{ name: "a", arguments: {} }],
    });
    const { message } = await choice({ tools, parallel_tool_calls: false, logit_bias: { [opening]: 100 } });
    expect(message.tool_calls).toMatchObject([{ function: { name: "up", arguments: '{"by":1}' } }]);
    const free = await choice({ tools, max_tokens: 9, seed: 1, logit_bias: { [opening]: -100 } });
    expect(free.message.tool_calls).toBeUndefined();
  },
);

it("answers more constrained requests at once than it has matchers", async () => {
  const { choice } = await smallServer();
  const numbers = Array.from({ length: 40 }, (_, i) => i);
  const choices = await Promise.all(numbers.map((value) => choice(following({ const: value }))));
  expect(choices.map(({ message }) => Number(message.content))).toEqual(numbers);
});
