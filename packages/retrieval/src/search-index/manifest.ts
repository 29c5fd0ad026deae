import { InputError } from "@proj/core";
import { z } from "zod";
import { damaged, type Files } from "./files.js";

export const FINISHED = "index.json";
export const CHECKPOINT = "checkpoint.json";
export const DRAFT = "checkpoint.json.draft";
export const PASSAGES = "passages.jsonl";
export const ROWS = "rows.u32";
export const VECTORS = "vectors.f32";
export const SEGMENT_KINDS = ["terms", "migrated", "graph"] as const;
export const SEGMENT_FILE = new RegExp(`^(${SEGMENT_KINDS.join("|")})-\\d+-\\d+\\.bin$`);

const FORMAT = "proj-search-index";
export const VERSION = 3;

const count = z.int().min(0);
const stored = z.object({ bytes: count, crc: count });
const segment = z.object({
  start: count,
  end: count,
  terms: stored,
  /** The `TERM_RULES` that made the terms. Version 1 has none. */
  rules: count.optional(),
  /** How many of its passages have a vector, and the checksum of those vectors. */
  vectors: z.object({ count, crc: count }),
  graph: stored.optional(),
});
const manifest = z.object({
  format: z.literal(FORMAT),
  version: z.literal([1, 2, VERSION]),
  /** Counts the times that its passages were changed or deleted. It is missing until the first. */
  edition: count.optional(),
  /** Of the corpus. It is empty until the whole corpus has been read. */
  fingerprint: z.string(),
  encoder: z.object({ name: z.string(), fingerprint: z.string(), dimensions: z.int().min(1) }).optional(),
  rowsCrc: count,
  segments: z
    .array(segment)
    .refine((all) => all.every(({ start, end }, i) => start === (all[i - 1]?.end ?? 0) && end > start)),
});

export type Segment = z.infer<typeof segment>;
/** Says which bytes of the other files make up an index. Whatever else they hold is ignored. */
export type Manifest = z.infer<typeof manifest>;

export function emptyManifest(): Manifest {
  return { format: FORMAT, version: VERSION, fingerprint: "", rowsCrc: 0, segments: [] };
}

export function sizeOf({ segments }: Manifest): number {
  return segments.at(-1)?.end ?? 0;
}

export function vectorCount({ segments }: Manifest): number {
  return segments.reduce((sum, { vectors }) => sum + vectors.count, 0);
}

/** The range is in the name, so a segment that grows gets new files and the earlier index keeps its own. */
export function segmentFile(
  kind: (typeof SEGMENT_KINDS)[number],
  { start, end }: Pick<Segment, "start" | "end">,
): string {
  return `${kind}-${start}-${end}.bin`;
}

export async function readManifest(files: Files, name: string): Promise<Manifest | undefined> {
  const bytes = await files.readWhole(name);
  if (!bytes) return undefined;
  const refusal = async (fault: string): Promise<Error> =>
    (await files.size(ROWS)) === undefined
      ? new InputError(`${files.folder} holds a ${name} that is not a search index's. Choose another folder.`)
      : damaged(files, name, fault);
  let found: { format?: unknown; version?: unknown } | null;
  try {
    found = JSON.parse(bytes.toString());
  } catch {
    throw await refusal("is not valid JSON");
  }
  if (found?.format !== FORMAT) throw await refusal('has a bad "format"');
  if (typeof found.version === "number" && found.version > VERSION) {
    throw new InputError(
      `${files.title} has format version ${found.version}, and this release reads version ${VERSION}. ` +
        "Upgrade, or build the index again in another folder.",
    );
  }
  const { data, error } = manifest.safeParse(found);
  if (error) throw damaged(files, name, `has a bad "${error.issues[0]?.path.join(".")}"`);
  return data;
}

export async function writeCheckpoint(files: Files, state: Manifest): Promise<void> {
  // Parsing puts the keys in one order, so the file does not depend on how the build was cut up.
  await files.write(DRAFT, 0, Buffer.from(`${JSON.stringify(manifest.parse(state))}\n`));
  await files.rename(DRAFT, CHECKPOINT);
}
