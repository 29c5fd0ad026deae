/** Texts laid end to end with no padding, one token in each row. */
export interface Batch {
  tokens: Int32Array;
  positions: Int32Array;
  /** 1 in the second text of a pair, and otherwise 0. */
  types: Int32Array;
  /** Chains the tokens of each text. */
  parents: Int32Array;
  /**
   * For each token, the row of its text's last token. Attention sees a slot and its ancestors, so every token sees
   * all of its own text and no other.
   */
  slots: Int32Array;
  /** For each text, the row of its first token, and of its last. */
  firsts: Int32Array;
  lasts: Int32Array;
}

export interface Tokenized {
  ids: number[];
  /** Where the second text of a pair begins. */
  secondAt?: number;
}

/** Enough rows to pay for reading the weights, and few enough that activations stay in the processor's cache. */
const BATCH_TOKENS = 768;

function layOut(texts: readonly Tokenized[]): Batch {
  const tokens = Int32Array.from(texts.flatMap(({ ids }) => ids));
  const perToken = () => new Int32Array(tokens.length);
  const [positions, types, parents, slots] = [perToken(), perToken(), perToken(), perToken()];
  const [firsts, lasts] = [new Int32Array(texts.length), new Int32Array(texts.length)];
  let row = 0;
  for (const [text, { ids, secondAt = Infinity }] of texts.entries()) {
    const { length } = ids;
    const last = row + length - 1;
    firsts[text] = row;
    lasts[text] = last;
    for (let position = 0; position < length; position++, row++) {
      positions[row] = position;
      types[row] = Number(position >= secondAt);
      parents[row] = position === 0 ? -1 : row - 1;
      slots[row] = last;
    }
  }
  return { tokens, positions, types, parents, slots, firsts, lasts };
}

/** Packs texts in their order, and tokenises each only when its batch is wanted. No text may be without tokens. */
export function* batchesOf<T>(texts: readonly T[], tokenize: (text: T) => Tokenized): Generator<Batch> {
  let waiting: Tokenized[] = [];
  let rows = 0;
  for (const text of texts) {
    const tokenized = tokenize(text);
    const { ids } = tokenized;
    if (rows > 0 && rows + ids.length > BATCH_TOKENS) {
      yield layOut(waiting);
      [waiting, rows] = [[], 0];
    }
    waiting.push(tokenized);
    rows += ids.length;
  }
  if (rows > 0) yield layOut(waiting);
}
