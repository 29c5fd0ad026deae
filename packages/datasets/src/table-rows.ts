import { pipeline, Readable } from "node:stream";
import { CsvError, type Info, parse } from "csv-parse";
import { CSV_OPTIONS, findHeader, HEADER_SEARCH_LENGTH, type Header, repeatedColumn } from "./find-header.js";
import { InputError } from "./input-error.js";
import { peekLength } from "./peek.js";
import { MAX_ROW_LENGTH, type Row, rowError } from "./row.js";
import { emptyFileError, streamText } from "./stream-text.js";

const QUOTING =
  'Put a cell that holds the separator or a quote in double quotes, and write its quotes as "".';

/** The rows of a CSV or TSV file, keyed by its header. */
export async function* tableRows(path: string): AsyncGenerator<Row[]> {
  const { head, all, close } = await peekLength(streamText(path), HEADER_SEARCH_LENGTH);
  let lastLine = 0;
  try {
    const header = requireHeader(head.join(""), path);
    const { delimiter, recordsAbove, names } = header;
    const options = { delimiter, from: recordsAbove + 1, info: true, max_record_size: MAX_ROW_LENGTH };
    const records = pipeline(Readable.from(all), parse({ ...CSV_OPTIONS, ...options }), () => {});
    let headerText: string | undefined;
    for await (const { record, info } of records as AsyncIterable<{ record: string[]; info: Info }>) {
      const number = lastLine + 1;
      lastLine = info.lines;
      const text = record.join("").trim();
      headerText ??= text;
      // The header comes first, and again wherever files were joined end to end.
      if (text === "" || text === headerText) continue;
      const cells = record.map((cell) => cell.replace(/\r\n?/g, "\n"));
      const value = Object.fromEntries(names.map((name, place) => [name, cells[place]]));
      const row: Row = { value, path, unit: "line", number };
      checkCells(cells, header, row);
      yield [row];
    }
  } catch (cause) {
    if (!(cause instanceof CsvError)) throw cause;
    const fault = /QUOTE_NOT_CLOSED|MAX_RECORD/.test(cause.code) ? "a quote is never closed" : cause.message;
    throw new InputError(`${path}, after line ${lastLine}: ${fault}. ${QUOTING}`, { cause });
  } finally {
    await close();
  }
}

function requireHeader(start: string, path: string): Header {
  if (start.trim() === "") throw emptyFileError(path);
  const header = findHeader(start, path);
  if (!header) {
    const first = JSON.stringify(
      start
        .trim()
        .split(/[\r\n]/, 1)[0]
        ?.slice(0, 80),
    );
    throw new InputError(
      `${path} has no header that names its columns; it begins ${first}. ` +
        'Start questions with the row "id,question,answer", a corpus with "id,title,text", and a chat history with "date,speaker,text".',
    );
  }
  const repeated = repeatedColumn(header);
  if (repeated) {
    throw new InputError(
      `${path} has two columns named "${repeated}". Rename one; further answers go in "answer 2", "answer 3".`,
    );
  }
  return header;
}

function checkCells(cells: string[], { names, delimiter }: Header, row: Row): void {
  const width = names.findLastIndex((name) => name !== "") + 1;
  const extra = cells.slice(width).find((cell) => cell.trim() !== "");
  if (extra !== undefined) {
    throw rowError(
      row,
      `the cell ${JSON.stringify(extra.slice(0, 40))} has no column in the header. ${QUOTING}`,
    );
  }
  // A quote left open runs on to the next quote in the file, and the parser then hands it back in front.
  const runsOn = (cell: string): boolean => /^"[^"]*\n/.test(cell) && cell.includes(delimiter);
  if (cells.some(runsOn)) throw rowError(row, `a quote is not closed before the next row. ${QUOTING}`);
}
