/** The workgroup size that `GROUP_SUM` is written for. */
export const SUMMING_THREADS = 64;

/** Defines `groupSum`, which every thread must call, and which gives each the sum of all their shares. */
export const GROUP_SUM = `
  var<workgroup> shares: array<vec2f, 64>;
  var<workgroup> subtotals: array<vec2f, 8>;

  fn groupSum(thread: u32, share: vec2f) -> vec2f {
    shares[thread] = share;
    workgroupBarrier();
    if (thread < 8) {
      var subtotal: vec2f;
      for (var i = 0u; i < 8; i++) { subtotal += shares[8 * i + thread]; }
      subtotals[thread] = subtotal;
    }
    workgroupBarrier();
    var total: vec2f;
    for (var i = 0u; i < 8; i++) { total += subtotals[i]; }
    return total;
  }`;
