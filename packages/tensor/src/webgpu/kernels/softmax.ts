import type { Kernel } from "../kernel.js";

/** A row of logits is summarised in chunks of this many, so that one row keeps many threads busy. */
export const CHUNK = 256;

/** The floats in a `Summary`. */
export const SUMMARY_WIDTH = 4;

/** With gap = logit - highest: `total` sums exp(gap), and `moment` sums exp(gap) * gap. */
const SHARED = `
  struct Summary { highest: f32, total: f32, moment: f32, likeliest: u32 }
  const CHUNK = ${CHUNK}u;

  fn chunkCount() -> u32 { return (args.width + CHUNK - 1) / CHUNK; }
  // The difference comes first, so that no compiler can fuse it with the product in one kernel and not in another.
  fn gap(logit: f32, highest: f32) -> f32 { return (logit - highest) * args.inverseTemperature; }
  fn logprobOf(logit: f32, summary: Summary) -> f32 { return gap(logit, summary.highest) - log(summary.total); }
  fn entropyOf(summary: Summary) -> f32 { return log(summary.total) - summary.moment / summary.total; }`;

function softmaxKernel(name: string, reads: Kernel["reads"], writes: Kernel["writes"], code: string): Kernel {
  const args = { width: "u32", inverseTemperature: "f32", top: "u32", bottom: "u32" } as const;
  return { name, reads, writes, args, code: SHARED + code };
}

/** An item is a chunk of a row. */
export const SUMMARIZE_CHUNKS = softmaxKernel(
  "softmax of chunks",
  { logits: "f32" },
  { chunks: "Summary" },
  `fn run(item: u32) {
    let row = item / chunkCount() * args.width;
    let first = item % chunkCount() * CHUNK;
    let end = min(first + CHUNK, args.width);
    var summary = Summary(logits[row + first], 0, 0, first);
    for (var token = first; token < end; token++) {
      if (logits[row + token] > summary.highest) { summary = Summary(logits[row + token], 0, 0, token); }
    }
    for (var token = first; token < end; token++) {
      let below = gap(logits[row + token], summary.highest);
      summary.total += exp(below);
      summary.moment += exp(below) * below;
    }
    chunks[item] = summary;
  }`,
);

/** An item is a row. */
export const SUMMARIZE_ROWS = softmaxKernel(
  "softmax of rows",
  { chunks: "Summary" },
  { summaries: "Summary" },
  `fn run(item: u32) {
    let first = item * chunkCount();
    var best = chunks[first];
    for (var i = first; i < first + chunkCount(); i++) {
      if (chunks[i].highest > best.highest) { best = chunks[i]; }
    }
    var summary = Summary(best.highest, 0, 0, best.likeliest);
    for (var i = first; i < first + chunkCount(); i++) {
      let below = gap(chunks[i].highest, best.highest);
      summary.total += exp(below) * chunks[i].total;
      summary.moment += exp(below) * (chunks[i].moment + below * chunks[i].total);
    }
    summaries[item] = summary;
  }`,
);

/** An item is a row. */
export const SCORE = softmaxKernel(
  "score tokens",
  { logits: "f32", summaries: "Summary", tokens: "u32" },
  { scores: "vec2f" },
  `fn run(item: u32) {
    let logit = logits[item * args.width + tokens[args.top + item]];
    scores[args.top + item] = vec2f(logprobOf(logit, summaries[item]), entropyOf(summaries[item]));
  }`,
);

/** An item is a logit, which its gradient replaces. */
export const SCORE_BACKWARD = softmaxKernel(
  "score tokens backward",
  { summaries: "Summary", tokens: "u32", dScores: "vec2f" },
  { logits: "f32" },
  `fn run(item: u32) {
    let row = item / args.width;
    let d = dScores[args.top + row] * args.inverseTemperature;
    let logprob = logprobOf(logits[item], summaries[row]);
    let chosen = select(0, d.x, item % args.width == tokens[args.top + row]);
    logits[item] = chosen - exp(logprob) * (d.x + d.y * (logprob + entropyOf(summaries[row])));
  }`,
);

/**
 * An item is a draw, which is left alone unless its row is among those bound. It passes whole chunks
 * and then tokens. Should rounding carry it past the last, it takes the likeliest of what it searched.
 */
export const DRAW = softmaxKernel(
  "draw",
  { logits: "f32", chunks: "Summary", summaries: "Summary", requests: "Request" },
  { draws: "Draw" },
  `struct Request { row: u32, share: f32 }
  struct Draw { token: u32, logprob: f32, entropy: f32 }

  fn tokenAt(row: u32, share: f32) -> u32 {
    let summary = summaries[row];
    var rest = share * summary.total;
    for (var i = 0u; share >= 0 && i < chunkCount(); i++) {
      let chunk = chunks[row * chunkCount() + i];
      let weight = exp(gap(chunk.highest, summary.highest)) * chunk.total;
      if (rest >= weight) {
        rest -= weight;
        continue;
      }
      for (var token = i * CHUNK; token < min((i + 1) * CHUNK, args.width); token++) {
        rest -= exp(gap(logits[row * args.width + token], summary.highest));
        if (rest < 0) { return token; }
      }
      return chunk.likeliest;
    }
    return summary.likeliest;
  }

  fn run(item: u32) {
    let request = requests[item];
    if (request.row < args.top || request.row >= args.bottom) { return; }
    let row = request.row - args.top;
    let token = tokenAt(row, request.share);
    draws[item] = Draw(token, logprobOf(logits[row * args.width + token], summaries[row]), entropyOf(summaries[row]));
  }`,
);
