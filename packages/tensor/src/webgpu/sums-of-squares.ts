import type { Tensor } from "../tf.js";
import { withScratch } from "./borrow.js";
import type { Gpu } from "./gpu.js";
import type { Kernel } from "./kernel.js";
import { GROUP_SUM, SUMMING_THREADS } from "./kernels/group-sum.js";
import { whole } from "./matrix.js";

/** A workgroup sums this many squares. The host adds those sums, in double precision. */
const RUN = 16_384;

const SUM_SQUARES: Kernel = {
  name: "sum of squares",
  threads: SUMMING_THREADS,
  reads: { x: "f32" },
  writes: { sums: "f32" },
  args: { size: "u32", firstSum: "u32" },
  code: `
    ${GROUP_SUM}
    fn run(item: u32, thread: u32) {
      var sum = 0f;
      for (var i = item * ${RUN} + thread; i < min(args.size, (item + 1) * ${RUN}); i += THREADS) { sum += x[i] * x[i]; }
      let total = groupSum(thread, vec2f(sum)).x;
      if (thread == 0) { sums[args.firstSum + item] = total; }
    }`,
};

/** One read-back serves all the tensors. */
export async function sumsOfSquares(gpu: Gpu, tensors: readonly Tensor[]): Promise<number[]> {
  let count = 0;
  const pieces = tensors.flatMap((tensor, owner) => {
    const { parts, columns } = gpu.storage.matrix(tensor);
    return parts.map((x) => {
      const [size, firstSum] = [(x.end - x.first) * columns, count];
      count += Math.ceil(size / RUN);
      return { x, owner, size, firstSum, endSum: count };
    });
  });
  const bytes = await withScratch(gpu, 1, count, (scratch) => {
    const sums = whole(scratch);
    for (const { x, size, firstSum, endSum } of pieces) {
      gpu.commands.run(SUM_SQUARES, endSum - firstSum, { x, sums }, { size, firstSum });
    }
    return gpu.commands.read([{ block: sums.block, bytes: 4 * count }]);
  });
  const totals = tensors.map(() => 0);
  for (const { owner, firstSum, endSum } of pieces) {
    for (const sum of new Float32Array(bytes).subarray(firstSum, endSum)) (totals[owner] as number) += sum;
  }
  return totals;
}
