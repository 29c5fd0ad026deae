import type { Dataset } from "./dataset.js";
import { parseJson } from "./parse-json.js";
import { parseLocomo } from "./parse-locomo.js";
import { readText } from "./read-text.js";

/** Reads a file in LoCoMo's layout. Any fault in it is an `InputError`. */
export async function readDataset(path: string): Promise<Dataset> {
  const remedy =
    "The file must be one JSON list, without comments or trailing commas: mend it, or get it again.";
  return parseLocomo(parseJson(await readText(path), { where: path, remedy }), path);
}
