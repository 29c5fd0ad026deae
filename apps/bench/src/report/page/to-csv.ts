import Papa from "papaparse";

export type CsvRow = Record<string, string | number | null | undefined>;

/** Papa Parse's own pattern misses a formula that spans lines, or that follows a space. */
const FORMULA = /^\s*[=+\-@]|^[\t\r]/;

/** Text that a spreadsheet would run gets an apostrophe. Numbers do not. The byte order mark tells Excel that it is UTF-8. */
export function toCsv(rows: CsvRow[]): string {
  const fields = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  const cells = rows.map((row) => fields.map((field) => row[field]));
  return `\ufeff${Papa.unparse([fields, ...cells], { escapeFormulae: FORMULA })}\r\n`;
}
