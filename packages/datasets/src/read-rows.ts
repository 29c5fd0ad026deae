import { extensionOf, isDocument, isTable } from "./file-name.js";
import { InputError } from "./input-error.js";
import { jsonRows } from "./json-rows.js";
import { parquetRows } from "./parquet-rows.js";
import type { Row } from "./row.js";
import { tableRows } from "./table-rows.js";

const REMEDY_BY_EXTENSION: [RegExp, string][] = [
  [/^\.(xlsx?|ods|numbers)$/, "Save the sheet as CSV UTF-8."],
  [/^\.(zip|7z|bz2|xz|zst|tgz)$/, "Unpack it first."],
  [/^\.(pdf|docx?|odt|html?)$/, "Convert it to Markdown or plain text."],
];

/** The records of a file, in batches that are never empty. A name that says nothing is taken for JSON. */
export function readRows(path: string): AsyncIterable<Row[]> {
  const extension = extensionOf(path);
  const remedy = REMEDY_BY_EXTENSION.find(([pattern]) => pattern.test(extension))?.[1];
  if (remedy) throw new InputError(`${path} is a ${extension} file, which is not read. ${remedy}`);
  if (extension === ".parquet") return parquetRows(path);
  return isTable(path) || isDocument(path) ? tableRows(path) : jsonRows(path);
}
