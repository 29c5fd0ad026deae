/**
 * An index's files only ever grow. So when passages change, the next edition is written beside the last, under names of
 * its own, and renaming the manifest makes it the index. A kill at any moment leaves one of the two whole.
 */
import { checksum } from "../bytes.js";
import { type Files, readChecked } from "./files.js";
import { BATCH_SIZE } from "./limits.js";
import { CHECKPOINT, DRAFT, FINISHED, type Manifest, VECTORS, vectorCount } from "./manifest.js";
import { PassageStore } from "./passage-store.js";
import { PlaceTable } from "./place-table.js";

/** The second edition's `rows.u32` is `e1-rows.u32`. */
export function editionName({ edition }: Pick<Manifest, "edition">, name: string): string {
  return edition ? `e${edition}-${name}` : name;
}

export const EDITION_PREFIX = /^e\d+-/;

/**
 * A view of one edition's files under their names without the edition's prefix. With `onTrial` the manifests
 * get the prefix too, so other builds do not see this edition's checkpoint.
 */
export function editionFiles(
  files: Files,
  state: Pick<Manifest, "edition">,
  { onTrial = false } = {},
): Files {
  const shared = onTrial ? [] : [FINISHED, CHECKPOINT, DRAFT];
  const own = (name: string): string => (shared.includes(name) ? name : editionName(state, name));
  return {
    folder: files.folder,
    title: files.title,
    pathOf: files.pathOf && ((name) => files.pathOf?.(own(name)) as string),
    size: (name) => files.size(own(name)),
    readWhole: (name) => files.readWhole(own(name)),
    read: (name, start, target) => files.read(own(name), start, target),
    write: (name, start, data) => files.write(own(name), start, data),
    rename: (from, to) => files.rename(own(from), own(to)),
    close: () => files.close(),
  };
}

const hashOf = (text: string): number => checksum(Buffer.from(text));

/** An edition that another is replacing, in which passages are found by their text. */
export class EarlierEdition {
  readonly #places = new PlaceTable();

  private constructor(
    readonly files: Files,
    readonly state: Manifest,
    readonly store: PassageStore,
  ) {}

  static async open(folder: Files, state: Manifest, signal?: AbortSignal): Promise<EarlierEdition> {
    const files = editionFiles(folder, state);
    const edition = new EarlierEdition(files, state, await PassageStore.open(files, state));
    await edition.#checkVectors();
    const { store } = edition;
    for (let start = 0; start < store.size; start += BATCH_SIZE) {
      signal?.throwIfAborted();
      for (const [i, { text }] of (
        await store.slice(start, Math.min(start + BATCH_SIZE, store.size))
      ).entries()) {
        // Of equal texts the first is enough, and many under one hash would make the table slow.
        if (!edition.mayHold(text)) edition.#places.add(hashOf(text), start + i);
      }
    }
    return edition;
  }

  /** Whether a passage may have this text. Only checksums are compared, so no file is read. */
  mayHold(text: string): boolean {
    return this.#places.find(hashOf(text)).length > 0;
  }

  async vectorOf(text: string): Promise<Float32Array | undefined> {
    const [place = Infinity] = this.#places.find(hashOf(text));
    if (place >= vectorCount(this.state) || (await this.store.at(place)).text !== text) return undefined;
    const vector = new Float32Array(this.state.encoder?.dimensions ?? 0);
    await this.files.read(VECTORS, place * vector.byteLength, vector);
    return vector;
  }

  /** A damaged vector would otherwise get a sound checksum in the new edition. */
  async #checkVectors(): Promise<void> {
    const width = 4 * (this.state.encoder?.dimensions ?? 0);
    for (const { start, vectors } of this.state.segments) {
      if (vectors.count > 0)
        await readChecked(this.files, VECTORS, {
          start: width * start,
          bytes: width * vectors.count,
          crc: vectors.crc,
        });
    }
  }
}
