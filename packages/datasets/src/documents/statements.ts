import type { MarkedToken, Token } from "marked";
import { sentences } from "./split-to-fit.js";

/** A sentence, a row of a table, or a block of code, as plain text. */
export interface Statement {
  text: string;
  isCode?: true;
}

/** The lexer's time grows with the square of some texts' length. No passage that a document gives is this long. */
const LONGEST_TEXT = 8000;
/** A tag of HTML's own. Something like `<name>` is text. */
const TAG =
  /<!--.*?-->|<\/?(a|b|br|code|details|div|em|h\d|i|img|li|p|span|strong|summary|sup|ul)\b[^<>]*>/gis;
/** A line of a table of contents, which only names a heading. */
const CONTENTS_ENTRY = /^\[[^\]]*\]\(#[^)]*\)\s*$/;
/** Its address is defined in another passage, so the lexer leaves it as text. `rows[0][1]` is none. */
const REFERENCE_LINK = /(?<![\w\]`])\[([^[\]]{1,200})\]\[[^[\]]{0,200}\]/g;
/** The segmenter ends a sentence at these, where a capital or a digit follows. */
const GOES_ON = /\b(e\.g|i\.e|vs|cf|Mrs?|Ms|Dr)\. $/;

function inlineText(tokens: readonly Token[] = []): string {
  const texts = (tokens as MarkedToken[]).map((token) => {
    if (token.type === "html") return token.raw.replace(TAG, "");
    if (token.type === "escape") return token.text;
    return token.type !== "del" && "tokens" in token && token.tokens ? inlineText(token.tokens) : token.raw;
  });
  return texts.join("");
}

function sentencesIn(text: string): Statement[] {
  const whole: string[] = [];
  for (const piece of sentences(text.replace(/\s+/g, " ").replace(REFERENCE_LINK, "$1")))
    whole.push(GOES_ON.test(whole.at(-1) ?? "") ? whole.pop() + piece : piece);
  return whole.map((sentence) => ({ text: sentence.trim() }));
}

function statementsOfBlock(token: MarkedToken): Statement[] {
  const within = (tokens: Token[]): Statement[] => (tokens as MarkedToken[]).flatMap(statementsOfBlock);
  switch (token.type) {
    case "code":
      return [{ text: token.text, isCode: true }];
    case "blockquote":
      return within(token.tokens);
    case "list":
      return token.items.flatMap(({ tokens }) =>
        within(tokens.filter(({ raw }) => !CONTENTS_ENTRY.test(raw))),
      );
    case "table":
      return [token.header, ...token.rows].map((cells) => ({
        text: cells.map(({ tokens }) => inlineText(tokens)).join(" | "),
      }));
    case "def":
      return [];
    default:
      return sentencesIn(inlineText([token]));
  }
}

/**
 * What a passage's Markdown says, without its links' addresses and its other marks. "See [the fees](a.md). They **rose**."
 * gives "See the fees." and "They rose."
 */
export async function statementsOf(markdown: string): Promise<Statement[]> {
  const { lexer } = await import("marked");
  const statements = (lexer(markdown.slice(0, LONGEST_TEXT)) as MarkedToken[]).flatMap(statementsOfBlock);
  return statements.filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
}
