// Products with a frozen weight. Forward, tiles read the packed words as they lie. Backward, each block is
// widened and transposed first, so the one copy of the weight serves both.
#pragma once

#include "low-rank.h"
#include "quantize.h"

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
  float* converted = scratch<float>(kShared, p.rows * stride);
  forRows(p.rows, p.depth, [&](Index row) { convert(p.left.from(row, 0).data, converted + row * stride); });
  return {converted, stride, 1};
}

// Adds left * block to a strip, where a row of the block has `Stride` words.
template <Format F, class S, Index Stride>
void addWords(Strip& strip, Index depth, Strided left, const Word* block, Lookahead ahead) {
  forTiles<S>(strip, S::kColumns, [&](Index row, Index column, Output output) {
    const auto numbers = [from = left.from(row, 0)](int i, Index k) {
      return from.data + i * from.rowStride + k;
    };
    ahead.withTile<S>(strip.rows - row, depth, [&](auto rows, auto fetch) {
      const auto words = [from = block + column, fetch](Index k, int v) {
        if constexpr (Stride == kPanel) fetch(k, v);
        return from + k * Stride + v * kLanes;
      };
      fixedTile<F, decltype(rows)::value, S::kVectors>(depth, numbers, words, FromZero(), output);
    });
  });
}

template <Format F>
void multiplyByFloats(const Product& p, Strided left, const Packed& weight, const LowRankTerm& term) {
  forStrips(p, kPanel, [&](Strip& strip) {
    forBlocks(weight.depth(), kPackedDepth, [&](Index k, Index depth) {
      const Word* block = weight.row(strip.column) + k * kPanel;
      addWords<F, Tall, kPanel>(strip, depth, left.from(strip.row, F == Format::kWidened ? 2 * k : k), block,
                                Lookahead(Tall(), block, depth, strip.rows));
    });
    addLowRank<Tall>(strip, term);
  });
}

// Each block's integer sums are exact. They are scaled, and added up as floats in the order of the blocks.
template <Storage S, int Rows, class Fetch>
__attribute__((noinline)) void integerTile(Index groups, const InputBlock<S>* inputs, Index rowBytes,
                                           const Word* weights, const Fetch fetch, const Output output) {
  constexpr int kVectors = IntegerShape::kVectors, kBlocks = kGroup / blockSize(S), kSteps = blockSize(S) / 4;
  Vec totals[Rows][kVectors];
  UNROLL for (int i = 0; i < Rows; i++) UNROLL for (int v = 0; v < kVectors; v++) totals[i][v] = Vec{};
  for (Index group = 0; group < groups; group++) {
    const Word* from = weights + group * groupWords(S) * kPanel;
    UNROLL for (int v = 0; v < kVectors; v++) fetch(group * groupWords(S), v);
    UNROLL for (int half = 0; half < kBlocks; half++, inputs++) {
      const auto input = [=](int i) {
        return reinterpret_cast<const InputBlock<S>*>(reinterpret_cast<const char*>(inputs) + i * rowBytes);
      };
      Ints sums[Rows][kVectors];
      UNROLL for (int i = 0; i < Rows; i++) {
        UNROLL for (int v = 0; v < kVectors; v++) sums[i][v] = Ints{} + input(i)->start;
        prefetch(input(i + Rows));
      }
      KEEP_ROLLED for (int k = 0; k < kSteps; k++) {
        Bytes columns[kVectors];
        UNROLL for (int v = 0; v < kVectors; v++) {
          if (half == 0) fetch(group * groupWords(S) + 1 + k, v);
          columns[v] = integersOf<S, kWeightOffset>(load<Bits>(from + (1 + k) * kPanel + v * kLanes), half);
        }
        UNROLL for (int i = 0; i < Rows; i++) {
          const Bytes four = (Bytes)(Bits{} + input(i)->words[k]);
          UNROLL for (int v = 0; v < kVectors; v++) sums[i][v] = addDot(sums[i][v], columns[v], four);
        }
      }
      Vec scales[kVectors];
      UNROLL for (int v = 0; v < kVectors; v++) scales[v] = scaleOf<S>(load<Bits>(from + v * kLanes), half);
      UNROLL for (int i = 0; i < Rows; i++) {
        const float scale = input(i)->scale;
        UNROLL for (int v = 0; v < kVectors; v++) totals[i][v] =
            multiplyAdd(toFloats(sums[i][v]), scales[v] * scale, totals[i][v]);
      }
      // The totals stay in memory, since the sums need the registers.
      asm("" : "+m"(totals));
    }
  }
  UNROLL for (int i = 0; i < Rows; i++) UNROLL for (int v = 0; v < kVectors; v++) output(i, v, totals[i][v]);
}

template <Storage S>
void multiplyByIntegers(const Product& p, const Packed& weight, const LowRankTerm& term) {
  constexpr Index kBlocks = kGroup / blockSize(S);
  const Index groups = ceilDiv(p.depth, kGroup);
  const Strided left =
      convertRows(p, groups * kBlocks * sizeof(InputBlock<S>) / 4, [&](const float* from, float* to) {
        quantizeInputs(from, p.depth, reinterpret_cast<InputBlock<S>*>(to));
      });
  forStrips(p, kPanel, [&](Strip& strip) {
    forBlocks(groups, kPackedDepth * 4 / kGroup, [&](Index group, Index count) {
      const Word* block = weight.row(strip.column) + group * groupWords(S) * kPanel;
      Lookahead ahead(IntegerShape(), block, count * groupWords(S), strip.rows);
      forTiles<IntegerShape>(strip, IntegerShape::kColumns, [&](Index row, Index column, Output output) {
        const auto* inputs =
            reinterpret_cast<const InputBlock<S>*>(left.from(strip.row + row, 0).data) + group * kBlocks;
        ahead.withTile<IntegerShape>(strip.rows - row, count * groupWords(S), [&](auto rows, auto fetch) {
          integerTile<S, decltype(rows)::value>(count, inputs, 4 * left.rowStride, block + column, fetch,
                                                output);
        });
      });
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
  if (rounded) return multiplyByFloats<Format::kDot>(p, roundRows(p), weight, term);
#endif
  const auto pad = [&](const float* from, float* to) { *std::copy_n(from, p.depth, to) = 0; };
  multiplyByFloats<Format::kWidened>(p, p.depth % 2 ? convertRows(p, p.depth + 1, pad) : p.left, weight,
                                     term);
}

// Writes kLanes rows of a backward block: a group of inputs across, and outputs from `output` on downwards.
template <Format F>
INLINE void transposeWeights(const Packed& weight, Index output, Index group, Word* to) {
  Vec columns[kGroup];
  widenGroup(weight, output, group, columns);
#if defined(__AVX512BF16__)
  if constexpr (F == Format::kDot) {
    Vec further[kGroup];
    widenGroup(weight, output + kLanes, group, further);
    for (int k = 0; k < kGroup; k++) columns[k] = roundedPairs(columns[k], further[k]);
  }
#endif
  for (Index first = 0; first < kGroup; first += kLanes) {
    Vec square[kLanes];
    UNROLL for (int i = 0; i < kLanes; i++) square[i] = columns[first + i];
    transpose(square);
    UNROLL for (int i = 0; i < kLanes; i++) store(to + i * kGroup + first, square[i]);
  }
}

template <Format F>
void multiplyBackward(const Product& p, Strided left, const Packed& weight, const LowRankTerm& term) {
  constexpr Index kPerWord = F == Format::kDot ? 2 : 1;
  const Index words = ceilDiv(p.depth, kPerWord), perGroup = groupWords(weight.storage);
  forStrips(p, kGroup, [&](Strip& strip) {
    const Index group = strip.column / kGroup;
    Word* block = scratch<Word>(kPerTask, kPackedDepth * kGroup);
    forBlocks(ceilDiv(words, kLanes), kPackedDepth / kLanes, [&](Index first, Index squares) {
      for (Index i = 0; i < squares; i++) {
        const Index output = (first + i) * kLanes * kPerWord;
        for (Index later = output + 2 * kPanel; later < output + 2 * kPanel + kLanes * kPerWord;
             later += kLineFloats) {
          for (Index k = 0; k < perGroup; k++) prefetch(weight.row(later) + (group * perGroup + k) * kPanel);
        }
        transposeWeights<F>(weight, output, group, block + i * kLanes * kGroup);
      }
      const Index k = first * kLanes;
      addWords<F, Wide, kGroup>(strip, std::min(squares * kLanes, words - k), left.from(strip.row, k), block,
                                {});
    });
    addLowRank<Wide>(strip, term);
  });
}

void packedProductBackward(const Product& p, const Packed& weight, const LowRankTerm& term,
                           [[maybe_unused]] bool rounded) {
#if defined(__AVX512BF16__)
  if (rounded && weight.storage != Storage::kF32)
    return multiplyBackward<Format::kDot>(p, roundRows(p), weight, term);
#endif
  multiplyBackward<Format::kFloats>(p, p.left, weight, term);
}

}  // namespace
