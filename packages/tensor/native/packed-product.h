// The forward product with a frozen weight, whose tiles read the packed words as they lie.
#pragma once

#include "low-rank.h"
#include "matrix-unit.h"

namespace {

// A block of a panel, in words. It stays in the second-level cache while all rows pass over it.
constexpr Index kPackedDepth = 512;

// Fetches the weights that come next, a little with each vector that a block's first tiles read.
class Lookahead {
 public:
  Lookahead() = default;

  // A block of `depth` words is about to be read by tiles of shape S.
  template <class S>
  Lookahead(S, const Word* block, Index depth, Index rows) {
    constexpr Index kNear = 4096, kMostTiles = 8;
    const Index tiles = std::min(ceilDiv(rows, S::kRows), kMostTiles), bytes = depth * kPanel * 4;
    pace = ceilDiv(64, tiles);
    next = reinterpret_cast<const char*>(block) + (tiles == 1 && S::kColumns == kPanel ? kNear : bytes);
    end = next + bytes;
  }

  // Calls tile(rows, fetch), where `rows` is a constant, and the tile calls fetch(k, v) for each vector that
  // it reads.
  template <class S, class Tile>
  INLINE void withTile(Index rows, Index depth, const Tile& tile) {
    if (next >= end && rows >= S::kRows)
      return tile(std::integral_constant<int, S::kRows>(), [](Index, int) {});
    const auto fetch = [from = next, pace = pace](Index k, int v) {
      if (v * kLanes % kLineFloats == 0) prefetch(from + (k * S::kColumns + v * kLanes) / kLineFloats * pace);
    };
    next += depth * (S::kColumns / kLineFloats) * pace;
    withConstant<S::kRows>(rows, [&](auto count) { tile(count, fetch); });
  }

 private:
  const char *next = nullptr, *end = nullptr;
  Index pace = 0;
};

// Rewrites the left operand with `width` words a row, by convert(from, to).
template <class Convert>
Strided convertRows(const Product& p, Index width, Convert convert) {
  const Index stride = spreadStride(width);
  float* converted = scratch<float>(kShared, (p.rows + kUnitRows) * stride);
  forRows(p.rows, p.depth, [&](Index row) { convert(p.left.from(row, 0).data, converted + row * stride); });
  return {converted, stride, 1};
}

// Adds left * block to a strip, where a row of the block has `Stride` words.
template <Format F, class S, Index Stride>
void addWords(Strip& strip, Index depth, Strided left, const Word* block, Lookahead ahead) {
  [[maybe_unused]] const MatrixUnitFor<S> unit{};
  forTiles<S>(strip, S::kColumns, [&](Index row, Index column, Output output) {
    const Strided from = left.from(row, 0);
    ahead.withTile<S>(strip.rows - row, depth, [&](auto rows, auto fetch) {
      if constexpr (F == Format::kUnit) {
        unitTile<S::kVectors>(rows, depth, from, block, fetch, output);
      } else {
        const auto numbers = [from](int i, Index k) { return from.data + i * from.rowStride + k; };
        const auto words = [first = block + column, fetch](Index k, int v) {
          if constexpr (Stride == kPanel) fetch(k, v);
          return first + k * Stride + v * kLanes;
        };
        fixedTile<F, decltype(rows)::value, S::kVectors>(depth, numbers, words, FromZero(), output);
      }
    });
  });
}

template <Format F>
void multiplyByFloats(const Product& p, Strided left, const Packed& weight, const LowRankTerm& term) {
  using Tile = ShapeFor<F, Tall, kPanel>;
  constexpr Index kStep = F == Format::kUnit ? kLanes : 1;
  forStrips(p, kPanel, [&](Strip& strip) {
    prefetchLowRank(strip, term);
    forBlocks(weight.depth() / kStep, kPackedDepth / kStep, [&](Index first, Index steps) {
      const Index k = first * kStep, depth = steps * kStep;
      const Word* block = weight.row(strip.column) + k * kPanel;
      const Strided rows = left.from(strip.row, F == Format::kWidened ? 2 * k : k);
      addWords<F, Tile, kPanel>(strip, depth, rows, block, {Tile(), block, depth, strip.rows});
    });
    addLowRank<Tall>(strip, term);
  });
}

// Each block's integer sums are exact. They are scaled, and added up as floats in the order of the blocks.
template <Storage S, int Rows, int Vectors, Index Stride, class Fetch>
__attribute__((noinline)) void integerTile(Index groups, const InputBlock<S>* inputs, Index rowBytes,
                                           const Word* weights, const Fetch fetch, const Output output) {
  constexpr int kBlocks = kGroup / blockSize(S), kSteps = blockSize(S) / 4;
  Vec totals[Rows][Vectors];
  UNROLL for (int i = 0; i < Rows; i++) UNROLL for (int v = 0; v < Vectors; v++) totals[i][v] = Vec{};
  for (Index group = 0; group < groups; group++) {
    const Word* from = weights + group * groupWords(S) * Stride;
    UNROLL for (int v = 0; Stride == kPanel && v < Vectors; v++) fetch(group * groupWords(S), v);
    UNROLL for (int half = 0; half < kBlocks; half++, inputs++) {
      const auto input = [=](int i) {
        return reinterpret_cast<const InputBlock<S>*>(reinterpret_cast<const char*>(inputs) + i * rowBytes);
      };
      Ints sums[Rows][Vectors];
      UNROLL for (int i = 0; i < Rows; i++) {
        UNROLL for (int v = 0; v < Vectors; v++) sums[i][v] = Ints{} + input(i)->start;
        prefetch(input(i + Rows));
      }
      KEEP_ROLLED for (int k = 0; k < kSteps; k++) {
        Bytes columns[Vectors];
        UNROLL for (int v = 0; v < Vectors; v++) {
          if (Stride == kPanel && half == 0) fetch(group * groupWords(S) + 1 + k, v);
          columns[v] = integersOf<S, kWeightOffset>(load<Bits>(from + (1 + k) * Stride + v * kLanes), half);
        }
        UNROLL for (int i = 0; i < Rows; i++) {
          const Bytes four = (Bytes)(Bits{} + input(i)->words[k]);
          UNROLL for (int v = 0; v < Vectors; v++) sums[i][v] = addDot(sums[i][v], columns[v], four);
        }
      }
      Vec scales[Vectors];
      UNROLL for (int v = 0; v < Vectors; v++) scales[v] = scaleOf<S>(load<Bits>(from + v * kLanes), half);
      UNROLL for (int i = 0; i < Rows; i++) {
        const float scale = input(i)->scale;
        UNROLL for (int v = 0; v < Vectors; v++) totals[i][v] =
            multiplyAdd(toFloats(sums[i][v]), scales[v] * scale, totals[i][v]);
      }
      // The totals stay in memory, since the sums need the registers.
      asm("" : "+m"(totals));
    }
  }
  UNROLL for (int i = 0; i < Rows; i++) UNROLL for (int v = 0; v < Vectors; v++) output(i, v, totals[i][v]);
}

// A block of an integer product, in groups.
constexpr Index kBlockGroups = kPackedDepth * 4 / kGroup;

template <Storage S>
Strided quantizedRows(const Product& p) {
  const Index blocks = roundUp(p.depth, kGroup) / blockSize(S);
  return convertRows(p, blocks * sizeof(InputBlock<S>) / 4, [&](const float* from, float* to) {
    quantizeInputs(from, p.depth, reinterpret_cast<InputBlock<S>*>(to));
  });
}

// Adds left * block to a strip, for `count` groups from `group` on. A row of the block has `Stride` words.
template <Storage S, class Tile, Index Stride>
void addIntegers(Strip& strip, Index group, Index count, Strided left, const Word* block, Lookahead ahead) {
  [[maybe_unused]] const MatrixUnitFor<Tile> unit{};
  forTiles<Tile>(strip, Tile::kColumns, [&](Index row, Index column, Output output) {
    const auto* inputs = reinterpret_cast<const InputBlock<S>*>(left.from(strip.row + row, 0).data) +
                         group * kGroup / blockSize(S);
    ahead.withTile<Tile>(strip.rows - row, count * groupWords(S), [&](auto rows, auto fetch) {
      if constexpr (Tile::kRows == kUnitRows)
        unitIntegerTile<Tile::kVectors>(rows, count, inputs, left.rowStride, block, fetch, output);
      else
        integerTile<S, decltype(rows)::value, Tile::kVectors, Stride>(count, inputs, 4 * left.rowStride,
                                                                      block + column, fetch, output);
    });
  });
}

template <Storage S>
void multiplyByIntegers(const Product& p, const Packed& weight, const LowRankTerm& term) {
  const Strided left = quantizedRows<S>(p);
  forStrips(p, kPanel, [&](Strip& strip) {
    prefetchLowRank(strip, term);
    forBlocks(ceilDiv(p.depth, kGroup), kBlockGroups, [&](Index group, Index count) {
      const Word* block = weight.row(strip.column) + group * groupWords(S) * kPanel;
      const auto add = [&](auto tile) {
        addIntegers<S, decltype(tile), kPanel>(strip, group, count, left, block,
                                               {tile, block, count * groupWords(S), strip.rows});
      };
      if constexpr (kHasMatrixUnit && S == Storage::kInt8) {
        if (strip.rows >= kUnitRows / 4) return add(UnitShape<kPanel>());
      }
      add(IntegerShape<Tall>());
    });
    addLowRank<Tall>(strip, term);
  });
}

#if defined(__AVX512BF16__)
// Sixteen floats and then sixteen more, rounded to bf16, two to a word.
INLINE Vec roundedPairs(Vec first, Vec second) { return (Vec)_mm512_cvtne2ps_pbh(second, first); }

Strided roundRows(const Product& p) {
  return convertRows(p, ceilDiv(p.depth, 2), [&](const float* from, float* to) {
    for (Index i = 0; i < p.depth; i += 2 * kLanes) {
      const Index left = p.depth - i;
      store(to + i / 2, roundedPairs(load(from + i, left),
                                     left > kLanes ? load(from + i + kLanes, left - kLanes) : Vec{}));
    }
  });
}
#endif

void packedProduct(const Product& p, const Packed& weight, const LowRankTerm& term,
                   [[maybe_unused]] bool rounded) {
  if (weight.storage == Storage::kInt8) return multiplyByIntegers<Storage::kInt8>(p, weight, term);
  if (weight.storage == Storage::kInt4) return multiplyByIntegers<Storage::kInt4>(p, weight, term);
  if (weight.storage == Storage::kF32) return multiplyByFloats<Format::kFloats>(p, p.left, weight, term);
#if defined(__AVX512BF16__)
  if constexpr (kHasMatrixUnit) {
    if (rounded && weight.depth() % kLanes == 0)
      return multiplyByFloats<Format::kUnit>(p, roundRows(p), weight, term);
  }
  if (rounded) return multiplyByFloats<Format::kDot>(p, roundRows(p), weight, term);
#endif
  const auto pad = [&](const float* from, float* to) { *std::copy_n(from, p.depth, to) = 0; };
  multiplyByFloats<Format::kWidened>(p, p.depth % 2 ? convertRows(p, p.depth + 1, pad) : p.left, weight,
                                     term);
}

}  // namespace
