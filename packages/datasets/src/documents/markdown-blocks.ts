import { Lexer, Marked, type Token, type TokensList } from "marked";
import { MAX_DEPTH, tooDeep } from "../files/limits.js";

export interface Block {
  /** As it was written. */
  text: string;
  token: Token;
}

/** The lexer's time grows with the square of the length of many a block, so it reads this much at once. */
const WINDOW = 4096;

/** With link definitions read as plain paragraphs, since the lexer drops one that repeats a label. */
const OPTIONS = new Marked({ tokenizer: { def: () => undefined } }).defaults;

/** The top-level blocks, and where each begins. */
function lex(text: string, path: string): { token: Token; start: number }[] {
  const starts: number[] = [];
  let depth = 0;
  function noteStart(rest: string, tokens: Token[]): undefined {
    if (depth === 1) starts[tokens.length] = text.length - rest.length;
  }
  const lexer = new Lexer({ ...OPTIONS, extensions: { renderers: {}, childTokens: {}, block: [noteStart] } });
  const blockTokens = lexer.blockTokens.bind(lexer);
  // The lexer calls itself for each quote or list within another, and reads the text again each time.
  lexer.blockTokens = (source: string, tokens?: Token[], clipped?: boolean) => {
    if (depth++ > MAX_DEPTH) throw tooDeep(path);
    const found = blockTokens(source, tokens, clipped);
    depth--;
    return found as TokensList;
  };
  const tokens = lexer.blockTokens(text).map((token, i) => ({ token, start: starts[i] as number }));
  return tokens.filter(({ token }) => token.type !== "space");
}

/**
 * Where the window that begins at `start` ends: at the first line end past `WINDOW` characters and four lines
 * of text.
 */
function windowEnd(text: string, start: number): number {
  const line = /\S[^\n]*\n?/g;
  line.lastIndex = start;
  for (let lines = 1; line.test(text); lines++)
    if (lines >= 4 && line.lastIndex > start + WINDOW) return line.lastIndex;
  return text.length;
}

/**
 * A block's first line, or a table's first two. They are put before the next window, so that the lexer reads
 * it as more of the same block.
 */
function openingOf(block: string, { type }: Token): string {
  const lines = block.split("\n", type === "table" ? 2 : 1);
  return lines
    .map((line) => `${line.length > WINDOW / 4 ? line.slice(0, 100) + line.slice(-100) : line}\n`)
    .join("");
}

/** Markdown's top-level blocks. A window's last block may go on, so the next window reads it again, or its last line. */
export function markdownBlocks(text: string, path: string): Block[] {
  const found: { token: Token; start: number }[] = [];
  let [start, opening] = [0, ""];
  while (start < text.length) {
    const end = windowEnd(text, start);
    const window = opening + text.slice(start, end);
    const blocks = lex(window, path)
      .map((block) => ({ ...block, start: start + block.start - opening.length }))
      .filter((block) => block.start >= start);
    const last = blocks.at(-1);
    const readAgain = end < text.length && last && last.start > start;
    for (const block of readAgain ? blocks.slice(0, -1) : blocks) found.push(block);
    if (end === text.length) break;
    opening = readAgain ? "" : last ? openingOf(text.slice(start, end), last.token) : opening;
    start = readAgain ? last.start : text.lastIndexOf("\n", end - 2) + 1;
  }
  return found.map(({ token, start }, i) => ({ token, text: text.slice(start, found[i + 1]?.start) }));
}
