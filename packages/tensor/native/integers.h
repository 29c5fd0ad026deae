// Bytes in vectors: the integer dot product of each instruction set, and the table of 4-bit levels.
#pragma once

#include "tile.h"

namespace {

typedef std::int8_t Bytes __attribute__((vector_size(kLanes * 4)));

// As in src/quantize.ts. Neither these nor any other byte that is multiplied is -128.
constexpr std::int8_t kLevels[16] = {-127, -99, -78, -61, -46, -33, -21, -9, 2, 14, 26, 38, 52, 68, 87, 111};

// VNNI multiplies unsigned bytes by signed ones. So it raises the weights, and starts each sum that much
// lower.
#if defined(__AVX512VNNI__)
constexpr int kWeightOffset = 128;
#else
constexpr int kWeightOffset = 0;
#endif

// Without a dot product, the steps towards one need registers.
#if defined(__AVX512VNNI__) || defined(__ARM_FEATURE_DOTPROD) || !(defined(__AVX2__) || defined(__aarch64__))
template <class S>
using IntegerShape = S;
#else
template <class S>
using IntegerShape = Shape<S::kRows - 2, S::kVectors>;
#endif

// The level of each byte's lower or upper four bits, plus `Offset`.
template <int Offset>
INLINE Bytes levelsOf(Bits nibbles, bool upper) {
  typedef std::int8_t Table __attribute__((vector_size(16)));
  const Table table = load<Table>(kLevels) ^ static_cast<std::int8_t>(Offset);
  const Bytes at = (Bytes)((upper ? nibbles >> 4 : nibbles) & 0x0f0f0f0f);
#if defined(__AVX512F__)
  return (Bytes)_mm512_shuffle_epi8(_mm512_maskz_broadcast_i32x4(0xffff, (__m128i)table), (__m512i)at);
#elif defined(__AVX2__)
  return (Bytes)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256((__m128i)table), (__m256i)at);
#elif defined(__aarch64__)
  return (Bytes)vqtbl1q_s8((int8x16_t)table, (uint8x16_t)at);
#else
  Bytes levels;
  for (int i = 0; i < kLanes * 4; i++) levels[i] = table[at[i]];
  return levels;
#endif
}

// Byte `place` of each word, with its sign.
INLINE Ints byteOf(Bytes bytes, int place) { return (Ints)((Bits)bytes << (24 - 8 * place)) >> 24; }

// Adds to each lane the products of its four weights and four inputs. The result is exact on every processor.
INLINE Ints addDot(Ints sums, Bytes weights, Bytes inputs) {
#if defined(__AVX512VNNI__)
  // Given the intrinsic, GCC copies every sum at every step.
  asm("vpdpbusd %2, %1, %0" : "+v"(sums) : "v"(weights), "v"(inputs));
  return sums;
#elif defined(__AVX512F__)
  // A pair of products is summed in 16 bits. With the weight's sign moved to the input, 2 * 127 * 127 fits.
  const __m512i pairs = _mm512_maddubs_epi16(_mm512_maskz_abs_epi8(-1, (__m512i)weights),
                                             (__m512i)(weights < 0 ? -inputs : inputs));
  return sums + (Ints)_mm512_madd_epi16(pairs, _mm512_set1_epi16(1));
#elif defined(__AVX2__)
  const __m256i pairs = _mm256_maddubs_epi16(_mm256_abs_epi8((__m256i)weights),
                                             _mm256_sign_epi8((__m256i)inputs, (__m256i)weights));
  sums += (Ints)_mm256_madd_epi16(pairs, _mm256_set1_epi16(1));
  asm("" : "+x"(sums));
  return sums;
#elif defined(__ARM_FEATURE_DOTPROD)
  return (Ints)vdotq_s32((int32x4_t)sums, (int8x16_t)weights, (int8x16_t)inputs);
#elif defined(__aarch64__)
  const int8x16_t w = (int8x16_t)weights, x = (int8x16_t)inputs;
  const int16x8_t pairs = vpaddq_s16(vmull_s8(vget_low_s8(w), vget_low_s8(x)), vmull_high_s8(w, x));
  return (Ints)vpadalq_s16((int32x4_t)sums, pairs);
#else
  UNROLL for (int place = 0; place < 4; place++) sums += byteOf(weights, place) * byteOf(inputs, place);
  return sums;
#endif
}

}  // namespace
