// One vector type for every instruction set, and the arithmetic that the kernels need of it.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "kernels.h"

#if defined(__AVX2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#define INLINE inline __attribute__((always_inline))
#define KEEP_ROLLED _Pragma("GCC unroll 1")
#define UNROLL _Pragma("GCC unroll 16")

// With AVX2's sixteen registers, GCC moves every sum of an unrolled tile through memory, at half the speed.
#if defined(__AVX2__) && !defined(__AVX512F__)
#define UNROLL_STEPS KEEP_ROLLED
#else
#define UNROLL_STEPS _Pragma("GCC unroll 2")
#endif

// Each instruction set's copy of these functions must stay its own, hence the unnamed namespaces.
namespace {

#if defined(__AVX512F__)
constexpr Index kLanes = 16;
#elif defined(__AVX2__)
constexpr Index kLanes = 8;
#else
constexpr Index kLanes = 4;
#endif

typedef float Vec __attribute__((vector_size(kLanes * 4)));
typedef Word Bits __attribute__((vector_size(kLanes * 4)));
typedef std::int32_t Ints __attribute__((vector_size(kLanes * 4)));

// Subtracting zero changes no float, so the compiler leaves only the broadcast.
INLINE Vec splat(float x) { return x - Vec{}; }

// Reads `count` lanes and zeroes the rest.
template <class V = Vec>
INLINE V load(const void* from, Index count = kLanes) {
  V v;
  if (count >= kLanes) {
    std::memcpy(&v, from, sizeof v);
    return v;
  }
  Word lanes[kLanes] = {};
  std::memcpy(lanes, from, count * 4);
  std::memcpy(&v, lanes, sizeof v);
  return v;
}

INLINE void store(void* to, Vec v, Index count = kLanes) {
  if (count >= kLanes) {
    std::memcpy(to, &v, sizeof v);
    return;
  }
  Word lanes[kLanes];
  std::memcpy(lanes, &v, sizeof v);
  std::memcpy(to, lanes, count * 4);
}

// Calls body(offset, lanes) along `size` floats; only the last call can have fewer than kLanes.
template <class Body>
INLINE void forVectors(Index size, Body body) {
  Index i = 0;
  for (; i + kLanes <= size; i += kLanes) body(i, kLanes);
  if (i < size) body(i, size - i);
}

// Spelt out, because a compiler left to choose fuses some loops and not others.
INLINE Vec multiplyAdd(Vec a, Vec b, Vec c) {
#if defined(__AVX512F__)
  return _mm512_fmadd_ps(a, b, c);
#elif defined(__AVX2__)
  return _mm256_fmadd_ps(a, b, c);
#elif defined(__aarch64__)
  return vfmaq_f32(c, a, b);
#else
  return a * b + c;
#endif
}

template <class V>
INLINE V maximum(V a, V b) {
  return a > b ? a : b;
}

template <int (*pick)(int), int... Lane>
INLINE Vec shuffleLanes(Vec a, Vec b, std::integer_sequence<int, Lane...>) {
#if defined(__clang__)
  return __builtin_shufflevector(a, b, pick(Lane)...);
#else
  return __builtin_shuffle(a, b, Ints{pick(Lane)...});
#endif
}

// Lane i of the result is lane pick(i) of a and b laid end to end.
template <int (*pick)(int)>
INLINE Vec shuffle(Vec a, Vec b) {
  return shuffleLanes<pick>(a, b, std::make_integer_sequence<int, kLanes>());
}

template <int Distance>
constexpr int partner(int lane) {
  return lane ^ Distance;
}

template <int Distance, bool Upper>
constexpr int interleaved(int lane) {
  return (lane & Distance ? kLanes + lane - Distance : lane) + (Upper ? Distance : 0);
}

// Combines all lanes, half against half.
template <int Distance = kLanes / 2, class V, class Combine>
INLINE auto reduceLanes(V v, Combine combine) {
  v = combine(v, (V)shuffle<partner<Distance>>((Vec)v, (Vec)v));
  if constexpr (Distance > 1) return reduceLanes<Distance / 2>(v, combine);
  return v[0];
}

template <class V>
INLINE auto sumOfLanes(V v) {
  return reduceLanes(v, [](V a, V b) { return a + b; });
}

template <class V>
INLINE auto highestLane(V v) {
  return reduceLanes(v, [](V a, V b) { return maximum(a, b); });
}

// Transposes a square of kLanes vectors, by swapping the corners of ever smaller squares.
template <int Distance = kLanes / 2>
INLINE void transpose(Vec* rows) {
  UNROLL for (int i = 0; i < kLanes; i++) {
    if (i & Distance) continue;
    const Vec a = rows[i], b = rows[i + Distance];
    rows[i] = shuffle<interleaved<Distance, false>>(a, b);
    rows[i + Distance] = shuffle<interleaved<Distance, true>>(a, b);
  }
  if constexpr (Distance > 1) transpose<Distance / 2>(rows);
}

// Rounds numbers below 2^22 to the nearest integer, and ties to the even one.
INLINE Ints nearestInteger(Vec x) { return (Ints)(x + 0x1.8p23f) - 0x4b400000; }

INLINE Vec toFloats(Ints x) { return __builtin_convertvector(x, Vec); }

constexpr Index kLineFloats = 16;

// An odd number of cache lines spreads a buffer's rows over the cache.
constexpr Index spreadStride(Index width) { return roundUp(width, kLineFloats) | kLineFloats; }

// Asks for a line in the second-level cache. Any address will do. A function that does nothing else must be
// INLINE too, or GCC drops its calls.
INLINE void prefetch(const void* address) { __builtin_prefetch(address, 0, 2); }

INLINE Vec squareRoot(Vec v) {
  for (int i = 0; i < kLanes; i++) v[i] = __builtin_sqrtf(v[i]);
  return v;
}

// e^x = 2^n * e^r with |r| <= ln(2)/2, and e^r by its series. Below e^-60 the result is exactly 0,
// which masked attention relies on, and which keeps slow subnormal numbers out of later products.
INLINE Vec exponential(Vec x) {
  const Vec bounded = x > 88.0f ? splat(88.0f) : x;
  const Vec roundingShift = splat(0x1.8p23f);
  const Vec shifted = multiplyAdd(bounded, splat(1.44269504f), roundingShift);
  const Vec n = shifted - roundingShift;
  const Vec r = multiplyAdd(n, splat(2.12194440e-4f), multiplyAdd(n, splat(-0.693359375f), bounded));
  Vec series = splat(1.0f / 720);
  UNROLL for (float term : {1.0f / 120, 1.0f / 24, 1.0f / 6, 0.5f, 1.0f, 1.0f}) {
    series = multiplyAdd(series, r, splat(term));
  }
  const Vec power = (Vec)(((Bits)shifted + 127) << 23);
  return x < -60.0f ? Vec{} : series * power;
}

}  // namespace
