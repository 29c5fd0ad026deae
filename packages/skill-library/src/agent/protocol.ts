import type { Message } from "@proj/core";
import type { Language } from "../library/language.js";

/** The most fences that are tried as the end of a code block, since each try parses all the code before it. */
const MOST_FENCES = 100;

export function fenced(language: string, code: string): string {
  let fence = "```";
  while (code.includes(fence)) fence += "`";
  return `${fence}${language}\n${code}\n${fence}`;
}

/**
 * The first whole code block of a reply. It ends at the first fence that is in no string or comment, even in the
 * middle of a line. Code with a syntax error ends at the first fence that begins a line, or else at the first.
 */
export function readCode(reply: string, { parses }: Pick<Language, "parses">): string | undefined {
  const [, opening = "", rest = ""] = /(?<!`)(`{3,})[^\n`]*\n(.*)/s.exec(reply) ?? [];
  const fences = [...rest.matchAll(/(?:(^[ \t]*)|)(`{3,})/gm)].slice(0, MOST_FENCES);
  const ends = fences.map(({ index, 1: indent, 2: fence = "" }) => ({
    // A template string may end just before the fence.
    code: rest.slice(0, index + (indent === undefined ? Math.max(0, fence.length - opening.length) : 0)),
    beginsLine: indent !== undefined && fence.length >= opening.length,
  }));
  const end =
    // If the code still parses with a stray bracket added, the fence is inside a comment.
    ends.find(({ code }) => parses?.(code) && !parses(`${code} )`)) ??
    ends.find(({ beginsLine }) => beginsLine) ??
    ends[0];
  return end?.code.trim() || undefined;
}

/** What tasks share comes first, so that the token tree computes it once. */
export function firstMessages(parts: {
  rules: string;
  language: string;
  guide: string;
  /** The source of the retrieved skills. */
  skills: string;
  instruction: string;
}): Message[] {
  const { language, guide, skills, instruction } = parts;
  const rules = parts.rules.replaceAll("{language}", language);
  const shown = skills ? `Skills:\n${fenced(language, skills)}\n` : "";
  return [
    { role: "system", content: `${rules}\n${guide}` },
    { role: "user", content: `${shown}Task: ${instruction}` },
  ];
}

export function outputMessage(output: string): Message {
  return { role: "user", content: output || "(no output)" };
}
