import {
  type FrozenWeight,
  type Precision,
  type Tensor,
  type Tensor1D,
  type Tensor2D,
  tf,
} from "@proj/tensor";
import type { Operands } from "./operands.js";

/** A model's widths, and the tokens of one group. */
export interface Sizes {
  hidden: number;
  wide: number;
  heads: number;
  keyHeads: number;
  headSize: number;
  vocabulary: number;
  promptTokens: number;
  completionTokens: number;
  groupSize: number;
  precision: Precision;
  /** This many weights take turns in a product, so that none stays in a cache. */
  weightCopies: number;
}

/** The caller owns the results. */
export type KernelCall = () => Tensor[] | Promise<Tensor[]>;

export interface KernelCase {
  name: string;
  /** The least that a call must do: arithmetic where that is its limit, and otherwise bytes read and written. */
  work: { flops: number } | { bytes: number };
  /** It has a frozen product in `bf16` precision. */
  rounded?: boolean;
  /**
   * Whether the kernel samples tokens. Rounding or a large vocabulary may change which it samples, without
   * any fault.
   */
  draws?: boolean;
  prepare(make: Operands): Promise<KernelCall>;
}

/** An op on its operands, with the tensors that get a gradient. */
type Applied = { run(known?: Tensor2D): Tensor2D; sources: Tensor[] };
type Apply = (make: Operands) => Applied | Promise<Applied>;
type Work = KernelCase["work"];

const LORA_RANK = 16;
const ints = (length: number, value: (i: number) => number) =>
  Int32Array.from({ length }, (_, i) => value(i));

function forwardPass(apply: Apply): KernelCase["prepare"] {
  return async (make) => {
    const { run } = await apply(make);
    return () => [run()];
  };
}

/** The backward case is given the op's result, as it is in training, so it repeats no costly work. */
function bothPasses(
  { name, rounded }: Pick<KernelCase, "name" | "rounded">,
  [forward, backward]: [Work, Work],
  apply: Apply,
): KernelCase[] {
  async function prepareBackward(make: Operands): Promise<KernelCall> {
    const { run, sources } = await apply(make);
    const known = make.own(run());
    const dOut = make.tensor(known.shape);
    return () => tf.grads(() => run(known))(sources, dOut);
  }
  return [
    { name, rounded, work: forward, prepare: forwardPass(apply) },
    { name: `${name}, backward`, rounded, work: backward, prepare: prepareBackward },
  ];
}

function treeTokens({ promptTokens, completionTokens, groupSize }: Sizes): number {
  return promptTokens + groupSize * completionTokens;
}

function productCases(sizes: Sizes): KernelCase[] {
  const { hidden, wide, groupSize, precision, weightCopies } = sizes;
  const rows = treeTokens(sizes);
  const adapted = (count: number) => async (make: Operands) => {
    const weights: FrozenWeight[] = [];
    while (weights.length < weightCopies) weights.push(await make.frozen(wide, hidden, precision));
    const x = make.tensor<Tensor2D>([count, hidden]);
    const down = make.variable<Tensor2D>([hidden, LORA_RANK], 0.1);
    const up = make.variable<Tensor2D>([LORA_RANK, wide], 0.1);
    let calls = 0;
    const next = () => weights[calls++ % weights.length] as FrozenWeight;
    const lora = { down, up, scale: 2 };
    return { run: (known?: Tensor2D) => make.ops.linear(x, next(), { lora, known }), sources: [x, down, up] };
  };
  const flops = 2 * rows * hidden * wide;
  const rounded = precision === "bf16";
  return [
    ...bothPasses({ name: "linear with LoRA", rounded }, [{ flops }, { flops }], adapted(rows)),
    {
      name: "linear with LoRA, decoding",
      rounded,
      work: { bytes: 2 * hidden * wide },
      prepare: forwardPass(adapted(groupSize)),
    },
  ];
}

function attentionCases(sizes: Sizes): KernelCase[] {
  const { heads, keyHeads, headSize, promptTokens, groupSize } = sizes;
  const rows = treeTokens(sizes);
  // The replies' tokens take turns, as they do when a group is decoded.
  const parents = ints(rows, (i) => (i < promptTokens ? i - 1 : Math.max(promptTokens - 1, i - groupSize)));
  const seen = ints(rows, (i) => 1 + (i < promptTokens ? i : promptTokens + (i - promptTokens) / groupSize));
  const flops = 4 * heads * headSize * seen.reduce((sum, count) => sum + count, 0);
  const last = (count: number) => (make: Operands) => {
    const query = make.tensor<Tensor2D>([count, heads * headSize]);
    const key = make.tensor<Tensor2D>([rows, keyHeads * headSize]);
    const value = make.tensor<Tensor2D>([rows, keyHeads * headSize]);
    const tree = { headSize, parents, slots: ints(count, (i) => rows - count + i) };
    const run = (known?: Tensor2D) => make.ops.attention(query, key, value, { ...tree, known });
    return { run, sources: [query, key, value] };
  };
  return [
    ...bothPasses({ name: "tree attention" }, [{ flops }, { flops: 2.5 * flops }], last(rows)),
    {
      name: "cached attention",
      work: { bytes: 8 * rows * keyHeads * headSize },
      prepare: forwardPass(last(groupSize)),
    },
  ];
}

function vocabularyCases({
  hidden,
  vocabulary,
  groupSize,
  completionTokens,
  precision,
}: Sizes): KernelCase[] {
  const scored = Math.min(128, groupSize * completionTokens);
  const tokens = ints(scored, (i) => (i * 7919) % vocabulary);
  const flops = 2 * scored * hidden * vocabulary;
  const rounded = precision === "bf16";
  return [
    ...bothPasses({ name: "log-probability", rounded }, [{ flops }, { flops: 2 * flops }], async (make) => {
      const head = await make.frozen(vocabulary, hidden, precision);
      const x = make.tensor<Tensor2D>([scored, hidden]);
      return {
        run: (known) => make.ops.scoreTokens(x, head, { tokens, temperature: 0.8, known }),
        sources: [x],
      };
    }),
    {
      name: "sampling",
      draws: true,
      rounded,
      work: { bytes: 2 * hidden * vocabulary },
      async prepare(make) {
        const head = await make.frozen(vocabulary, hidden, precision);
        const x = make.tensor<Tensor2D>([groupSize, hidden]);
        const rows = ints(groupSize, (i) => i);
        const uniforms = Float64Array.from(rows, (i) => (i === 0 ? -1 : i / groupSize));
        return async () => {
          const draws = await make.ops.draw(x, head, { rows, uniforms, temperature: 0.8 });
          return (["token", "logprob", "entropy"] as const).map((part) =>
            tf.tensor1d(draws.map((draw) => draw[part])),
          );
        };
      },
    },
    {
      name: "embedding",
      work: { bytes: 6 * scored * hidden },
      async prepare(make) {
        const table = await make.frozen(vocabulary, hidden, precision);
        return () => [make.ops.embed(table, tokens)];
      },
    },
  ];
}

function rowCases(sizes: Sizes): KernelCase[] {
  const { hidden, wide, heads, headSize } = sizes;
  const rows = treeTokens(sizes);
  /** `forward` and `backward` count the tensors of this width that each pass reads or writes. */
  const over = (
    name: string,
    [width, forward, backward]: [number, number, number],
    apply: (make: Operands, x: Tensor2D) => Applied,
  ): KernelCase[] => {
    const bytes = 4 * rows * width;
    const work: [Work, Work] = [{ bytes: forward * bytes }, { bytes: backward * bytes }];
    return bothPasses({ name }, work, (make) => apply(make, make.tensor([rows, width])));
  };
  return [
    ...over("RMS norm", [hidden, 2, 3], (make, x) => {
      const weight = make.tensor<Tensor1D>([hidden]);
      return { run: () => make.ops.rmsNorm(x, weight, 1e-6), sources: [x] };
    }),
    ...over("layer norm", [hidden, 2, 3], (make, x) => {
      const [weight, bias] = [make.variable<Tensor1D>([hidden]), make.variable<Tensor1D>([hidden])];
      return { run: () => make.ops.layerNorm(x, weight, bias, 1e-6), sources: [x, weight, bias] };
    }),
    ...over("rotary embedding", [heads * headSize, 2, 2], (make, x) => {
      const angles = make.tensor<Tensor2D>([rows, headSize]);
      return { run: () => make.ops.rotate(x, angles), sources: [x] };
    }),
    ...over("SwiGLU", [2 * wide, 1.5, 2.5], (make, x) => ({ run: () => make.ops.swiglu(x), sources: [x] })),
    ...over("GeGLU", [2 * wide, 1.5, 2.5], (make, x) => ({ run: () => make.ops.geglu(x), sources: [x] })),
    ...over("multiplying", [hidden, 3, 6], (make, x) => {
      const by = make.tensor<Tensor2D>([rows, hidden]);
      return { run: () => make.ops.multiply(x, by), sources: [x, by] };
    }),
    ...over("GELU", [wide, 2, 3], (make, x) => ({ run: () => make.ops.gelu(x), sources: [x] })),
    ...over("gathering rows", [hidden, 2, 2], (make, x) => {
      const picked = ints(rows, (i) => (i * i) % rows);
      return { run: () => make.ops.gatherRows([x], picked), sources: [x] };
    }),
  ];
}

function optimizerCases({ wide }: Sizes): KernelCase[] {
  const shape = [LORA_RANK, wide];
  const bytes = 4 * LORA_RANK * wide;
  const moving = { gradientScale: 0.5, beta1: 0.9, beta2: 0.999, epsilon: 1e-8 };
  const step = { ...moving, keep: 0.99, stepSize: 0.1, secondCorrection: 2 };
  return [
    {
      name: "AdamW",
      work: { bytes: 7 * bytes },
      async prepare(make) {
        const [weight, first, gradient] = [make.tensor(shape), make.tensor(shape), make.tensor(shape)];
        const second = make.own(tf.abs(first));
        return () => make.ops.adam([weight, first, second], gradient, step);
      },
    },
    {
      name: "gradient norm",
      work: { bytes: 8 * bytes },
      async prepare(make) {
        const gradients = Array.from({ length: 8 }, () => make.tensor(shape));
        return async () => [tf.tensor1d(await make.ops.sumsOfSquares(gradients))];
      },
    },
  ];
}

/** Each kernel as a training step calls it. */
export function kernelCases(sizes: Sizes): KernelCase[] {
  return [productCases, attentionCases, vocabularyCases, rowCases, optimizerCases].flatMap((cases) =>
    cases(sizes),
  );
}
