import type { Message, ToolCall } from "@proj/core";
import { ESCAPE, writeEscapedCall } from "./escaped-calls.js";
import { spacedJson } from "./json-calls.js";
import { writePythonCall } from "./python-calls.js";

/** How a model writes a reply's calls: `before`, then the calls with `between` them, then `after`. */
export interface ToolForm {
  /** One call is {"name": "f", "arguments": {"x": 1}}, or the same with "parameters", or f(x=1), or f{x:1}. */
  syntax: "arguments" | "parameters" | "python" | "escaped";
  before: string;
  /** Is absent where a reply may hold only one call. */
  between?: string;
  after: string;
  /** The tags with which `before` begins and `after` ends. With no `open`, the whole reply is the call. */
  open: string;
  close: string;
  /** What stands between a reply's text and its calls. */
  afterContent: string;
  /** A token that ends a reply with calls, in place of the end of the turn. */
  endToken?: string;
}

/** The form of Qwen, SmolLM3 and Granite 4, and ours for models whose template has none. */
export const TAGGED: ToolForm = {
  syntax: "arguments",
  before: "<tool_call>\n",
  between: "\n</tool_call>\n<tool_call>\n",
  after: "\n</tool_call>",
  open: "<tool_call>",
  close: "</tool_call>",
  afterContent: "\n",
};

/** Llama 3's form. */
export const BARE: ToolForm = {
  syntax: "parameters",
  before: "",
  after: "",
  open: "",
  close: "",
  afterContent: "",
};

/** Granite 3's form. */
const LISTED: ToolForm = {
  syntax: "arguments",
  before: "<|tool_call|>[",
  between: ", ",
  after: "]",
  open: "<|tool_call|>",
  close: "",
  afterContent: "",
};

/** LFM2's form. */
export const PYTHON: ToolForm = {
  syntax: "python",
  before: "<|tool_call_start|>[",
  between: ", ",
  after: "]<|tool_call_end|>",
  open: "<|tool_call_start|>",
  close: "<|tool_call_end|>",
  afterContent: "",
};

/** FunctionGemma's form. The results follow within the model's own turn. */
export const ESCAPED: ToolForm = {
  syntax: "escaped",
  before: "<start_function_call>call:",
  between: "<end_function_call><start_function_call>call:",
  after: "<end_function_call>",
  open: "<start_function_call>",
  close: "<end_function_call>",
  afterContent: "",
  endToken: "<start_function_response>",
};

export const TOOL_FORMS: ToolForm[] = [TAGGED, BARE, LISTED, PYTHON, ESCAPED];

export const [OPEN_RESULT, CLOSE_RESULT] = ["<tool_response>", "</tool_response>"];

/** A model may have a token for each. They read as text, but as with special tokens, only a template may spell them. */
export const TOOL_TAGS: string[] = [
  ...TOOL_FORMS.flatMap(({ open, close }) => [open, close]).filter(Boolean),
  ...[ESCAPE, OPEN_RESULT, CLOSE_RESULT],
];

/** These frame tools and their results. They count as special, whatever a tokenizer says. */
export const TOOL_FRAMES: string[] = [
  ...["declaration", "response"].flatMap((part) => [`<start_function_${part}>`, `<end_function_${part}>`]),
  ...["list", "response"].flatMap((part) => [`<|tool_${part}_start|>`, `<|tool_${part}_end|>`]),
];

function writeCall({ syntax }: ToolForm, call: ToolCall): string {
  if (syntax === "python") return writePythonCall(call);
  if (syntax === "escaped") return writeEscapedCall(call);
  return spacedJson({ name: call.name, [syntax]: call.arguments });
}

/** A reply's text: its content, and then its calls. */
export function writeReply(
  form: ToolForm,
  { content, toolCalls = [] }: Pick<Message, "content" | "toolCalls">,
): string {
  if (toolCalls.length === 0) return content;
  const calls =
    form.before + toolCalls.map((call) => writeCall(form, call)).join(form.between ?? "\n") + form.after;
  // Where a call has no tags, any text beside it would make it text too.
  return form.open === "" || content === "" ? calls : content + form.afterContent + calls;
}
