// One vector type for every instruction set, and the arithmetic that the kernels need of it.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>

#include "kernels.h"

#if defined(__AVX2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#define INLINE inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 16")

// Each instruction set's copy of these functions must stay its own, hence the unnamed namespaces.
namespace {

// A tile of kTileRows by kTileVectors accumulators, with its operands, fills the registers.
#if defined(__AVX512F__)
constexpr Index kLanes = 16, kTileRows = 8, kTileVectors = 3;
#elif defined(__AVX2__)
constexpr Index kLanes = 8, kTileRows = 6, kTileVectors = 2;
#elif defined(__aarch64__)
constexpr Index kLanes = 4, kTileRows = 5, kTileVectors = 4;
#else
constexpr Index kLanes = 4, kTileRows = 2, kTileVectors = 4;
#endif
constexpr Index kTileColumns = kLanes * kTileVectors;

typedef float Vec __attribute__((vector_size(kLanes * 4)));
typedef Word Bits __attribute__((vector_size(kLanes * 4)));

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

INLINE Vec maximum(Vec a, Vec b) { return a > b ? a : b; }

INLINE float sumOfLanes(Vec v) {
  float sum = 0;
  UNROLL for (int i = 0; i < kLanes; i++) sum += v[i];
  return sum;
}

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
