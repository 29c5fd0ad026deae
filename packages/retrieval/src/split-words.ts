import { STOP_WORDS } from "./stop-words.js";

const LATIN_ACCENTS = /(?<=[a-z])\p{M}+/gu;

/** Chinese and Japanese put no space between words, so each of their characters stands as one. */
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]`;
const WORD = new RegExp(String.raw`${UNSPACED}\p{M}*|(?:[[\p{L}\p{N}]--${UNSPACED}]\p{M}*)+`, "gv");

/** The words worth searching by, in lower case and without accents: "What is Zoë's café?" gives zoe, cafe. */
export function splitWords(text: string): string[] {
  const words = text.normalize("NFKD").toLowerCase().replace(LATIN_ACCENTS, "").match(WORD) ?? [];
  return words.filter((word) => !STOP_WORDS.has(word));
}
