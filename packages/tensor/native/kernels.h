// What the addon may ask of a processor. kernels.cc is compiled once for each instruction set, and
// each copy fills one Kernels table. Kernels trust their arguments: the calls have checked them.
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

// How a frozen weight's row is kept in 32-bit words. src/quantize.ts describes the integer formats.
enum class Storage { kF32, kBf16, kInt8, kInt4 };

// The inputs of a quantised row come in groups, each a word of scales and then its integers.
constexpr Index kGroup = 64;
constexpr Index groupWords(Storage storage) {
  return storage == Storage::kF32 ? 64 : storage == Storage::kBf16 ? 32 : storage == Storage::kInt8 ? 17 : 9;
}

constexpr Index rowWords(Storage storage, Index inputs) {
  if (storage == Storage::kF32) return inputs;
  return storage == Storage::kBf16 ? ceilDiv(inputs, 2) : ceilDiv(inputs, kGroup) * groupWords(storage);
}

// A frozen [outputs, inputs] weight, cut into panels of 48 outputs: words[panel][depth][48]. Padding is zero.
// The forward product reads it from first word to last, which is how memory is fastest.
constexpr Index kPanel = 48;
struct Packed {
  Word* words;
  Index outputs, inputs;
  Storage storage;

  Index depth() const { return rowWords(storage, inputs); }
  Index size() const { return roundUp(outputs, kPanel) * depth(); }
  Word* row(Index output) const { return words + output / kPanel * kPanel * depth() + output % kPanel; }
};

struct Strided {
  const float* data;
  Index rowStride, columnStride;

  Strided from(Index row, Index column) const {
    return {data + row * rowStride + column * columnStride, rowStride, columnStride};
  }
};

// out = start + scale * left * right. A start with row stride 0 is a bias; it may be null, or `out`.
struct Product {
  float* out;
  Index outStride, rows, columns, depth;
  const float* start;
  Index startStride;
  float scale;
  Strided left;
  // Whether a start of -1e9 rules a logit out, so that it may stand for the result.
  bool rulesOut = false;
};

// Several adapters side by side. The rank is shared equally among `count` bands, and band b reaches only
// the outputs from bounds[2b] up to bounds[2b + 1].
struct Bands {
  const std::int32_t* bounds;
  Index count;
};

// thin * wide, which a frozen product adds while its result is still in the cache. A rank of 0 adds nothing.
struct LowRankTerm {
  const float* thin;
  Strided wide;
  Index rank;
  Bands bands;
};

// scale * x * down * up
struct LowRank {
  const float *x, *down, *up;
  Index rows, inputs, outputs, rank;
  float scale;
  Bands bands;
};

// Keys that follow each other on a path of the tree, with no branch leaving between them. The first is at
// `position`, and is seen by the queries from `firstViewer` up to `endViewer`.
constexpr Index kSpan = 64;
struct Span {
  Index count, position, firstViewer, endViewer;
  std::int32_t slots[kSpan];
};

// A query, by its row, and how many keys it sees.
struct Viewer {
  std::int32_t row, length;
};

// The viewers are in depth-first order, and a span comes after the spans that lead to it.
struct Attention {
  const float *query, *key, *value;
  const Viewer* viewers;
  const Span* spans;
  Index spanCount, queries, keys, heads, keyHeads, headSize, window;
  float scale;
};

// Rows of `width` floats are copied. With angles, each head of 2 * half floats is turned on the way.
struct Rotation {
  const float *from, *angles;
  float* to;
  Index rows, width, half, fromStride, toStride;
  float sign;
};

struct Norm {
  const float *x, *weight;
  Index rows, width;
  float epsilon;
  bool centered;
};

// A row is `width` gates, then `width` values. A gate g lets g * sigmoid(slope * g + cubic * g^3) through.
struct Gates {
  const float* gateAndUp;
  Index rows, width;
  float slope, cubic;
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
  // These multiply by the weight's transpose, and by the weight. `rounded` allows rounding to bf16,
  // and in the backward product with an integer weight to int8.
  void (*packedProduct)(const Product&, const Packed&, const LowRankTerm&, bool rounded);
  void (*packedProductBackward)(const Product&, const Packed&, const LowRankTerm&, bool rounded);
  void (*lowRankBackward)(const LowRank&, const float* dOut, float* dThin, float* dDown, float* dUp);
  void (*unpackRow)(const Packed&, Index row, float* out);
  void (*quantizeRows)(Storage, const std::uint8_t* rows, bool bf16, Index count, Index inputs, Word* out);
  void (*attend)(const Attention&, float* out);
  void (*attendBackward)(const Attention&, const float* dOut, float* dQuery, float* dKey, float* dValue);
  void (*normalize)(const Norm&, const float* bias, float* out);
  void (*normalizeBackward)(const Norm&, const float* dOut, float* dx, float* dWeightRows);
  void (*rotate)(const Rotation&);
  void (*gate)(const Gates&, float* out);
  void (*gateBackward)(const Gates&, const float* dOut, float* dBoth);
  void (*multiply)(const float* a, const float* b, float factor, const float* addend, Index size, float* out);
  void (*gelu)(const float* x, const float* dOut, Index size, float* out);
  void (*add)(const float* a, const float* b, Index size, float* out);
  void (*summarize)(const Softmax&);
  Index (*draw)(const Softmax&, Index row, double uniform);
  void (*softmaxBackward)(const Softmax&, const std::int32_t* tokens, const float* dScores);
  double (*sumOfSquares)(const float* x, Index size);
  void (*adam)(const AdamStep&, const float* gradient, const float* const in[3], Index size,
               float* const out[3]);
};

extern const Kernels portable, avx2, avx512, avx512vnni, avx512bf16, amx, neon, neondot;
