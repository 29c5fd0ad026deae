/** Rows of cells as the lines of a Markdown table, whose header is the first row. */
export function tableLines(rows: readonly string[][]): string[] {
  const [header, ...others] = rows;
  if (!header) return [];
  const width = rows.reduce((most, { length }) => Math.max(most, length), 0);
  const lineOf = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replace(/\s+/g, " ").trim().replaceAll("|", "\\|")).join(" | ")} |\n`;
  const names = Array.from({ length: width }, (_, column) => header[column] ?? "");
  return [names, names.map(() => "---"), ...others].map(lineOf);
}
