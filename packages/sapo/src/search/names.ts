/** Capitalised words in a row, with the small words that stand inside names. */
const NAME = /\p{Lu}[\p{L}\p{N}'’-]*(?:(?: (?:of|the|de|del|van|von|la|da)){0,2} \p{Lu}[\p{L}\p{N}'’-]*)*/gu;
/** A lone word that opens a sentence is capitalised whatever it is. */
const SENTENCE_START = /(?:^|[.?!\n)])\s*$/;

/** What a text names, in its order. "Its twin is Port of Belby. It sells salt." names Port of Belby. */
export function namesIn(text: string): string[] {
  const names = Array.from(text.matchAll(NAME)).filter(
    ({ 0: name, index }) =>
      name.includes(" ") || !SENTENCE_START.test(text.slice(Math.max(0, index - 4), index)),
  );
  return [...new Set(names.map(([name]) => name.replace(/['’]s$/, "")))];
}
