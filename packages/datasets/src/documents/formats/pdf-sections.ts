/** A PDF has only letters and their places. Its headings are told by their size, its code by its font, and its tables by their gaps. */
import { InputError } from "@proj/core";
import type { Paragraph } from "../cut-text.js";
import { type Section, type SectionedText, shortened } from "../markdown-sections.js";
import { type Line, pdfLines, textOf } from "./pdf-lines.js";
import { withoutRunningLines } from "./running-lines.js";
import { tableLines } from "./table-lines.js";

/** A heading's letters are at least this many times as large as the body's. */
const HEADING_SIZE = 1.12;
const LONGEST_HEADING = 200;
/** The step down the page that begins a paragraph, and the one that ends a table, as multiples of a line's size. */
const PARAGRAPH_STEP = 1.6;
const TABLE_STEP = 3;

type Kind = "heading" | "code" | "table" | "text";

/** The size that most letters have. */
function bodySizeOf(lines: Line[]): number {
  const letters = new Map<number, number>();
  for (const line of lines) {
    const size = Math.round(line.size);
    letters.set(size, (letters.get(size) ?? 0) + textOf(line).length);
  }
  return [...letters].reduce((a, b) => (b[1] > a[1] ? b : a))[0];
}

/** Lines of one kind that stand close together. */
function blocksOf(lines: Line[], bodySize: number): { kind: Kind; lines: Line[] }[] {
  const blocks: { kind: Kind; lines: Line[] }[] = [];
  for (const line of lines) {
    const text = textOf(line);
    const isHeading =
      line.size >= HEADING_SIZE * bodySize && text.length <= LONGEST_HEADING && /\p{L}/u.test(text);
    const isRow = line.cells.length > 1 && /[\p{L}\p{N}]/u.test(line.cells[0] ?? "");
    const kind = isHeading ? "heading" : line.isMonospace ? "code" : isRow ? "table" : "text";
    const block = blocks.at(-1);
    const above = block?.lines.at(-1);
    const step = above ? (above.y - line.y) / line.size : 0;
    const isNear = step > 0 && step < (kind === "table" || kind === "code" ? TABLE_STEP : PARAGRAPH_STEP);
    const isSameHeading = Math.round(line.size) === Math.round(above?.size ?? 0);
    if (block?.kind === kind && isNear && (kind !== "heading" || isSameHeading)) block.lines.push(line);
    else blocks.push({ kind, lines: [line] });
  }
  return blocks;
}

function codeOf(lines: Line[]): string {
  const left = lines.reduce((least, { x }) => Math.min(least, x), Infinity);
  // A typewriter's letter is about 0.6 of its size wide.
  const indent = ({ x, size }: Line): string =>
    " ".repeat(Math.min(80, Math.round((x - left) / (0.6 * size)) || 0));
  return `\`\`\`\n${lines.map((line) => indent(line) + line.cells.join("  ")).join("\n")}\n\`\`\``;
}

/** A word that was broken at a line's end loses its hyphen if the document has it whole elsewhere. */
function proseOf(lines: Line[], words: ReadonlySet<string>): string {
  return lines
    .map(textOf)
    .join("\n")
    .replace(/(?<!\p{L})(\p{L}+)-\n(\p{L}+)/gu, (_, start: string, end: string) =>
      words.has((start + end).toLowerCase()) ? start + end : `${start}-${end}`,
    );
}

function paragraphOf(kind: Kind, lines: Line[], words: ReadonlySet<string>): Paragraph {
  if (kind === "code") return codeOf(lines);
  if (kind !== "table" || lines.length < 2) return proseOf(lines, words);
  const [names, dashes, ...rows] = tableLines(lines.map(({ cells }) => cells));
  return [{ header: `${names}${dashes}`, rows }];
}

/** A PDF's text under its headings. No section crosses a page. */
export async function pdfSections(path: string): Promise<SectionedText> {
  const pages = await pdfLines(path);
  const everyLine = pages.flat();
  if (everyLine.length === 0)
    throw new InputError(`${path} has no text, as a scan has none. Give it text with an OCR program.`);
  const bodySize = bodySizeOf(everyLine);
  const words = new Set(
    everyLine.flatMap(
      (line) =>
        textOf(line)
          .toLowerCase()
          .match(/\p{L}+/gu) ?? [],
    ),
  );
  const sections: Section[] = [];
  let trail: { size: number; text: string }[] = [];
  const headings = (): string[] => trail.map(({ text }) => text);

  for (const [i, pageLines] of withoutRunningLines(pages, HEADING_SIZE * bodySize).entries()) {
    const page = i + 1;
    for (const { kind, lines } of blocksOf(pageLines, bodySize)) {
      const last = sections.at(-1);
      if (kind !== "heading") {
        if (last?.paragraphs.length === 0) last.page = page;
        if (last?.page !== page) sections.push({ headings: headings(), paragraphs: [], page });
        sections.at(-1)?.paragraphs.push(paragraphOf(kind, lines, words));
        continue;
      }
      const [size, whole] = [Math.round(lines[0]?.size ?? 0), lines.map(textOf).join(" ")];
      // A heading with only subheadings lives on in their titles.
      if (last?.paragraphs.length === 0 && size < (trail.at(-1)?.size ?? 0)) sections.pop();
      trail = trail.filter((above) => above.size > size);
      const text = shortened(whole, headings());
      trail.push({ size, text });
      sections.push({ headings: headings(), paragraphs: text === whole ? [] : [whole], page });
    }
  }
  return { sections };
}
