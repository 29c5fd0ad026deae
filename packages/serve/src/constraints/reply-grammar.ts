import type { ToolForm } from "@proj/models";
import type { ChatRequest } from "../chat-model.js";
import { callRules } from "./call-grammar.js";
import { json, literal, textUpTo } from "./lark.js";

/** An untrained model may never stop calling. */
const MOST_CALLS = 8;
const NO_ARGUMENTS = { properties: {} };

/** The rule `calls`, which begins just after the form's `before`. */
function rulesOfCalls({ tools = [], mustCall, singleCall }: ChatRequest, form: ToolForm): string[] {
  const offered = typeof mustCall === "object" ? tools.filter(({ name }) => name === mustCall.name) : tools;
  const between = singleCall || typeof mustCall === "object" ? undefined : form.between;
  const further = between === undefined ? "" : `(${literal(between)} call){0,${MOST_CALLS - 1}}`;
  return [
    `calls: call ${further} ${form.after && literal(form.after)}`,
    `call: ${offered.map((_, i) => `call_${i}`).join(" | ")}`,
    ...offered.flatMap(({ name, parameters = NO_ARGUMENTS, strict }, i) =>
      callRules(`call_${i}`, { name, parameters }, form, Boolean(mustCall || strict)),
    ),
  ];
}

/** What a reply must look like, in llguidance's dialect of Lark. A reply that may be any text has none. */
export function replyGrammar(request: ChatRequest, form: ToolForm): string | undefined {
  const { tools = [], mustCall, schema, singleCall } = request;
  const calling = form.before === "" ? "calls" : `${literal(form.before)} calls`;
  const withCalls = (...rules: string[]): string => [...rules, ...rulesOfCalls(request, form)].join("\n");
  if (mustCall) return withCalls(`start: ${calling}`);
  if (schema && tools.length > 0) return withCalls(`start: ${calling} | content`, `content: ${json(schema)}`);
  if (schema) return `start: ${json(schema)}`;
  const limitsCalls =
    tools.some(({ strict }) => strict) || (singleCall && tools.length > 0 && form.between !== undefined);
  if (!limitsCalls) return undefined;
  // The model writes freely, and is held to the grammar from where it begins a call.
  if (form.open === "") return withCalls("start: calls | /[^{\\s](.|\\n)*/");
  return withCalls(
    `start: /(.|\\n)*/ | opening ${literal(form.before.slice(form.open.length))} calls`,
    `opening[lazy]: ${textUpTo(form.open)}`,
  );
}
