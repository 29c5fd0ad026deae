// The backward product with a frozen weight. Each block is widened and transposed as it is read, so the one
// copy of the weight serves both directions.
#pragma once

#include "packed-product.h"

namespace {

// Asks for a group's words of `count` outputs, two panels past `output`.
INLINE void prefetchGroup(const Packed& weight, Index output, Index count, Index group) {
  const Index perGroup = groupWords(weight.storage);
  for (Index later = output + 2 * kPanel; later < output + 2 * kPanel + count; later += kLineFloats) {
    for (Index k = 0; k < perGroup; k++) prefetch(weight.row(later) + (group * perGroup + k) * kPanel);
  }
}

// Writes kLanes rows of a backward block: a group of inputs across, and outputs from `output` on downwards.
template <Format F>
INLINE void transposeWeights(const Packed& weight, Index output, Index group, Word* to) {
  Vec columns[kGroup];
  widenGroup(weight, output, group, columns);
#if defined(__AVX512BF16__)
  if constexpr (F != Format::kFloats) {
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
  constexpr Index kPerWord = F == Format::kFloats ? 1 : 2;
  const Index words = ceilDiv(p.depth, kPerWord);
  forStrips(p, kGroup, [&](Strip& strip) {
    const Index group = strip.column / kGroup;
    Word* block = scratch<Word>(kPerTask, kPackedDepth * kGroup);
    forBlocks(ceilDiv(words, kLanes), kPackedDepth / kLanes, [&](Index first, Index squares) {
      for (Index i = 0; i < squares; i++) {
        const Index output = (first + i) * kLanes * kPerWord;
        prefetchGroup(weight, output, kLanes * kPerWord, group);
        transposeWeights<F>(weight, output, group, block + i * kLanes * kGroup);
      }
      const Index k = first * kLanes;
      const Index depth = F == Format::kUnit ? squares * kLanes : std::min(squares * kLanes, words - k);
      addWords<F, ShapeFor<F, Wide, kGroup>, kGroup>(strip, depth, left.from(strip.row, k), block, {});
    });
    addLowRank<Wide>(strip, term);
  });
}

// Writes one group of a backward block as int8: a group of inputs across, and 64 outputs from `output` on
// downwards. The stored scales run along the other axis, so the weights are rounded again.
INLINE void transposeToIntegers(const Packed& weight, Index output, Index group, Word* to) {
  constexpr Index kVectors = kGroup / kLanes;
  Word floats[kGroup * kGroup] __attribute__((aligned(64)));
  for (Index first = 0; first < kGroup; first += kLanes) {
    if (first % kLineFloats == 0) prefetchGroup(weight, output + first, kLineFloats, group);
    transposeWeights<Format::kFloats>(weight, output + first, group, floats + first * kGroup);
  }
  for (Index v = 0; v < kVectors; v++) {
    Vec column[kGroup];
    for (int k = 0; k < kGroup; k++) column[k] = load(floats + k * kGroup + v * kLanes);
    mixGroup(column);
    Ints peaks = (Ints)splat(kLeastScale);
    for (int k = 0; k < kGroup; k++) peaks = maximum(peaks, (Ints)column[k] & 0x7fffffff);
    const Vec inverse = 127.0f / (Vec)peaks;
    store(to + v * kLanes, (Vec)peaks / (127.0f * kGroup));
    for (int k = 0; k < kGroup; k += 4) {
      Bits word{};
      UNROLL for (int i = 0; i < 4; i++) word += (Bits)(nearestInteger(column[k + i] * inverse) + 128)
                                                 << 8 * i;
      store(to + (1 + k / 4) * kGroup + v * kLanes, (Vec)word);
    }
  }
}

void multiplyBackwardByIntegers(const Product& p, const Packed& weight, const LowRankTerm& term) {
  constexpr Index kWords = groupWords(Storage::kInt8) * kGroup;
  const Strided left = quantizedRows<Storage::kInt8>(p);
  forStrips(p, kGroup, [&](Strip& strip) {
    Word* block = scratch<Word>(kPerTask, kBlockGroups * kWords);
    forBlocks(ceilDiv(p.depth, kGroup), kBlockGroups, [&](Index first, Index count) {
      for (Index i = 0; i < count; i++)
        transposeToIntegers(weight, (first + i) * kGroup, strip.column / kGroup, block + i * kWords);
      addIntegers<Storage::kInt8, IntegerShape<Wide>, kGroup>(strip, first, count, left, block, {});
    });
    addLowRank<Wide>(strip, term);
  });
}

void packedProductBackward(const Product& p, const Packed& weight, const LowRankTerm& term, bool rounded) {
  // The matrix unit multiplies bf16 sooner than the weights could be rounded to integers again.
  if (rounded && weight.storage >= Storage::kInt8 && !kHasMatrixUnit)
    return multiplyBackwardByIntegers(p, weight, term);
#if defined(__AVX512BF16__)
  if (rounded && weight.storage != Storage::kF32)
    return multiplyBackward<kHasMatrixUnit ? Format::kUnit : Format::kDot>(p, roundRows(p), weight, term);
#endif
  multiplyBackward<Format::kFloats>(p, p.left, weight, term);
}

}  // namespace
