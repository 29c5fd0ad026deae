// LoRA: the term that a frozen product adds, and the factors' gradients.
#pragma once

#include "product.h"
#include "rows.h"

namespace {

// The first and the end of the rows of `wide` whose bands reach a strip. The others are zero there.
std::pair<Index, Index> ranksAt(const Strip& strip, const LowRankTerm& term) {
  Index first = term.rank, end = 0;
  for (Index band = 0; band < term.bands.count; band++) {
    const std::int32_t* bounds = term.bands.bounds + 2 * band;
    if (bounds[1] <= strip.column || bounds[0] >= strip.column + strip.width) continue;
    first = std::min(first, band * term.rank / term.bands.count);
    end = (band + 1) * term.rank / term.bands.count;
  }
  return {first, end};
}

// A strip's part of `up` is short runs far apart, which the processor does not foresee.
INLINE void prefetchLowRank(const Strip& strip, const LowRankTerm& term) {
  for (auto [row, end] = ranksAt(strip, term); row < end; row++) {
    for (Index at = 0; at < strip.width; at += kLineFloats)
      prefetch(term.wide.from(row, strip.column + at).data);
  }
}

template <class S>
void addLowRank(Strip& strip, const LowRankTerm& term) {
  const auto [first, end] = ranksAt(strip, term);
  if (first < end)
    addProduct<S>(strip, end - first, {term.thin + first, term.rank, 1}, term.wide.from(first, 0));
}

// p.out = p.start + p.scale * p.left * right, on this thread.
void multiplyHere(const Product& p, Strided right) {
  for (Index column = 0; column < p.columns; column += kPanel) {
    Strip strip = stripOf(p, 0, p.rows, column, kPanel);
    addProduct<Tall>(strip, p.depth, p.left, right);
  }
}

// For some rows: writes dThin, and adds to the gradients of `up` and of the transpose of `down`.
void addGradients(const LowRank& l, Index row, Index rows, const float* upTransposed, const float* dOut,
                  float* thin, float* dThin, float* dUp, float* dDownTransposed) {
  const Index rank = l.rank / l.bands.count;
  const Strided x{l.x + row * l.inputs, l.inputs, 1};
  thin += row * l.rank;
  dThin += row * l.rank;
  multiplyHere({thin, l.rank, rows, l.rank, l.inputs, nullptr, 0, l.scale, x}, {l.down, l.rank, 1});
  for (Index band = 0; band < l.bands.count; band++) {
    const Index column = l.bands.bounds[2 * band], width = l.bands.bounds[2 * band + 1] - column;
    const Strided dBand{dOut + row * l.outputs + column, l.outputs, 1};
    multiplyHere({dThin + band * rank, l.rank, rows, rank, width, nullptr, 0, l.scale, dBand},
                 {upTransposed + column * rank, rank, 1});
    float* sums = dUp + column;
    multiplyHere({sums, l.outputs, rank, width, rows, sums, l.outputs, 1, {thin + band * rank, 1, l.rank}},
                 dBand);
  }
  multiplyHere(
      {dDownTransposed, l.inputs, l.rank, l.inputs, rows, dDownTransposed, l.inputs, 1, {dThin, 1, l.rank}},
      x);
}

// dThin is the gradient of x * down. The gradient of `up` is left zero outside its bands.
//
// These products are too thin to hide the reading of x and dOut, so all of them take a few rows at a time,
// and each row comes from memory once. A fixed number of shares have sums of their own, which are added in
// order.
void lowRankBackward(const LowRank& l, const float* dOut, float* dThin, float* dDown, float* dUp) {
  constexpr Index kRows = 32, kShareRows = 160, kMostShares = 16;
  const Index rank = l.rank / l.bands.count, blocks = ceilDiv(l.rows, kRows);
  const Index shares = std::min(kMostShares, 2 * ceilDiv(l.rows, 2 * kShareRows));
  // The bands do not overlap, so here they lie in one strip of `rank` rows.
  const Index upSize = rank * l.outputs, sumsSize = roundUp(upSize + l.rank * l.inputs, kLineFloats);
  float* sums =
      scratch<float>(kSharedFactors, shares * sumsSize + roundUp(upSize, kLineFloats) + l.rows * l.rank);
  float *upTransposed = sums + shares * sumsSize, *thin = upTransposed + roundUp(upSize, kLineFloats);
  const auto forBands = [&](auto body) {
    for (Index band = 0; band < l.bands.count; band++) {
      const Index column = l.bands.bounds[2 * band];
      body(band * upSize + column, column, l.bands.bounds[2 * band + 1] - column);
    }
  };

  forBands([&](Index corner, Index column, Index width) {
    copyTransposed(l.up + corner, l.outputs, rank, width, upTransposed + column * rank, rank);
  });
  parallelFor(shares, [&](Index share) {
    float* own = sums + share * sumsSize;
    std::fill_n(own, sumsSize, 0.0f);
    for (Index block = share * blocks / shares; block < (share + 1) * blocks / shares; block++) {
      const Index row = block * kRows;
      addGradients(l, row, std::min(kRows, l.rows - row), upTransposed, dOut, thin, dThin, own, own + upSize);
    }
  });
  forElements(sumsSize, [&](Index i, Index) {
    Vec total = load(sums + i);
    for (Index share = 1; share < shares; share++) total += load(sums + share * sumsSize + i);
    store(sums + i, total);
  });

  std::fill_n(dUp, l.rank * l.outputs, 0.0f);
  forBands([&](Index corner, Index column, Index width) {
    for (Index i = 0; i < rank; i++)
      std::copy_n(sums + i * l.outputs + column, width, dUp + corner + i * l.outputs);
  });
  copyTransposed(sums + upSize, l.inputs, l.rank, l.inputs, dDown, l.rank);
}

}  // namespace
