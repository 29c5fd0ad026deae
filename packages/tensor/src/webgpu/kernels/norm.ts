import { type Kernel, variants } from "../kernel.js";
import { GROUP_SUM, SUMMING_THREADS } from "./group-sum.js";

const ARGS = { width: "u32", epsilon: "f32" } as const;
const EACH_COLUMN = "for (var column = thread; column < args.width; column += THREADS)";

/** Begins `run` for the row `item`, whose values are normalised as `(x - mean) * scale`. */
function measureRow(centred: boolean): string {
  return `
    let start = item * args.width;
    let width = f32(args.width);
    var mean = 0f;
    if (${centred}) {
      ${EACH_COLUMN} { mean += x[start + column]; }
      mean = groupSum(thread, vec2f(mean)).x / width;
    }
    var power = 0f;
    ${EACH_COLUMN} {
      let deviation = x[start + column] - mean;
      power += deviation * deviation;
    }
    let scale = inverseSqrt(groupSum(thread, vec2f(power)).x / width + args.epsilon);`;
}

/** A layer norm if `centred`, and otherwise an RMS norm. */
export const normalize = variants(
  (centred: boolean): Kernel => ({
    name: "norm",
    threads: SUMMING_THREADS,
    reads: { x: "f32", weight: "f32", bias: "f32" },
    writes: { out: "f32" },
    args: ARGS,
    code: `
      ${GROUP_SUM}
      fn run(item: u32, thread: u32) {
        ${measureRow(centred)}
        ${EACH_COLUMN} {
          out[start + column] = (x[start + column] - mean) * scale * weight[column] ${centred ? "+ bias[column]" : ""};
        }
      }`,
  }),
);

/** If the weight is `trained`, it also writes each row's share of the weight's gradient. */
export const normalizeBackward = variants(
  (centred: boolean, trained: boolean): Kernel => ({
    name: "norm backward",
    threads: SUMMING_THREADS,
    reads: { x: "f32", weight: "f32", dOut: "f32" },
    writes: { dx: "f32", ...(trained && { dWeightRows: "f32" }) },
    args: ARGS,
    code: `
      ${GROUP_SUM}
      fn run(item: u32, thread: u32) {
        ${measureRow(centred)}
        var sums: vec2f;
        ${EACH_COLUMN} {
          sums += dOut[start + column] * weight[column] * vec2f((x[start + column] - mean) * scale, ${Number(centred)});
        }
        let means = groupSum(thread, sums) / width;
        ${EACH_COLUMN} {
          let at = start + column;
          let normalized = (x[at] - mean) * scale;
          dx[at] = scale * (dOut[at] * weight[column] - normalized * means.x - means.y);
          ${trained ? "dWeightRows[at] = dOut[at] * normalized;" : ""}
        }
      }`,
  }),
);
