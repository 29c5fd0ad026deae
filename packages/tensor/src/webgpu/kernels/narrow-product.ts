import { unroll, variants } from "../kernel.js";
import { type ProductForm, productBase } from "./product-base.js";

export const NARROW_COLUMNS = 16;

/**
 * For a result with few rows, as in decoding, or few columns, as in LoRA. An item is `rows` by 16
 * results, whose sums its threads share out. Four neighbours take neighbouring columns, and the next
 * four go on along the sum, so reads are contiguous whichever way a factor lies.
 */
export const narrowProduct = variants((form: ProductForm, rows: number, threads: number) => {
  const base = productBase(form);
  return {
    ...base,
    name: "narrow product",
    threads,
    code: `
      ${base.code}
      const ROWS = ${rows}u;
      var<workgroup> shares: array<array<vec4f, THREADS>, 4>;

      fn storeTotals(top: u32, column: u32, thread: u32, sums: mat4x4f) {
        ${unroll(4, (i) => `shares[${i}][thread] = sums[${i}];`)}
        workgroupBarrier();
        if (thread < 16) {
          var total: vec4f;
          for (var other = thread % 4; other < THREADS; other += 4) { total += shares[thread / 4][other]; }
          store(top + thread / 4, column, total);
        }
        workgroupBarrier();
      }

      fn run(item: u32, thread: u32) {
        let itemsDown = (args.rows + ROWS - 1) / ROWS;
        let top = item % itemsDown * ROWS;
        let column = item / itemsDown * ${NARROW_COLUMNS} + thread % 4 * 4;
        ${unroll(rows / 4, (i) => `var sums${i}: mat4x4f;`)}
        for (var k = thread / 4 * 4; k < fullDepth(); k += THREADS) {
          let block = rightAt(column, k);
          ${unroll(rows / 4, (i) => `sums${i} += block * transpose(leftAt(top + ${4 * i}, k));`)}
        }
        ${unroll(rows / 4, (i) => `storeTotals(top + ${4 * i}, column, thread, sums${i});`)}
      }`,
  };
});
