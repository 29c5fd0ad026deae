// Floats to integers and back. src/quantize.ts defines the formats, and these give its words to the bit.
#pragma once

#include "integers.h"
#include "rows.h"

namespace {

// How many inputs share a scale.
constexpr Index blockSize(Storage storage) { return storage == Storage::kInt8 ? 64 : 32; }

constexpr float kLeastScale = 1e-30f;

// The Hadamard transform of `Count` vectors, lane by lane.
template <int Count>
INLINE void mixVectors(Vec* x) {
  UNROLL for (int distance = 1; distance < Count; distance *= 2) {
    UNROLL for (int pair = 0; pair < Count / 2; pair++) {
      const int i = pair / distance * 2 * distance + pair % distance;
      const Vec a = x[i], b = x[i + distance];
      x[i] = a + b;
      x[i + distance] = a - b;
    }
  }
}

// The same of a group's 64 vectors, in two passes that each fit in the registers.
INLINE void mixGroup(Vec* x) {
  for (int first = 0; first < kGroup; first += 8) mixVectors<8>(x + first);
  for (int first = 0; first < 8; first++) {
    Vec every8th[8];
    UNROLL for (int i = 0; i < 8; i++) every8th[i] = x[first + 8 * i];
    mixVectors<8>(every8th);
    UNROLL for (int i = 0; i < 8; i++) x[first + 8 * i] = every8th[i];
  }
}

// The same of one vector's lanes.
template <int Distance = 1>
INLINE Vec mixLanes(Vec x) {
  Vec signs;
  UNROLL for (int lane = 0; lane < kLanes; lane++) signs[lane] = lane & Distance ? -1 : 1;
  x = multiplyAdd(x, signs, shuffle<partner<Distance>>(x, x));
  if constexpr (2 * Distance < kLanes) return mixLanes<2 * Distance>(x);
  return x;
}

// A block of a product's input: its bytes, what they are multiplied by, and what their integer sums start
// from.
template <Storage S>
struct InputBlock {
  Word words[blockSize(S) / 4];
  float scale;
  std::int32_t start;
};

// Rounds one row of a product's input to bytes, padded to whole groups.
template <Storage S>
void quantizeInputs(const float* x, Index inputs, InputBlock<S>* to) {
  constexpr int kVectors = blockSize(S) / kLanes;
  for (Index first = 0; first < roundUp(inputs, kGroup); first += blockSize(S), to++) {
    Vec block[kVectors];
    UNROLL for (int v = 0; v < kVectors; v++) {
      const Index at = first + v * kLanes;
      block[v] = at < inputs ? load(x + at, inputs - at) : Vec{};
      if constexpr (S == Storage::kInt8) block[v] = mixLanes(block[v]);
    }
    if constexpr (S == Storage::kInt8) mixVectors<kVectors>(block);
    // As integers, NaN is the largest magnitude. So it reaches the scale, and the result.
    Ints peaks = (Ints)splat(kLeastScale), sums{};
    UNROLL for (int v = 0; v < kVectors; v++) peaks = maximum(peaks, (Ints)block[v] & 0x7fffffff);
    const float peak = ((Vec)(Ints{} + highestLane(peaks)))[0], inverse = 127 / peak;
    UNROLL for (int v = 0; v < kVectors; v++) {
      typedef std::int8_t Narrow __attribute__((vector_size(kLanes)));
      const Ints rounded = nearestInteger(block[v] * inverse);
      const Narrow narrow = __builtin_convertvector(rounded, Narrow);
      std::memcpy(to->words + v * kLanes / 4, &narrow, kLanes);
      sums += rounded;
    }
    to->scale = peak / 127;
    to->start = -kWeightOffset * static_cast<std::int16_t>(sumOfLanes(sums));
  }
}

// The code that is nearest to each weight, and what that code stands for. Each lane has a row of its own.
template <Storage S>
INLINE std::pair<Ints, Vec> nearestCode(Vec weights, Vec scale) {
  const Vec x = maximum(scale, -scale) < kLeastScale ? Vec{} : weights * (1.0f / scale);
  if constexpr (S == Storage::kInt8) {
    const Ints code = nearestInteger(x);
    return {code + 128, toFloats(code) * scale};
  }
  Ints code{};
  Vec level = splat(kLevels[0]);
  UNROLL for (int i = 1; i < 16; i++) {
    const auto isAbove = x > (kLevels[i - 1] + kLevels[i]) / 2.0f;
    code = isAbove ? Ints{} + i : code;
    level = isAbove ? splat(kLevels[i]) : level;
  }
  return {code, level * scale};
}

// Of six scales near the one that fits the block's peak, the one that loses least.
template <Storage S>
INLINE Vec bestScale(const Vec* block) {
  Vec peak{}, best{}, leastError{};
  for (int k = 0; k < blockSize(S); k++)
    peak = maximum(block[k], -block[k]) > maximum(peak, -peak) ? block[k] : peak;
  for (int i = 0; i < 6; i++) {
    const Vec scale =
        S == Storage::kInt8 ? peak / (122.0f + i) : (Vec)((Bits)(peak / (-117.0f - 4 * i)) & 0xffff0000);
    Vec error{};
    for (int k = 0; k < blockSize(S); k++) {
      const Vec lost = block[k] - nearestCode<S>(block[k], scale).second;
      error += lost * lost;
    }
    const auto isBetter = i == 0 ? Ints{} - 1 : error < leastError;
    best = isBetter ? scale : best;
    leastError = isBetter ? error : leastError;
  }
  return leastError == leastError ? best : splat(NAN);
}

template <Storage S>
INLINE void quantizeGroup(Vec* weights, Bits* words) {
  if constexpr (S == Storage::kInt8) {
    mixGroup(weights);
    for (int k = 0; k < kGroup; k++) weights[k] *= 1.0f / kGroup;
  }
  std::fill_n(words, groupWords(S), Bits{});
  for (int block = 0; block < kGroup / blockSize(S); block++, weights += blockSize(S)) {
    const Vec scale = bestScale<S>(weights);
    words[0] |= S == Storage::kInt4 && block == 0 ? (Bits)scale >> 16 : (Bits)scale;
    for (int k = 0; k < blockSize(S); k++)
      words[1 + k / 4] |= ((Bits)nearestCode<S>(weights[k], scale).first & 0xff) << (k % 4 * 8 + block * 4);
  }
}

void quantizeRows(Storage storage, const std::uint8_t* rows, bool bf16, Index count, Index inputs,
                  Word* out) {
  const Index depth = rowWords(storage, inputs), perGroup = groupWords(storage);
  parallelFor(ceilDiv(count, kLanes), [&](Index task) {
    const Index top = task * kLanes, lanes = std::min(kLanes, count - top);
    for (Index first = 0; first < inputs; first += kGroup) {
      Word values[kGroup][kLanes] = {};
      for (Index lane = 0; lane < lanes; lane++) {
        for (Index k = 0, at = (top + lane) * inputs + first; k < std::min(kGroup, inputs - first);
             k++, at++) {
          if (bf16)
            values[k][lane] = (rows[2 * at] | Word{rows[2 * at + 1]} << 8) << 16;
          else
            std::memcpy(&values[k][lane], rows + 4 * at, 4);
        }
      }
      Vec weights[kGroup];
      Bits words[groupWords(Storage::kInt8)];
      std::memcpy(weights, values, sizeof weights);
      if (storage == Storage::kInt8)
        quantizeGroup<Storage::kInt8>(weights, words);
      else
        quantizeGroup<Storage::kInt4>(weights, words);
      for (Index lane = 0; lane < lanes; lane++) {
        for (Index k = 0; k < perGroup; k++)
          out[(top + lane) * depth + first / kGroup * perGroup + k] = words[k][lane];
      }
    }
  });
}

// The scale of a group's block, from the group's first words.
template <Storage S>
INLINE Vec scaleOf(Bits word, int block) {
  return (Vec)(S == Storage::kInt8 ? word : block ? word & 0xffff0000 : word << 16);
}

// The integers that words of a group's block stand for, plus `Offset`.
template <Storage S, int Offset>
INLINE Bytes integersOf(Bits words, int block) {
  return S == Storage::kInt4 ? levelsOf<Offset>(words, block) : (Bytes)(words ^ (128 - Offset) * 0x01010101u);
}

// The weights of one group of inputs as floats, for kLanes outputs from `output` on. Those past the edges are
// 0.
void widenGroup(const Packed& weight, Index output, Index group, Vec* out) {
  const Index first = group * groupWords(weight.storage);
  if (output >= weight.outputs) return void(std::fill_n(out, kGroup, Vec{}));
  const auto word = [from = weight.row(output) + first * kPanel, end = weight.depth() - first](Index k) {
    return k < end ? load<Bits>(from + k * kPanel) : Bits{};
  };
  switch (weight.storage) {
    case Storage::kF32:
      for (int k = 0; k < kGroup; k++) out[k] = (Vec)word(k);
      return;
    case Storage::kBf16:
      for (int k = 0; k < kGroup; k += 2) {
        out[k] = (Vec)(word(k / 2) << 16);
        out[k + 1] = (Vec)(word(k / 2) & 0xffff0000);
      }
      return;
    case Storage::kInt8:
      for (int k = 0; k < kGroup; k += 4) {
        UNROLL for (int i = 0; i < 4; i++) out[k + i] =
            toFloats(byteOf(integersOf<Storage::kInt8, 0>(word(1 + k / 4), 0), i)) * (Vec)word(0);
      }
      return mixGroup(out);
    case Storage::kInt4:
      for (int k = 0; k < kGroup; k += 4) {
        const Bytes levels = levelsOf<0>(word(1 + k / 4 % 8), k / 32);
        UNROLL for (int i = 0; i < 4; i++) out[k + i] =
            toFloats(byteOf(levels, i)) * scaleOf<Storage::kInt4>(word(0), k / 32);
      }
  }
}

void unpackRow(const Packed& weight, Index row, float* out) {
  Vec group[kGroup];
  for (Index k = 0; k < weight.inputs; k++) {
    if (k % kGroup == 0) widenGroup(weight, row / kLanes * kLanes, k / kGroup, group);
    out[k] = group[k % kGroup][row % kLanes];
  }
}

}  // namespace
