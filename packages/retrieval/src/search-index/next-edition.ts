import { InputError } from "@proj/core";
import type { Passage } from "../retriever.js";
import { type EarlierEdition, editionFiles } from "./editions.js";
import type { Files } from "./files.js";
import { BATCH_SIZE } from "./limits.js";
import { emptyManifest, type Manifest, writeCheckpoint } from "./manifest.js";
import { PassageStore } from "./passage-store.js";
import { type Corpus, readCorpus } from "./read-corpus.js";
import type { Build } from "./read-terms.js";
import { type SegmentBudget, TextWriter } from "./text-writer.js";

/** Two corpora count as versions of the same one if they share this much of the smaller's text. */
const RELATED_SHARE = 0.5;

/**
 * Lets a corpus that can be iterated only once be read a second time. The passages that were already read
 * matched the store's, so `again` reads those from the store and then goes on with the corpus.
 */
export class ResumableCorpus implements AsyncIterable<Passage> {
  readonly #rest: AsyncGenerator<Passage>;
  #taken = 0;
  /** The passage that the first reader stopped at, unless it came to the end. */
  #last?: Passage;

  constructor(passages: Corpus) {
    this.#rest = (async function* () {
      yield* passages;
    })();
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Passage> {
    for (let next = await this.#rest.next(); !next.done; next = await this.#rest.next()) {
      this.#last = next.value;
      yield next.value;
      this.#last = undefined;
      this.#taken++;
    }
  }

  async *again(store: PassageStore): AsyncGenerator<Passage> {
    for (let start = 0; start < this.#taken; start += BATCH_SIZE)
      yield* await store.slice(start, Math.min(start + BATCH_SIZE, this.#taken));
    if (this.#last) yield this.#last;
    yield* this.#rest;
  }

  async close(): Promise<void> {
    await this.#rest.return(undefined);
  }
}

interface Options {
  passages: Corpus;
  /** The editions that this one replaces, the newest first. */
  earlier: readonly EarlierEdition[];
  mustBeRelated: boolean;
  budget: SegmentBudget;
  onRead(count: number): void;
  signal?: AbortSignal;
}

/** Writes a corpus's text as the folder's next edition. Until all is read and accepted, the folder's manifests stay as they are. */
export async function writeNextEdition(folder: Files, options: Options): Promise<Build> {
  const { passages, earlier, mustBeRelated, budget, onRead, signal } = options;
  const state: Manifest = {
    ...emptyManifest(),
    edition: 1 + Math.max(...earlier.map(({ state }) => state.edition ?? 0)),
    encoder: earlier[0]?.state.encoder,
  };
  const onTrial = editionFiles(folder, state, { onTrial: true });
  const store = await PassageStore.open(onTrial, state);
  const writer = new TextWriter({ files: onTrial, store, state, signal }, budget);
  let shared = 0;
  const { size, fingerprint } = await readCorpus({
    passages,
    store,
    mismatch: (how) => new Error(how),
    onNew(passage, line) {
      shared += Number(earlier.some((edition) => edition.mayHold(passage.text)));
      return writer.add(passage, line);
    },
    onRead,
    signal,
  });
  const before = earlier[0]?.store.size ?? 0;
  if (mustBeRelated && shared < RELATED_SHARE * Math.min(size, before)) {
    throw new InputError(
      `${folder.title} was built from another corpus: of its ${before} passages and this one's ${size}, ${shared} are the same. Build in another folder, or delete this one first.`,
    );
  }
  await writer.endSegment();
  state.fingerprint = fingerprint;
  const files = editionFiles(folder, state);
  await writeCheckpoint(files, state);
  return { files, store, state, signal };
}
