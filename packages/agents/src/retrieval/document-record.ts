/**
 * What `index` remembers of a folder of documents, in the index's `documents.json`: where they lay, and a digest of each.
 * It only saves work. Where it is missing, damaged or of another build, every document is read.
 */
import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { readFile, realpath, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { parseJson, writeAtomically } from "@proj/core";
import { type DocumentOptions, documentOf, type Passage } from "@proj/datasets";
import type { SearchIndex } from "@proj/retrieval";
import { z } from "zod";

const FILE = "documents.json";
/** Raise this when the rules for cutting documents change, so that all of them are read again. */
const VERSION = 1;

const schema = z.object({
  version: z.literal(VERSION),
  /** The fingerprint of the index that this record describes. */
  fingerprint: z.string(),
  corpus: z.string(),
  documents: z.array(z.object({ name: z.string(), sha256: z.string().optional(), ids: z.array(z.string()) })),
});

type Stored = z.infer<typeof schema>;

async function digestOf(path: string): Promise<string | undefined> {
  const hash = createHash("sha256");
  return pipeline(createReadStream(path), hash).then(
    () => hash.digest("hex"),
    () => undefined,
  );
}

export const hasDocumentRecord = (folder: string): boolean => existsSync(join(folder, FILE));

export class DocumentRecord {
  readonly #digests = new Map<string, string | undefined>();
  readonly #ids = new Map<string, string[]>();

  private constructor(
    readonly folder: string,
    readonly corpus: string,
    readonly earlier: Stored | undefined,
  ) {}

  static async open(folder: string, corpus: string): Promise<DocumentRecord> {
    const text = await readFile(join(folder, FILE), "utf8").catch(() => "");
    return new DocumentRecord(folder, await realpath(corpus).catch(() => corpus), parseJson(schema, text));
  }

  /** Whether the corpus lies where the index's did, and has one of its documents, however much they were edited. */
  async isSameCorpus(): Promise<boolean> {
    const { corpus, earlier } = this;
    if (earlier?.corpus !== corpus) return false;
    const root = (await stat(corpus).catch(() => undefined))?.isDirectory() ? corpus : dirname(corpus);
    return earlier.documents.some(({ name }) => existsSync(join(root, name)));
  }

  /** Takes the passages of each unchanged document from the index as it stands. */
  knownPassagesIn(index: SearchIndex | undefined): DocumentOptions["knownPassages"] {
    const isCurrent = index !== undefined && index.fingerprint === this.earlier?.fingerprint;
    const known = new Map(
      isCurrent ? this.earlier?.documents.map((document) => [document.name, document]) : [],
    );
    return async ({ name, path }) => {
      const sha256 = await digestOf(path);
      this.#digests.set(name, sha256);
      const document = known.get(name);
      if (sha256 === undefined || document?.sha256 !== sha256) return undefined;
      return Promise.all(document.ids.map((id) => index?.get(id))) as Promise<Passage[]>;
    };
  }

  /** Passes a corpus on, and notes which passages each document gave. */
  async *noting(passages: AsyncIterable<Passage>): AsyncGenerator<Passage> {
    for await (const passage of passages) {
      const name = documentOf(passage.id);
      if (name !== undefined && !this.#ids.get(name)?.push(passage.id)) this.#ids.set(name, [passage.id]);
      yield passage;
    }
  }

  /** A document that was `unread` is tried again next time. */
  async save({ fingerprint }: SearchIndex, unread: readonly string[]): Promise<void> {
    if (this.#ids.size === 0) return;
    for (const name of unread) this.#digests.delete(name);
    const documents = Array.from(this.#ids, ([name, ids]) => ({
      name,
      sha256: this.#digests.get(name),
      ids,
    }));
    const stored: Stored = { version: VERSION, fingerprint, corpus: this.corpus, documents };
    await writeAtomically(join(this.folder, FILE), `${JSON.stringify(stored)}\n`);
  }
}
