import { throwFileError } from "./file-error.js";
import { InputError } from "./input-error.js";
import type { Row } from "./row.js";

/** The rows of a Parquet file, a row group at a time. */
export async function* parquetRows(path: string): AsyncGenerator<Row[]> {
  const { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } = await import("hyparquet");
  const { compressors } = await import("hyparquet-compressors");
  const file = await asyncBufferFromFile(path).catch((error) => throwFileError(error, path));
  const refuse = (cause: NodeJS.ErrnoException): never => {
    if (cause.syscall) throwFileError(cause, path);
    throw new InputError(
      `${path} is not a whole Parquet file (${cause.message}). Download it again; a clone made without Git LFS holds only pointers.`,
      { cause },
    );
  };
  const metadata = await parquetMetadataAsync(file).catch(refuse);
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const rowEnd = rowStart + Number(group.num_rows);
    if (rowEnd === rowStart) continue;
    const values = await parquetReadObjects({ file, metadata, compressors, rowStart, rowEnd }).catch(refuse);
    yield values.map((value, place) => ({ value, path, unit: "row", number: rowStart + place + 1 }));
    rowStart = rowEnd;
  }
}
