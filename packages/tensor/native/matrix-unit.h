// Tiles for Intel's matrix unit, AMX. It has eight registers of 16 rows of 16 words, and multiplies two of
// them into a third. A packed weight already lies as it wants its right operand.
#pragma once

#include "product.h"
#include "quantize.h"

namespace {

#if defined(MATRIX_UNIT)
constexpr bool kHasMatrixUnit = true;
#else
constexpr bool kHasMatrixUnit = false;
#endif

// The unit always reads 16 rows, so the left operand's memory has that many to spare. No row affects another.
constexpr Index kUnitRows = 16;

template <Index Columns>
using UnitShape = Shape<kUnitRows, Columns / kLanes>;

template <Format F, class Otherwise, Index Columns>
using ShapeFor = std::conditional_t<F == Format::kUnit, UnitShape<Columns>, Otherwise>;

// Registers 0 to 3 hold sums, and these the operands. The right ones take turns, since none is renamed.
constexpr int kLeftRegister = 4, kFirstRightRegister = 5;

// Readies this thread's unit while it lives. Another library may have set it otherwise since the last time.
struct MatrixUnit {
  MatrixUnit() {
    alignas(64) static constexpr struct {
      std::uint8_t palette[16] = {1};
      std::uint16_t rowBytes[16] = {64, 64, 64, 64, 64, 64, 64, 64};
      std::uint8_t rows[16] = {16, 16, 16, 16, 16, 16, 16, 16};
    } shapes;
    asm volatile("ldtilecfg %0" : : "m"(shapes));
  }
  ~MatrixUnit() { asm volatile("tilerelease"); }
};

// The unit where tiles of shape S need it, and otherwise nothing.
struct NoUnit {};
template <class S>
using MatrixUnitFor = std::conditional_t<S::kRows == kUnitRows, MatrixUnit, NoUnit>;

template <int Register>
INLINE void loadRegister(const void* from, Index strideWords) {
  asm volatile("tileloadd (%0,%1,4), %%tmm%c2" : : "r"(from), "r"(strideWords), "i"(Register) : "memory");
}

// Moves a register's sums to memory, and starts them again from zero.
template <int Register>
INLINE void takeRegister(void* to) {
  asm volatile("tilestored %%tmm%c2, (%0,%1,4)\n\ttilezero %%tmm%c2"
               :
               : "r"(to), "r"(kLanes), "i"(Register)
               : "memory");
}

// Calls body(v) for each v below Count, as a constant.
template <int Count, class Body>
INLINE void forConstants(const Body& body) {
  if constexpr (Count > 1) forConstants<Count - 1>(body);
  body(std::integral_constant<int, Count - 1>());
}

// Adds the products of 16 words of `left` and 16 rows of `right` to the sums. Bytes are signed on the left,
// and unsigned on the right.
template <Storage S, int Vectors>
INLINE void multiplyInUnit(const void* left, Index leftStride, const Word* right) {
  loadRegister<kLeftRegister>(left, leftStride);
  forConstants<Vectors>([&](auto v) {
    constexpr int kSums = decltype(v)::value, kRight = kFirstRightRegister + kSums % 3;
    loadRegister<kRight>(right + kSums * kLanes, Vectors * kLanes);
    if constexpr (S == Storage::kBf16)
      asm volatile("tdpbf16ps %%tmm%c2, %%tmm%c1, %%tmm%c0" : : "i"(kSums), "i"(kLeftRegister), "i"(kRight));
    else
      asm volatile("tdpbsud %%tmm%c2, %%tmm%c1, %%tmm%c0" : : "i"(kSums), "i"(kLeftRegister), "i"(kRight));
  });
}

template <int Vectors, class V>
INLINE void takeSums(V (&sums)[Vectors][kUnitRows]) {
  forConstants<Vectors>([&](auto v) { takeRegister<decltype(v)::value>(sums[v]); });
}

// The tile of bf16 pairs. The depth is a multiple of 16 words.
template <int Vectors, class Fetch>
__attribute__((noinline)) void unitTile(Index rows, Index depth, Strided left, const Word* right,
                                        const Fetch fetch, const Output output) {
  for (Index k = 0; k < depth; k += kLanes) {
    multiplyInUnit<Storage::kBf16, Vectors>(left.data + k, left.rowStride, right + k * Vectors * kLanes);
    UNROLL for (Index i = 0; i < kLanes; i++) UNROLL for (int v = 0; v < Vectors; v++) fetch(k + i, v);
  }
  Vec sums[Vectors][kUnitRows];
  takeSums(sums);
  for (int i = 0; i < rows; i++) UNROLL for (int v = 0; v < Vectors; v++) output(i, v, sums[v][i]);
}

// The tile of int8, which gives the bits of integerTile. The unit works on one group while the last is
// scaled.
template <int Vectors, class Fetch>
__attribute__((noinline)) void unitIntegerTile(Index rows, Index groups,
                                               const InputBlock<Storage::kInt8>* inputs, Index stride,
                                               const Word* weights, const Fetch fetch, const Output output) {
  constexpr Index kWords = groupWords(Storage::kInt8), kGroupWords = kWords * Vectors * kLanes;
  const auto multiply = [&](Index group) {
    multiplyInUnit<Storage::kInt8, Vectors>(inputs + group, stride,
                                            weights + group * kGroupWords + Vectors * kLanes);
  };
  Vec totals[Vectors][kUnitRows] = {};
  Ints sums[Vectors][kUnitRows];
  multiply(0);
  for (Index group = 0; group < groups; group++) {
    takeSums(sums);
    if (group + 1 < groups) multiply(group + 1);
    for (Index k = 0; k < kWords; k++) UNROLL for (int v = 0; v < Vectors; v++) fetch(group * kWords + k, v);
    Vec scales[Vectors];
    UNROLL for (int v = 0; v < Vectors; v++) scales[v] = load(weights + group * kGroupWords + v * kLanes);
    for (int i = 0; i < rows; i++) {
      const auto* input =
          reinterpret_cast<decltype(inputs)>(reinterpret_cast<const Word*>(inputs + group) + i * stride);
      UNROLL for (int v = 0; v < Vectors; v++) totals[v][i] =
          multiplyAdd(toFloats(sums[v][i] + input->start), scales[v] * input->scale, totals[v][i]);
    }
  }
  for (int i = 0; i < rows; i++) UNROLL for (int v = 0; v < Vectors; v++) output(i, v, totals[v][i]);
}

}  // namespace
