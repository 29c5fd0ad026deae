import { parse } from "csv-parse/sync";
import { foldKey } from "./fields.js";
import { extensionOf } from "./file-name.js";
import { COLUMNS } from "./row.js";

export interface Header {
  delimiter: string;
  /** How many records, such as a title or Excel's `sep=;`, stand above it. */
  recordsAbove: number;
  names: string[];
}

/** How much of a table's text is searched for its header. */
export const HEADER_SEARCH_LENGTH = 2 ** 14;

export const CSV_OPTIONS = {
  record_delimiter: ["\r\n", "\n", "\r"],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
};

const MAIN_NAMES = new Set<string>([...COLUMNS.question, ...COLUMNS.text, ...COLUMNS.said, "queryid"]);
const KNOWN_NAMES = new Set<string>([
  ...Object.values(COLUMNS).flat(),
  "title",
  "type",
  "queryid",
  "corpusid",
]);

/** The row that names the most known columns, and the separator under which it does. */
export function findHeader(start: string, path: string): Header | undefined {
  const delimiters = extensionOf(path) === ".csv" ? [",", ";", "\t", "|"] : ["\t", ",", ";", "|"];
  const candidates = delimiters.flatMap((delimiter) =>
    parse(start, { ...CSV_OPTIONS, delimiter, to: 30, skip_records_with_error: true }).flatMap(
      (cells, recordsAbove) => {
        const names = cells.map((cell) => cell.replace(/^#/, "").replace(/[\s:*]+$/, ""));
        const known = names.map(foldKey).filter((name) => KNOWN_NAMES.has(name));
        if (!known.some((name) => MAIN_NAMES.has(name))) return [];
        return [{ header: { delimiter, recordsAbove, names }, known: known.length }];
      },
    ),
  );
  return candidates.sort((a, b) => b.known - a.known || b.header.names.length - a.header.names.length)[0]
    ?.header;
}

export function hasColumn({ names }: Header, column: keyof typeof COLUMNS): boolean {
  return names.some((name) => (COLUMNS[column] as readonly string[]).includes(foldKey(name)));
}

/** A known column that the header names twice, so that either could be meant. */
export function repeatedColumn({ names }: Header): string | undefined {
  const keys = names.map(foldKey);
  return names.find((name, place) => KNOWN_NAMES.has(foldKey(name)) && keys.indexOf(foldKey(name)) < place);
}
