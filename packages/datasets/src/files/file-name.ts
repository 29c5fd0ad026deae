import { basename, extname } from "node:path";

export function isGzip(path: string): boolean {
  return /\.gz$/i.test(path);
}

/** In lower case, and under any `.gz`: "a/B.JSONL.gz" gives ".jsonl". */
export function extensionOf(path: string): string {
  return extname(path.replace(/\.gz$/i, "")).toLowerCase();
}

/** Without extensions or the hub's shard number: "a/train-00000-of-00002.parquet" gives "train". */
export function baseNameOf(path: string): string {
  const name = basename(path).replace(/\.gz$/i, "");
  return basename(name, extname(name)).replace(/-\d{5}-of-\d{5}(-[\da-f]+)?$/, "");
}

export function isMarkdown(path: string): boolean {
  return [".md", ".markdown", ".mdx"].includes(extensionOf(path));
}

export function isHtml(path: string): boolean {
  return [".html", ".htm", ".xhtml"].includes(extensionOf(path));
}

/** A document whose text must be drawn out of its layout. */
export function isLaidOut(path: string): boolean {
  return isHtml(path) || [".pdf", ".docx"].includes(extensionOf(path));
}

export function isDocument(path: string): boolean {
  return isMarkdown(path) || isLaidOut(path) || [".txt", ".text", ".rst"].includes(extensionOf(path));
}

export function isTable(path: string): boolean {
  return [".csv", ".tsv", ".tab"].includes(extensionOf(path));
}

export function isWorkbook(path: string): boolean {
  return [".xlsx", ".xlsm"].includes(extensionOf(path));
}

export function isDataFile(path: string): boolean {
  return (
    isTable(path) ||
    isWorkbook(path) ||
    [".json", ".jsonl", ".ndjson", ".parquet"].includes(extensionOf(path))
  );
}

/** Whether a file only accompanies data, as a licence, a README or a package's manifest does. */
export function isPaperwork(name: string): boolean {
  return (
    /^(LICEN[CS]E|NOTICE)\b[^/]*$/.test(name) ||
    /^readme\b[^/]*$|^(licen[cs]e|notice)(\.md|\.txt|\.rst)?$/i.test(name) ||
    /^(dataset_(infos?|dict)|package(-lock)?|composer|[jt]sconfig(\..+)?)\.json$/i.test(name)
  );
}

/** By its name, a file that was published as data, beside which a README is only its description. */
export function isPublishedData(name: string): boolean {
  return extensionOf(name) === ".parquet" || /^(corpus|passages|psgs)/i.test(name);
}
