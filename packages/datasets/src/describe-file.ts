import { describeDataset } from "./describe-dataset.js";
import { openSource } from "./open-source.js";
import type { Source } from "./source.js";

export interface FileDescription {
  format: Source["format"];
  /** Only in LoCoMo's layout. */
  conversations?: number;
  questions: number;
  /** A corpus's passages, the distinct paragraphs that questions carry, or the turns of conversations. */
  passages: number;
  /** The number of questions of each type that occurs. */
  byType: Record<string, number>;
}

/** Says what a file or folder is read as. Passages are counted as they stream by. */
export async function describeFile(path: string): Promise<FileDescription> {
  const source = await openSource(path);
  if (source.format === "locomo") return describeDataset(source);
  const { format, questions } = source;
  let passages = 0;
  for await (const batch of source.passages) passages += batch.length;
  const counts = new Map<string, number>();
  for (const { type } of questions) counts.set(type, (counts.get(type) ?? 0) + 1);
  return { format, questions: questions.length, passages, byType: Object.fromEntries(counts) };
}
