import type { VNode } from "preact";
import { type CsvRow, toCsv } from "./to-csv.js";

export function CsvButton({ name, rows }: { name: string; rows: () => CsvRow[] }): VNode {
  function download(): void {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([toCsv(rows())], { type: "text/csv" }));
    link.download = `${name}.csv`;
    link.click();
    // Some browsers begin to read it only after the click has returned.
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
  return (
    <button type="button" class="export" aria-label={`Export ${name} as CSV`} onClick={download}>
      ↓ CSV
    </button>
  );
}
