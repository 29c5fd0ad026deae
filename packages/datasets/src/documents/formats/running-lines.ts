import { type Line, textOf } from "./pdf-lines.js";

const FEWEST_PAGES = 3;

/**
 * The keys by which a header or footer is matched across pages: its vertical position with its text, and the
 * same with any page number made relative to `page`, so that "Page 3" and "Page 4" match.
 */
function keysOf(line: Line, page: number): string[] {
  const text = textOf(line);
  const counted = text.replace(
    /^\d+\b|\b\d+(?=( ?(of|\/) ?\d+)?$)/,
    (number) => `<${Number(number) - page}>`,
  );
  return [...new Set([text, counted])].map((words) => `${Math.round(line.y)} ${words}`);
}

/**
 * Pages without the headers, footers and page numbers that come back at their edges. The first of each stays, so that no
 * words are lost, and so does any line as large as `headingSize`.
 */
export function withoutRunningLines(pages: readonly Line[][], headingSize: number): Line[][] {
  const alike = new Map<string, Line[]>();
  for (const [page, lines] of pages.entries()) {
    const byHeight = lines.toSorted((a, b) => a.y - b.y);
    for (const line of new Set([byHeight[0], byHeight.at(-1)])) {
      if (!line || line.size >= headingSize) continue;
      for (const key of keysOf(line, page)) {
        const others = alike.get(key) ?? [];
        alike.set(key, others);
        others.push(line);
      }
    }
  }
  const running = new Set(
    [...alike.values()]
      .filter(({ length }) => length >= FEWEST_PAGES)
      .flatMap((lines) => lines.filter((line, i) => i > 0 || !/\p{L}/u.test(textOf(line)))),
  );
  return pages.map((lines) => lines.filter((line) => !running.has(line)));
}
