import { InputError } from "@proj/core";
import { getDocumentProxy } from "unpdf";
import { MAX_DOCUMENT_BYTES, MAX_PAGES } from "../../files/limits.js";
import { readBytes } from "../../files/read-bytes.js";

/** A line as it is printed. Lengths are in points, and `y` grows up the page. */
export interface Line {
  /** Its text, cut wherever there is a wide gap. */
  cells: string[];
  x: number;
  y: number;
  /** The `x` at which it ends. */
  right: number;
  /** The font size of its largest letters. */
  size: number;
  isMonospace: boolean;
}

/** The dots that lead the eye along a table of contents become one mark. */
export const textOf = ({ cells }: Line): string => cells.join(" ").replace(/(?:\. ?){6,}/g, "… ");

type Page = Awaited<ReturnType<Awaited<ReturnType<typeof getDocumentProxy>>["getPage"]>>;

/** The least gap between two words, and between two cells, as multiples of the font's size. */
const WORD_GAP = 0.15;
const CELL_GAP = 1.5;

async function linesOf(page: Page): Promise<Line[]> {
  const { items, styles } = await page.getTextContent();
  const lines: Line[] = [];
  for (const item of items) {
    if (!("str" in item) || item.str.trim() === "") continue;
    const { str: text, width, height: size } = item;
    const [x, y] = item.transform.slice(4) as [number, number];
    const isMonospace = styles[item.fontName]?.fontFamily === "monospace";
    const line = lines.at(-1);
    if (!line || Math.abs(line.y - y) > 0.6 * Math.max(size, line.size)) {
      lines.push({ cells: [text], x, y, right: x + width, size, isMonospace });
      continue;
    }
    const gap = (x - line.right) / size;
    if (gap > CELL_GAP) line.cells.push(text);
    else line.cells.push(`${line.cells.pop()}${Math.abs(gap) > WORD_GAP ? " " : ""}${text}`);
    line.right = x + width;
    line.size = Math.max(line.size, size);
    line.isMonospace &&= isMonospace;
  }
  return lines;
}

/** Each page's lines, in the order in which the file gives them. */
export async function pdfLines(path: string): Promise<Line[][]> {
  const bytes = await readBytes(path, MAX_DOCUMENT_BYTES);
  let pdf: Awaited<ReturnType<typeof getDocumentProxy>> | undefined;
  try {
    pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
    if (pdf.numPages > MAX_PAGES)
      throw new InputError(`${path} has ${pdf.numPages} pages, over the limit of ${MAX_PAGES}. Split it.`);
    const pages: Line[][] = [];
    for (let number = 1; number <= pdf.numPages; number++)
      pages.push(await linesOf(await pdf.getPage(number)));
    return pages;
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    const { name, message } = cause as Error;
    throw new InputError(
      name === "PasswordException"
        ? `${path} is locked with a password. Save a copy without one.`
        : `${path} is damaged, or is no PDF (${message}). Download or export it again.`,
      { cause },
    );
  } finally {
    await pdf?.destroy();
  }
}
