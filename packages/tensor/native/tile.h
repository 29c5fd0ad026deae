// The micro-kernel for floats. Every such product, in linear layers and in attention, is made of these tiles:
//
//   sink(i, v, start(i, v) + sum over k of left(i, k) * right(k, v))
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
  kUnit,     // the same, for its matrix unit
};

// A tile's accumulators, with its operands, fill the registers.
template <int Rows, int Vectors>
struct Shape {
  static constexpr Index kRows = Rows, kVectors = Vectors, kColumns = Vectors * kLanes;
};

// Tall tiles cover the 48 columns of a panel, and wide ones the 64 of a group, a span or a usual head.
#if defined(__AVX512F__)
using Tall = Shape<8, 3>;
using Wide = Shape<6, 4>;
#elif defined(__AVX2__)
using Tall = Shape<6, 2>;
using Wide = Tall;
#elif defined(__aarch64__)
using Tall = Shape<5, 4>;
using Wide = Tall;
#else
using Tall = Shape<2, 4>;
using Wide = Tall;
#endif

struct FromZero {
  INLINE Vec operator()(int, int) const { return Vec{}; }
};

template <Format F, int Rows, int Vectors, class Left, class Right, class Start, class Sink>
__attribute__((noinline)) void fixedTile(Index depth, const Left left, const Right right, const Start start,
                                         const Sink sink) {
  Vec sums[Rows][Vectors];
  UNROLL for (int i = 0; i < Rows; i++) UNROLL for (int v = 0; v < Vectors; v++) sums[i][v] = start(i, v);

  if (depth < 1) __builtin_unreachable();
  UNROLL_STEPS for (Index k = 0; k < depth; k++) {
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

// Calls body(n), where n is min(count, Most) as a constant. It picks among tiles that were compiled.
template <int Most, class Body>
INLINE void withConstant(Index count, const Body& body) {
  if constexpr (Most > 1) {
    if (count < Most) return withConstant<Most - 1>(count, body);
  }
  body(std::integral_constant<int, Most>());
}

// A tile of floats, of up to S's rows and vectors. The depth is at least 1.
template <class S, class... Operands>
INLINE void tile(Index rows, Index vectors, Index depth, const Operands&... operands) {
  withConstant<S::kVectors>(vectors, [&](auto v) {
    withConstant<S::kRows>(rows, [&](auto r) {
      fixedTile<Format::kFloats, decltype(r)::value, decltype(v)::value>(depth, operands...);
    });
  });
}

}  // namespace
