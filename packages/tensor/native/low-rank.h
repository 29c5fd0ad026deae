// LoRA: the term that a frozen product adds, and the factors' gradients.
#pragma once

#include "product.h"

namespace {

// Only the bands that reach the strip are multiplied. `wide` is zero elsewhere.
template <class S>
void addLowRank(Strip& strip, const LowRankTerm& term) {
  Index first = term.rank, end = 0;
  for (Index band = 0; band < term.bands.count; band++) {
    const std::int32_t* bounds = term.bands.bounds + 2 * band;
    if (bounds[1] <= strip.column || bounds[0] >= strip.column + strip.width) continue;
    first = std::min(first, band * term.rank / term.bands.count);
    end = (band + 1) * term.rank / term.bands.count;
  }
  if (first < end)
    addProduct<S>(strip, end - first, {term.thin + first, term.rank, 1}, term.wide.from(first, 0));
}

// Adds thin' * wide to p.out, where p.left is thin' and p.depth the number of tokens. `wide` is far larger
// than the cache's first levels, so it is read a few rows at a time, along them.
void addOuterProducts(const Product& p, const float* wide, Index stride) {
  constexpr Index kBlockDepth = 32;
  const Index strips = ceilDiv(p.columns, kPanel), tasks = std::min<Index>(strips, threadCount());
  parallelFor(tasks, [&](Index task) {
    const Index first = task * strips / tasks * kPanel, end = (task + 1) * strips / tasks * kPanel;
    forBlocks(p.depth, kBlockDepth, [&](Index k, Index depth) {
      for (Index column = first; column < end; column += kPanel) {
        const float* next =
            column + kPanel < end ? wide + k * stride + column + kPanel : wide + (k + depth) * stride + first;
        for (Index i = 0; i < depth; i++) {
          for (Index at = 0; at < kPanel; at += kLineFloats) prefetch(next + i * stride + at);
        }
        const Output sums{p.out + column, p.out + column, p.outStride, p.outStride, 1};
        Strip strip{0, p.rows, column, std::min(kPanel, p.columns - column), sums};
        addProduct<Tall>(strip, depth, p.left.from(0, k), {wide + k * stride, stride, 1});
      }
    });
  });
}

// dThin is the gradient of x * down. The gradient of `up` is left zero outside its bands.
void lowRankBackward(const LowRank& l, const float* dOut, float* dThin, float* dDown, float* dUp) {
  float* thin = scratch<float>(kSharedFactors, (l.rows + l.inputs) * l.rank);
  float* dDownTransposed = thin + l.rows * l.rank;
  std::fill_n(dUp, l.rank * l.outputs, 0.0f);
  std::fill_n(dDownTransposed, l.rank * l.inputs, 0.0f);
  denseProduct({thin, l.rank, l.rows, l.rank, l.inputs, nullptr, 0, l.scale, {l.x, l.inputs, 1}},
               {l.down, l.rank, 1});

  const Index rank = l.rank / l.bands.count;
  for (Index band = 0; band < l.bands.count; band++) {
    const Index column = l.bands.bounds[2 * band], width = l.bands.bounds[2 * band + 1] - column;
    const Index corner = band * rank * l.outputs + column;
    const Strided dBand{dOut + column, l.outputs, 1}, thinTransposed{thin + band * rank, 1, l.rank};
    denseProduct({dThin + band * rank, l.rank, l.rows, rank, width, nullptr, 0, l.scale, dBand},
                 {l.up + corner, 1, l.outputs});
    addOuterProducts({dUp + corner, l.outputs, rank, width, l.rows, nullptr, 0, 1, thinTransposed},
                     dBand.data, l.outputs);
  }
  addOuterProducts({dDownTransposed, l.inputs, l.rank, l.inputs, l.rows, nullptr, 0, 1, {dThin, 1, l.rank}},
                   l.x, l.inputs);
  copyTransposed(dDownTransposed, l.inputs, l.rank, l.inputs, dDown, l.rank);
}

}  // namespace
