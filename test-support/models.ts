import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fixture, readJson, tempFolder } from "./index.js";

/** The small checkpoints, one of each architecture. */
export const FAMILIES = ["llama3", "qwen2", "qwen3", "smollm3", "granite", "granite4", "gemma3", "lfm2"];

/** By the form of its calls, the checkpoint whose own template has that form, or is given one that has. */
const AS_THEY_ARE = { none: "qwen3", unwritten: "smollm3", listed: "granite", python: "lfm2" };
const WITH_A_TEMPLATE = { tagged: "qwen3", bare: "llama3", escaped: "gemma3" };

export function modelWithTools(kind) {
  if (kind in AS_THEY_ARE) return fixture("models", AS_THEY_ARE[kind]);
  const folder = tempFolder();
  cpSync(fixture("models", WITH_A_TEMPLATE[kind]), folder, { recursive: true });
  cpSync(fixture("templates", `${kind}-tools.jinja`), join(folder, "chat_template.jinja"));
  if (kind !== "tagged") return folder;
  // Qwen has a token for each tag. They take ids from the padding of the embedding table.
  const definition = readJson(join(folder, "tokenizer.json"));
  const last = definition.added_tokens.at(-1);
  for (const [i, content] of ["<tool_call>", "</tool_call>", "<tool_response>", "</tool_response>"].entries())
    definition.added_tokens.push({ ...last, id: last.id + 1 + i, content, special: false });
  writeFileSync(join(folder, "tokenizer.json"), JSON.stringify(definition));
  return folder;
}
