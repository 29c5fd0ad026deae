import JSON5 from "json5";
import { type Row, rowError } from "./row.js";

/** Reads a list that was saved as text, in JSON's spelling or in Python's, as tables and some Parquet files do. */
export function decodeList(value: unknown, name: string, row: Row): unknown {
  if (typeof value !== "string" || !/^\s*\[\s*((["'[{].*|\d+\s*,[\d\s,]+)\s*)?\]\s*$/s.test(value))
    return value;
  try {
    return JSON5.parse(value);
  } catch {
    const written = value.slice(0, 60);
    throw rowError(row, `${name} looks like a list but is not one: ${written}. Write it as ["one", "two"].`);
  }
}

/** A field as a list: of nothing when it is absent, and of itself when it is no list. */
export function listOf(value: unknown, name: string, row: Row): unknown[] {
  const decoded = decodeList(value, name, row);
  if (decoded == null) return [];
  return Array.isArray(decoded) ? decoded : [decoded];
}
