// What the addon may ask of a processor. kernels.cc is compiled once for each instruction set, and
// each copy fills one Kernels table. Kernels trust their arguments: addon.cc has checked them.
//
// Every kernel keeps one promise: a row's result does not depend on the thread count, nor on the
// other rows in the call. Sampling and training therefore see the same bits.
#pragma once

#include <cstddef>
#include <cstdint>

using Index = std::ptrdiff_t;
using Word = std::uint32_t;

constexpr Index ceilDiv(Index n, Index step) { return (n + step - 1) / step; }
constexpr Index roundUp(Index n, Index step) { return ceilDiv(n, step) * step; }

// A frozen [outputs, inputs] weight, cut into panels of 16 outputs: words[panel][depth][16].
// A word is one float, or the bf16 weights of two neighbouring inputs. Padding is zero.
constexpr Index kPanel = 16;
struct Packed {
  Word* words;
  Index outputs, inputs;
  bool bf16;

  Index depth() const { return bf16 ? ceilDiv(inputs, 2) : inputs; }
  Index size() const { return roundUp(outputs, kPanel) * depth(); }
  Word* row(Index output) const { return words + output / kPanel * kPanel * depth() + output % kPanel; }
};

struct Strided {
  const float* data;
  Index rowStride, columnStride;
};

// out = start + scale * left * right. A start with row stride 0 is a bias; it may be null, or `out`.
struct Product {
  float* out;
  Index rows, columns, depth;
  const float* start;
  Index startStride;
  float scale;
  Strided left;
};

// Query i sits at slots[i], and sees that slot and its ancestors. Parents precede their children.
struct Attention {
  const float *query, *key, *value;
  const std::int32_t *slots, *parents;
  Index queries, keys, heads, keyHeads, headSize;
};

struct Norm {
  const float *x, *weight;
  Index rows, width;
  float epsilon;
  bool centered;
};

// Rows of logits, read at a temperature. `summary` holds each row's log-sum-exp and entropy.
struct Softmax {
  float *logits, *summary;
  Index rows, width;
  float inverseTemperature;
};

// A rate is 1 - beta, taken before rounding: 0.999 as a float is off by a hundred-thousandth of its rate.
struct AdamStep {
  float gradientScale, firstRate, secondRate, epsilon, keep, stepSize, secondCorrection;
};

struct Kernels {
  const char* name;
  bool hasBf16Dot;
  void (*denseProduct)(const Product&, Strided right);
  // Forward multiplies by the weight's transpose. `rounded` allows rounding `left` to bf16.
  void (*packedProduct)(const Product&, const Packed&, bool backward, bool rounded);
  void (*attend)(const Attention&, float* out);
  void (*attendBackward)(const Attention&, const float* dOut, float* dQuery, float* dKey, float* dValue);
  void (*normalize)(const Norm&, const float* bias, float* out);
  void (*normalizeBackward)(const Norm&, const float* dOut, float* dx, float* dWeightRows);
  void (*rotate)(const float* x, const float* angles, Index rows, Index heads, Index half, float sign,
                 float* out);
  void (*swiglu)(const float* gate, const float* up, Index size, float* out);
  void (*swigluBackward)(const float* gate, const float* up, const float* dOut, Index size, float* dGate,
                         float* dUp);
  void (*gelu)(const float* x, const float* dOut, Index size, float* out);
  void (*add)(const float* a, const float* b, Index size, float* out);
  void (*summarize)(const Softmax&);
  Index (*draw)(const Softmax&, Index row, double uniform);
  void (*softmaxBackward)(const Softmax&, const std::int32_t* tokens, const float* dScores);
  double (*sumOfSquares)(const float* x, Index size);
  void (*adam)(const AdamStep&, const float* gradient, const float* const in[3], Index size,
               float* const out[3]);
};

extern const Kernels portable, avx2, avx512, avx512bf16, neon;
