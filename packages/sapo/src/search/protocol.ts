/** Search-R1's tags and the layout of its passages. The instructions are worded anew. */
import { formatQuestion } from "@proj/datasets";
import type { Tokenizer } from "@proj/models";
import { findInText, type Hit } from "@proj/retrieval";
import type { SearchSettings } from "./search-settings.js";

export type Move = { kind: "search" | "answer"; content: string };

export const STOP = ["</search>", "</answer>"];

/** What a script writes before a move, where a thought is asked for. */
function scriptedThought(kind: Move["kind"], think: boolean): string {
  return think
    ? `<think> ${kind === "search" ? "I need to look this up." : "I can answer now."} </think>\n`
    : "";
}

export function element({ kind, content }: Move): string {
  return `<${kind}> ${content} </${kind}>`;
}

/** What a script writes before the words of its answer. */
export function answerOpening(think: boolean): string {
  return `${scriptedThought("answer", think)}<answer>`;
}

/** A script's whole turn. */
export function scriptedAction(move: Move, think: boolean): string {
  return scriptedThought(move.kind, think) + element(move);
}

/** The protocol's tags in a passage or a question lose their angle bracket, so the policy cannot mistake them. */
function escapeTags(text: string): string {
  return text.replace(/<(?=\/?(?:think|search|information|answer)>)/gi, "&lt;");
}

export function tidyQuestion(question: string): string {
  return escapeTags(question.trim()).replace(/(?<![?？])$/, "?");
}

type Asked = Parameters<typeof formatQuestion>[0];

function questionLine(task: Asked): string {
  // A stem that the options complete is no question, and gets no question mark.
  const question = task.choices ? task.question.trim() : tidyQuestion(task.question);
  return `Question: ${escapeTags(formatQuestion({ ...task, question }))}`;
}

/** What follows a search's passages. A small model answers better when the question is the last thing that it has read. */
export function afterPassages(
  task: Asked,
  { repeatQuestion }: Pick<SearchSettings, "repeatQuestion">,
): string {
  return repeatQuestion ? `${questionLine(task)}\n` : "";
}

/** `passages` are those of one-shot RAG, or of a page. */
export function instructions(
  task: Asked,
  { mode, think, prompts }: Pick<SearchSettings, "mode" | "think" | "prompts">,
  passages = "",
): string {
  const steps = [prompts.task, think && prompts.think, mode === "agent" && prompts.search, prompts.answer];
  return `${steps.filter(Boolean).join(" ")}${passages || "\n\n"}${questionLine(task)}`;
}

/** The earliest complete search or answer element of the policy's own text. */
export function readMove(action: string): Move | undefined {
  const [, kind, content] = /<(search|answer)>(.*?)<\/\1>/s.exec(action) ?? [];
  return content === undefined ? undefined : { kind: kind as Move["kind"], content: content.trim() };
}

/** What a turn with no move says, less its thoughts and any passages that it made up. A search that was cut short says nothing. */
export function untaggedAnswer(action: string): string {
  const said = (action.split("</think>").at(-1) ?? "").replace(
    /<(think|search|information)>.*?(<\/\1>|$)/gs,
    "",
  );
  return said.replace(/^.*<answer>|<\/answer>.*$/gis, "").trim();
}

const PLAIN = "(?:(?!</?(?:think|search|information|answer)>).)*";
const WELL_FORMED = new RegExp(
  String.raw`^\s*(<think>${PLAIN}</think>\s*)?<(search|answer)>${PLAIN}</\2>\s*$`,
  "s",
);

/** One thought, which is optional unless `think`, then one move, and nothing else. */
export function isWellFormed(action: string, think: boolean): boolean {
  const match = WELL_FORMED.exec(action);
  return match !== null && (!think || match[1] !== undefined);
}

export function splitTitle(text: string): { title?: string; body: string } {
  const end = text.indexOf("\n");
  return end < 0 ? { body: text } : { title: text.slice(0, end), body: text.slice(end + 1) };
}

/** No token is this long, so text beyond it need not be encoded to be cut. */
const CHARACTERS_IN_A_TOKEN = 64;
/** Fewer tokens of a long passage would not hold a sentence and its neighbours. */
const LEAST_EXCERPT = 128;
/** In a long passage, a first line with more characters is the start of the text. */
const LONGEST_TITLE = 160;

type Coder = Pick<Tokenizer, "encode" | "decode">;

/** As much of a text as `room` tokens hold. A character that takes several tokens is kept whole, or left out. */
function cutTo(room: number, text: string, tokenizer: Coder): string {
  const tokens = tokenizer.encode(text.slice(0, room * CHARACTERS_IN_A_TOKEN));
  if (tokens.length <= room) return text.slice(0, room * CHARACTERS_IN_A_TOKEN);
  return tokenizer.decode(tokens.slice(0, room)).replace(/\ufffd{1,3}$/, "");
}

/** A body from a little before the sentence that best matches the query, unless that is in `room` tokens of its start. */
function fromBestMatch(body: string, query: string, room: number, tokenizer: Coder): string {
  const { sentences, best } = findInText({ text: body, query });
  const fits = (from: number, to: number, most: number): boolean => {
    const text = sentences.slice(from, to).join("");
    return text.length <= most * CHARACTERS_IN_A_TOKEN && tokenizer.encode(text).length <= most;
  };
  if (best === 0 || fits(0, best + 2, room)) return body;
  let first = best;
  while (first > 1 && fits(first - 1, best + 1, room / 2)) first--;
  return `… ${sentences.slice(first).join("")}`;
}

/**
 * Lays out the hits in at most `maxTokens`, cutting from the end. Unlike Search-R1's, the closing tag survives. A passage
 * that is longer than all of that shows the part that matches the `query`, and leaves the later hits their share.
 */
export function information(
  hits: readonly Hit[],
  maxTokens: number,
  tokenizer: Coder,
  query = "",
  firstNumber = 1,
): { text: string; lines: string[]; shown: Hit[] } {
  const count = (text: string): number =>
    tokenizer.encode(text.slice(0, maxTokens * CHARACTERS_IN_A_TOKEN)).length;
  const lines: string[] = [];
  let room = maxTokens;
  for (const [i, hit] of hits.entries()) {
    if (room <= 0) break;
    const { title, body } = splitTitle(escapeTags(hit.text));
    const isTitled = title !== undefined && (title.length <= LONGEST_TITLE || count(hit.text) <= maxTokens);
    const label = `Doc ${firstNumber + i}${isTitled ? `(Title: ${title})` : ":"}`;
    const text = isTitled ? body : escapeTags(hit.text);
    let line = `${label} ${text}`.trim();
    let length = count(line);
    if (length > maxTokens) {
      length = Math.max(Math.floor(room / (hits.length - i)), Math.min(room, LEAST_EXCERPT));
      const excerpt = fromBestMatch(text, query, length - count(label), tokenizer);
      line = cutTo(length, `${label} ${excerpt}`, tokenizer);
    } else if (length > room) line = cutTo(room, line, tokenizer);
    lines.push(line);
    room -= length + 1;
  }
  return { text: informationBlock(lines), lines, shown: hits.slice(0, lines.length) };
}

export function informationBlock(lines: readonly string[]): string {
  return `\n\n<information>${lines.join("\n")}</information>\n\n`;
}

/** The titles and bodies that a prompt or some observations show, without the layout's own words and numbers. */
export function passagesIn(text: string): string {
  const blocks = Array.from(text.matchAll(/<information>(.*?)<\/information>/gs), ([, lines]) => lines);
  return blocks.join("\n").replace(/^Doc \d+(\(Title)?:/gm, "");
}
