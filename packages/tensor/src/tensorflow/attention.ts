import type { AttentionOptions } from "../ops.js";
import type { Tensor2D } from "../tf.js";
import { add, concat, mul, product, reshape, rowSum, slice, sub } from "./algebra.js";
import type { Handle } from "./binding.js";
import { nested, run, upload, type Value } from "./eager.js";
import { type QueryBlock, queryBlocks } from "./query-blocks.js";
import { type Gradients, withGradient } from "./with-gradient.js";

type Inputs = Record<"query" | "key" | "value", Tensor2D>;

const HIDDEN_SCORE = -1e30;
const TOKENS = 1;

/**
 * Attention with the heads as the batch of its products: [key heads, tokens, width]. The query heads
 * that share a key head lie side by side in one row, so no key is ever repeated.
 */
class Heads {
  readonly #headSize: number;
  readonly #scale: number;
  readonly #keyHeads: number;
  readonly #blocks: QueryBlock[];
  readonly #query: Handle;
  readonly #key: Handle;
  readonly #value: Handle;

  constructor({ query, key, value }: Inputs, options: AttentionOptions) {
    this.#headSize = options.headSize;
    this.#scale = options.scale ?? options.headSize ** -0.5;
    this.#keyHeads = key.shape[1] / options.headSize;
    this.#blocks = queryBlocks(options, query.shape[1] / options.headSize);
    this.#query = this.#byHead(this.#scaled(query));
    this.#key = this.#byHead(key);
    this.#value = this.#byHead(value);
  }

  forward(): Handle {
    const parts = this.#blocks.flatMap((block) =>
      nested(() => {
        const { weights, value } = this.#attend(block);
        return [this.#joinHeads(product(weights, value), block)];
      }),
    );
    return this.#byToken(concat(parts, TOKENS));
  }

  backward(dOut: Tensor2D): Gradients<Inputs> {
    const dMixed = this.#byHead(dOut);
    const dQueries: Handle[] = [];
    let sums: [dKey: Handle, dValue: Handle] | undefined;
    for (const block of this.#blocks) {
      const [dQuery, ...dKeyValue] = nested(() => {
        const { query, key, value, weights } = this.#attend(block);
        const dBlock = this.#partHeads(dMixed, block);
        const dWeights = product(dBlock, value, "right");
        const dScores = mul(weights, sub(dWeights, rowSum(mul(weights, dWeights))));
        return [
          this.#joinHeads(product(dScores, key), block),
          this.#accumulate(sums?.[0], product(dScores, query, "left"), block),
          this.#accumulate(sums?.[1], product(weights, dBlock, "left"), block),
        ];
      }, sums);
      dQueries.push(dQuery);
      sums = dKeyValue;
    }
    const [key, value] = (sums as Handle[]).map((sum) => this.#byToken(sum));
    return { query: this.#scaled(this.#byToken(concat(dQueries, TOKENS))), key, value };
  }

  #attend(block: QueryBlock): Record<keyof Inputs | "weights", Value> {
    const query = this.#partHeads(this.#query, block);
    const key = slice(this.#key, TOKENS, ...block.keys);
    const scores = product(query, key, "right");
    const [queries, , keys] = block.visible.shape as [number, number, number];
    const byQuery = reshape(scores, [this.#keyHeads, queries, -1, keys]);
    const masked = reshape(run("SelectV2", [block.visible, byQuery, HIDDEN_SCORE]), scores.shape);
    return {
      query,
      key,
      value: slice(this.#value, TOKENS, ...block.keys),
      weights: run("Softmax", [masked]),
    };
  }

  /** Adds the gradient of a block's keys to that of all the keys. */
  #accumulate(sum: Handle | undefined, part: Handle, { keys: [start, end] }: QueryBlock): Handle {
    const after = (this.#key.shape[TOKENS] as number) - end;
    const whole =
      start + after > 0 ? run("Pad", [part, upload(Int32Array.of(0, 0, start, after, 0, 0), [3, 2])]) : part;
    return sum ? add(sum, whole) : whole;
  }

  #scaled(x: Value): Handle {
    return mul(x, this.#scale);
  }

  #byHead(x: Value): Handle {
    return run("Transpose", [reshape(x, [x.shape[0] as number, this.#keyHeads, -1]), [1, 0, 2]]);
  }

  #byToken(x: Value): Handle {
    return reshape(run("Transpose", [x, [1, 0, 2]]), [x.shape[TOKENS] as number, -1]);
  }

  /** A block's rows, with one row for each query head. */
  #partHeads(x: Value, { queries }: QueryBlock): Handle {
    return reshape(slice(x, TOKENS, ...queries), [this.#keyHeads, -1, this.#headSize]);
  }

  #joinHeads(x: Value, { queries: [start, end] }: QueryBlock): Handle {
    return reshape(x, [this.#keyHeads, end - start, -1]);
  }
}

/** The backward pass computes the weights again, so none are kept. */
export function attention(
  query: Tensor2D,
  key: Tensor2D,
  value: Tensor2D,
  options: AttentionOptions,
): Tensor2D {
  const inputs = { query, key, value };
  return withGradient({
    inputs,
    known: options.known,
    forward: () => new Heads(inputs, options).forward(),
    backward: (dOut, saved) => new Heads(saved, options).backward(dOut),
  });
}
