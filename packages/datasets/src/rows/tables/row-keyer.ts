import { InputError } from "@proj/core";
import { type Row, rowError, type Unreadable } from "../row.js";
import { type Header, repeatedColumn } from "./header.js";

export type Cell = string | Unreadable;

/** Gives a record as a row keyed by the header, or nothing for one that holds no data. */
type RowKeyer = (cells: Cell[], place: Omit<Row, "value">) => Row | undefined;

/**
 * Makes the function that turns a table's records into rows, which must be given the header's record first.
 * Its errors name the table as `where`, and suggest `remedy` for a cell that has no column.
 */
export function rowKeyer(header: Header, where: string, remedy: string): RowKeyer {
  const repeated = repeatedColumn(header);
  if (repeated) {
    throw new InputError(
      `${where} has two columns named "${repeated}". Rename one; further answers go in "answer 2", "answer 3".`,
    );
  }
  const { names } = header;
  const width = names.findLastIndex((name) => name !== "") + 1;
  let headerText: string | undefined;
  return (record, place) => {
    const text = record.join("").trim();
    headerText ??= text;
    // The header comes first, and again wherever files were joined end to end.
    if (text === "" || text === headerText) return undefined;
    const cells = record.map((cell) => (typeof cell === "string" ? cell.replace(/\r\n?/g, "\n") : cell));
    const row = { ...place, value: Object.fromEntries(names.map((name, column) => [name, cells[column]])) };
    const extra = cells.slice(width).find((cell) => String(cell).trim() !== "");
    if (extra === undefined) return row;
    const quoted = JSON.stringify(String(extra).slice(0, 40));
    throw rowError(row, `the cell ${quoted} has no column in the header. ${remedy}`);
  };
}
