// The calls that pack a frozen weight, and those that multiply.
#pragma once

#include <cstring>

#include "arguments.h"
#include "instruction-sets.h"
#include "threads.h"

namespace {

Storage readStorage(Arguments& args, Storage least = Storage::kF32) {
  return static_cast<Storage>(args.size(static_cast<Index>(least), static_cast<Index>(Storage::kInt4)));
}

Packed readPacked(Arguments& args) {
  Packed weight{nullptr, args.size(), args.size(), readStorage(args)};
  weight.words = args.array<Word>(weight.size());
  return weight;
}

Command quantizeRows(Arguments& args) {
  const Storage storage = readStorage(args, Storage::kInt8);
  const Index count = args.size(0), inputs = args.size();
  const bool bf16 = args.flag();
  const std::uint8_t* rows = args.array<std::uint8_t>(count * inputs * (bf16 ? 2 : 4));
  Word* words = args.array<Word>(count * rowWords(storage, inputs));
  return [=] { kernels().quantizeRows(storage, rows, bf16, count, inputs, words); };
}

Command packRows(Arguments& args) {
  const Packed weight = readPacked(args);
  const Index first = args.size(0, weight.outputs), count = args.size(0, weight.outputs - first);
  const Index rowBytes = weight.storage == Storage::kBf16 ? 2 * weight.inputs : 4 * weight.depth();
  const std::uint8_t* rows = args.array<std::uint8_t>(count * rowBytes);
  return [=] {
    parallelRuns(count, 16, [&](Index i) {
      const std::uint8_t* from = rows + i * rowBytes;
      Word* to = weight.row(first + i);
      for (Index k = 0; k < rowBytes / 4; k++) std::memcpy(to + k * kPanel, from + 4 * k, 4);
      if (rowBytes % 4) to[rowBytes / 4 * kPanel] = from[rowBytes - 2] | from[rowBytes - 1] << 8;
    });
  };
}

Command unpackRows(Arguments& args) {
  const Packed weight = readPacked(args);
  const auto ids = args.indices(args.size(0), 0, weight.outputs);
  float* out = args.array(ids.size() * weight.inputs);
  return [=] {
    parallelFor(ids.size(), [&](Index i) { kernels().unpackRow(weight, ids[i], out + i * weight.inputs); });
  };
}

Strided readMatrix(Arguments& args, Index rows, Index columns) {
  const float* data = args.array(rows * columns);
  return args.flag() ? Strided{data, 1, rows} : Strided{data, columns, 1};
}

void readOutput(Arguments& args, Product& p) {
  if (!args.absent()) {
    Index length;
    p.start = args.anyArray<float>(length);
    args.require(length == p.rows * p.columns || length == p.columns,
                 "the start must be one row, or as large as the result");
    p.startStride = length == p.columns ? 0 : p.columns;
  }
  p.out = args.array(p.rows * p.columns);
  p.outStride = p.columns;
}

Command denseProduct(Arguments& args) {
  Product p{nullptr, 0, args.size(0), args.size(), args.size(), nullptr, 0, args.real(), {}};
  p.left = readMatrix(args, p.rows, p.depth);
  const Strided right = readMatrix(args, p.depth, p.columns);
  readOutput(args, p);
  return [=] { kernels().denseProduct(p, right); };
}

// The bounds of bands that share `rank`, among so many outputs. By default one band has them all.
std::vector<std::int32_t> readBands(Arguments& args, Index rank, Index outputs) {
  if (args.absent()) return {0, static_cast<std::int32_t>(outputs)};
  const auto bounds = args.anyIndices(0, outputs + 1);
  const Index count = bounds.size() / 2;
  args.require(count > 0 && bounds.size() % 2 == 0 && rank % count == 0,
               "the bands must share the rank equally");
  for (Index i = 0; i < count; i++) args.require(bounds[2 * i] < bounds[2 * i + 1], "no band may be empty");
  return bounds;
}

Bands bandsOf(const std::vector<std::int32_t>& bounds) {
  return {bounds.data(), static_cast<Index>(bounds.size() / 2)};
}

struct PackedProduct {
  Packed weight;
  bool rounded;
  Product product;
  // That of the adapter, or 0.
  Index rank;
};

PackedProduct readPackedProduct(Arguments& args, bool backward) {
  const Packed weight = readPacked(args);
  const bool rounded = args.flag();
  Product p{nullptr, 0, args.size(0), weight.outputs, weight.inputs, nullptr, 0, 1, {}};
  if (backward) std::swap(p.columns, p.depth);
  p.left = {args.array(p.rows * p.depth), p.depth, 1};
  readOutput(args, p);
  p.rulesOut = args.flag();
  return {weight, rounded, p, args.size(0)};
}

Command packedProduct(Arguments& args) {
  const PackedProduct call = readPackedProduct(args, false);
  if (call.rank == 0) return [=] { kernels().packedProduct(call.product, call.weight, {}, call.rounded); };
  const float scale = args.real();
  const float *down = args.array(call.weight.inputs * call.rank),
              *up = args.array(call.rank * call.weight.outputs);
  return [=, bounds = readBands(args, call.rank, call.weight.outputs)] {
    const auto& [weight, rounded, p, rank] = call;
    float* thin = scratch<float>(kSharedFactors, p.rows * rank);
    kernels().denseProduct({thin, rank, p.rows, rank, p.depth, nullptr, 0, scale, p.left}, {down, rank, 1});
    kernels().packedProduct(p, weight, {thin, {up, p.columns, 1}, rank, bandsOf(bounds)}, rounded);
  };
}

// dThin is the gradient of x * down, which lowRankBackward gives.
Command packedProductBackward(Arguments& args) {
  const PackedProduct call = readPackedProduct(args, true);
  const float* dThin = call.rank ? args.array(call.product.rows * call.rank) : nullptr;
  const float* down = call.rank ? args.array(call.weight.inputs * call.rank) : nullptr;
  return [=] {
    const auto& [weight, rounded, p, rank] = call;
    const std::int32_t everyColumn[] = {0, static_cast<std::int32_t>(p.columns)};
    kernels().packedProductBackward(p, weight, {dThin, {down, 1, rank}, rank, {everyColumn, 1}}, rounded);
  };
}

Command lowRankBackward(Arguments& args) {
  LowRank l{nullptr, nullptr, nullptr, args.size(), args.size(), args.size(), args.size(), args.real(), {}};
  const auto bounds = readBands(args, l.rank, l.outputs);
  l.x = args.array(l.rows * l.inputs);
  l.down = args.array(l.inputs * l.rank);
  l.up = args.array(l.rank * l.outputs);
  float *dOut = args.array(l.rows * l.outputs), *dThin = args.array(l.rows * l.rank);
  float *dDown = args.array(l.inputs * l.rank), *dUp = args.array(l.rank * l.outputs);
  return [=]() mutable {
    l.bands = bandsOf(bounds);
    kernels().lowRankBackward(l, dOut, dThin, dDown, dUp);
  };
}

}  // namespace
