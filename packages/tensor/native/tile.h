// The one micro-kernel. Every product, in linear layers and in attention, is made of these tiles:
//
//   sink(i, v, sum over k of left(i, k) * right(k, v))
//
// where left gives the address of a number to broadcast, and right the address of a vector. The sum
// runs in the order of k whatever the tile's size, so a row's result ignores its neighbours.
#pragma once

#include "simd.h"

namespace {

enum class Format {
  kFloats,   // left: floats; right: floats
  kWidened,  // left: floats, two for each k; right: bf16 pairs, widened without loss
  kDot,      // left: bf16 pairs; right: bf16 pairs, for the processor's own dot product
};

template <Format F, int Rows, int Vectors, class Left, class Right, class Sink>
__attribute__((noinline)) void fixedTile(Index depth, const Left left, const Right right, const Sink sink) {
  Vec sums[Rows][Vectors];
  UNROLL for (int i = 0; i < Rows; i++) UNROLL for (int v = 0; v < Vectors; v++) sums[i][v] = Vec{};

  for (Index k = 0; k < depth; k++) {
    constexpr int kHalves = F == Format::kWidened ? 2 : 1;
    UNROLL for (int half = 0; half < kHalves; half++) {
      Bits columns[Vectors];
      UNROLL for (int v = 0; v < Vectors; v++) {
        columns[v] = load<Bits>(right(k, v));
        if constexpr (F == Format::kWidened) columns[v] = half ? columns[v] & 0xffff0000 : columns[v] << 16;
      }
      UNROLL for (int i = 0; i < Rows; i++) {
        const Vec scalar = splat(*left(i, k * kHalves + half));
        UNROLL for (int v = 0; v < Vectors; v++) {
#if defined(__AVX512BF16__)
          if constexpr (F == Format::kDot) {
            sums[i][v] = _mm512_dpbf16_ps(sums[i][v], (__m512bh)scalar, (__m512bh)columns[v]);
            continue;
          }
#endif
          sums[i][v] = multiplyAdd(scalar, (Vec)columns[v], sums[i][v]);
#if defined(__AVX2__) && !defined(__AVX512F__)
          // With 16 registers GCC would interleave the halves and spill four sums, which costs a quarter.
          asm("" : "+x"(sums[i][v]));
#endif
        }
      }
    }
  }
  UNROLL for (int i = 0; i < Rows; i++) UNROLL for (int v = 0; v < Vectors; v++) sink(i, v, sums[i][v]);
}

// Picks the tile that was compiled for min(rows, kTileRows) by min(vectors, kTileVectors).
template <Format F = Format::kFloats, int Rows = kTileRows, int Vectors = kTileVectors, class... Operands>
INLINE void tile(Index rows, Index vectors, Index depth, const Operands&... operands) {
  if constexpr (Vectors > 1 && Rows == kTileRows) {
    if (vectors < Vectors) return tile<F, Rows, Vectors - 1>(rows, vectors, depth, operands...);
  }
  if constexpr (Rows > 1) {
    if (rows < Rows) return tile<F, Rows - 1, Vectors>(rows, vectors, depth, operands...);
  }
  fixedTile<F, Rows, Vectors>(depth, operands...);
}

}  // namespace
