const sentenceSegmenter = new Intl.Segmenter("en", { granularity: "sentence" });
const characterSegmenter = new Intl.Segmenter("en");

/** Ways to cut a text, from the least disruptive to the most. Each gives pieces that join back into the text. */
const CUTS: ((text: string) => string[])[] = [
  // A segmenter's time grows with the square of the length that it is given.
  (text) => slices(text, 8000, /.{1,8000}(?:$|[.!?]\s|。)|.{1,8000}\s/suy),
  // Between the items of a list, which may start in lower case and end with no full stop.
  (text) => text.split(/(?<=\n)(?=[ \t]{0,12}[-*+] )/),
  sentences,
  (text) => text.split(/(?<=\n)/),
  (text) => text.split(/(?<=\s)(?=[^\s\p{M}])/u),
  (text) => text.split(/(?<=\p{P})(?=\p{L})/u),
  (text) => slices(text, 30),
];

/** Cuts a text no more harshly than it takes for each piece to fit. */
export function splitToFit(text: string, fits: (piece: string) => boolean, level = 0): string[] {
  const cut = CUTS[level];
  if (!cut || fits(text)) return [text];
  return cut(text).flatMap((piece) => splitToFit(piece, fits, level + 1));
}

export function sentences(text: string): string[] {
  // To the segmenter every line break ends a sentence, but in wrapped prose it does not.
  const starts = Array.from(sentenceSegmenter.segment(text.replaceAll("\n", " ")), ({ index }) => index)
    // Nor does a mark within an address or code, as in "(./setup.md)".
    .filter((start) => !/[!-~]/.test(text[start - 1] ?? ""));
  return starts.map((start, i) => text.slice(start, starts[i + 1]));
}

/** The last place up to `end` that is between two characters as a reader sees them: 🇳🇴 is one, and so is กิ. */
export function characterEnd(text: string, start: number, end: number): number {
  if (end >= text.length) return text.length;
  const { index = 0 } = characterSegmenter.segment(text.slice(start, end + 2)).containing(end - start) ?? {};
  return index > 0 ? start + index : end - Number((text.codePointAt(end - 1) as number) > 0xffff);
}

/**
 * Cuts a text into successive matches of `preferred`. Where that does not match, a slice is up to `length`
 * code units of whole characters.
 */
function slices(text: string, length: number, preferred?: RegExp): string[] {
  const pieces: string[] = [];
  for (let start = 0; start < text.length; ) {
    if (preferred) preferred.lastIndex = start;
    const end = preferred?.test(text) ? preferred.lastIndex : characterEnd(text, start, start + length);
    pieces.push(text.slice(start, end));
    start = end;
  }
  return pieces;
}
