import { MAX_YAML_LENGTH } from "../files/limits.js";

/** YAML between lines of dashes, or TOML between lines of plus signs. */
const FENCED =
  /^\n*---[ \t]*\n(|.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)|^\+\+\+[ \t]*\n(|.*?\n)\+\+\+[ \t]*(?:\n|$)/s;
const KEY = /^["']?[\p{L}\p{N}_$@][^:\n]{0,80}:(?:\s|$)/u;

/**
 * Whether the text between two lines of dashes looks like YAML. The dashes could also be two of Markdown's
 * horizontal rules.
 */
function isYaml(text: string): boolean {
  const lines = text.split("\n").filter((line) => !/^\s*(#|$)/.test(line));
  if (!text.startsWith("\n") && /^[^\s:]+:/.test(lines[0] ?? "empty:")) return true;
  return (
    !/^\n+#.*\n\n/.test(text) &&
    KEY.test(lines[0] ?? "") &&
    lines.every((line) => KEY.test(line) || /^[\s-]/.test(line))
  );
}

/** Only the title's own lines are parsed, since the rest is often not valid. */
async function titleIn(matter: string): Promise<string | undefined> {
  const [, value] =
    /^["']?title["']?[ \t]*[:=](.*(?:\n[ \t].*)*)/im.exec(matter.slice(0, MAX_YAML_LENGTH)) ?? [];
  if (value === undefined) return undefined;
  const { parseDocument } = await import("yaml");
  const document = parseDocument(`title: ${value}`, { schema: "failsafe" });
  const title = document.errors.length > 0 ? value : document.get("title");
  return (typeof title === "string" ? title : value).trim();
}

/** `matter` is the front matter without its fences, or empty. */
export async function splitFrontMatter(
  text: string,
): Promise<{ matter: string; body: string; title?: string }> {
  const [whole = "", yaml, toml] = FENCED.exec(text) ?? [];
  const matter = toml ?? (yaml !== undefined && isYaml(yaml) ? yaml : undefined);
  if (matter === undefined) return { matter: "", body: text };
  return { matter, body: text.slice(whole.length), title: await titleIn(matter) };
}
