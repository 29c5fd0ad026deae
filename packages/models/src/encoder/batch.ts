/** Texts laid end to end with no padding, one token in each row. */
export interface Batch {
  tokens: Int32Array;
  positions: Int32Array;
  /** Chains the tokens of each text. */
  parents: Int32Array;
  /** Each token sits at the end of its text, from where attention sees all of that text and no other. */
  slots: Int32Array;
  /** For each text, the row of its first token, and of its last. */
  firsts: Int32Array;
  lasts: Int32Array;
}

/** Enough rows to pay for reading the weights, and few enough that activations stay in the processor's cache. */
const BATCH_TOKENS = 768;

function layOut(texts: readonly number[][]): Batch {
  const tokens = Int32Array.from(texts.flat());
  const perToken = () => new Int32Array(tokens.length);
  const [positions, parents, slots] = [perToken(), perToken(), perToken()];
  const [firsts, lasts] = [new Int32Array(texts.length), new Int32Array(texts.length)];
  let row = 0;
  for (const [text, { length }] of texts.entries()) {
    const last = row + length - 1;
    firsts[text] = row;
    lasts[text] = last;
    for (let position = 0; position < length; position++, row++) {
      positions[row] = position;
      parents[row] = position === 0 ? -1 : row - 1;
      slots[row] = last;
    }
  }
  return { tokens, positions, parents, slots, firsts, lasts };
}

/** Packs texts in their order, and tokenises each only when its batch is wanted. No text may be without tokens. */
export function* batchesOf<T>(texts: readonly T[], tokenize: (text: T) => number[]): Generator<Batch> {
  let waiting: number[][] = [];
  let rows = 0;
  for (const text of texts) {
    const ids = tokenize(text);
    if (rows > 0 && rows + ids.length > BATCH_TOKENS) {
      yield layOut(waiting);
      [waiting, rows] = [[], 0];
    }
    waiting.push(ids);
    rows += ids.length;
  }
  if (rows > 0) yield layOut(waiting);
}
