// The calls that pass over rows: copies, norms, activations, the softmax and AdamW.
#pragma once

#include <algorithm>
#include <cstring>

#include "arguments.h"
#include "instruction-sets.h"
#include "threads.h"

namespace {

// Some rows of several matrices laid end to end, and a matrix that has just those rows.
struct PickedRows {
  Index width;
  std::vector<std::pair<float*, Index>> parts;
  std::vector<float*> rows;
  float* together;

  explicit PickedRows(Arguments& args) : width(args.size()), parts(args.arrays()) {
    std::vector<float*> all;
    for (const auto& [data, length] : parts) {
      args.require(length % width == 0, "each part must be whole rows");
      for (Index at = 0; at < length; at += width) all.push_back(data + at);
    }
    for (std::int32_t row : args.indices(args.size(0), 0, all.size())) rows.push_back(all[row]);
    together = args.array(rows.size() * width);
  }
};

Command gatherRows(Arguments& args) {
  return [picked = PickedRows(args)] {
    const Index width = picked.width;
    parallelRuns(picked.rows.size(), ceilDiv(1 << 13, width), [&](Index i) {
      std::memmove(picked.together + i * width, picked.rows[i], width * sizeof(float));
    });
  };
}

// Clears the parts, and adds each row to the one that gatherRows would have taken it from.
Command scatterRows(Arguments& args) {
  return [picked = PickedRows(args)] {
    for (const auto& [data, length] : picked.parts) std::fill_n(data, length, 0.0f);
    const float* from = picked.together;
    for (float* to : picked.rows) {
      for (Index i = 0; i < picked.width; i++) to[i] += *from++;
    }
  };
}

// Writes one array into another, from an offset on.
Command copy(Arguments& args) {
  Index size, room;
  const float* from = args.anyArray<float>(size);
  float* to = args.anyArray<float>(room);
  to += args.size(0, room - size);
  return [=] { std::copy_n(from, size, to); };
}

Norm readNorm(Arguments& args) {
  Norm norm{nullptr, nullptr, args.size(0), args.size(), args.real(), args.flag()};
  norm.x = args.array(norm.rows * norm.width);
  norm.weight = args.array(norm.width);
  return norm;
}

Command normalize(Arguments& args) {
  const Norm norm = readNorm(args);
  float *bias = args.optionalArray(norm.width), *out = args.array(norm.rows * norm.width);
  return [=] { kernels().normalize(norm, bias, out); };
}

Command normalizeBackward(Arguments& args) {
  const Norm norm = readNorm(args);
  const Index size = norm.rows * norm.width;
  float *dOut = args.array(size), *dx = args.array(size), *dWeightRows = args.optionalArray(size);
  return [=] { kernels().normalizeBackward(norm, dOut, dx, dWeightRows); };
}

Command add(Arguments& args) {
  Index size;
  float *a = args.anyArray<float>(size), *b = args.array(size), *out = args.array(size);
  return [=] { kernels().add(a, b, size, out); };
}

Command multiply(Arguments& args) {
  Index size;
  float *a = args.anyArray<float>(size), *b = args.optionalArray(size);
  const float factor = args.real();
  float *addend = args.optionalArray(size), *out = args.array(size);
  return [=] { kernels().multiply(a, b, factor, addend, size, out); };
}

Gates readGates(Arguments& args) {
  Gates gates{nullptr, args.size(0), args.size(), args.real(), args.real()};
  gates.gateAndUp = args.array(2 * gates.rows * gates.width);
  return gates;
}

Command gate(Arguments& args) {
  const Gates gates = readGates(args);
  return [gates, out = args.array(gates.rows * gates.width)] { kernels().gate(gates, out); };
}

Command gateBackward(Arguments& args) {
  const Gates gates = readGates(args);
  float *dOut = args.array(gates.rows * gates.width), *dBoth = args.array(2 * gates.rows * gates.width);
  return [=] { kernels().gateBackward(gates, dOut, dBoth); };
}

Command gelu(Arguments& args) {
  Index size;
  float *x = args.anyArray<float>(size), *dOut = args.optionalArray(size), *out = args.array(size);
  return [=] { kernels().gelu(x, dOut, size, out); };
}

Softmax readSoftmax(Arguments& args) {
  Softmax s{nullptr, nullptr, args.size(0), args.size(), args.real()};
  s.logits = args.array(s.rows * s.width);
  s.summary = args.array(s.rows * 2);
  return s;
}

Command summarize(Arguments& args) {
  return [s = readSoftmax(args)] { kernels().summarize(s); };
}

Command draw(Arguments& args) {
  const Softmax s = readSoftmax(args);
  const auto rows = args.indices(args.size(0), 0, s.rows);
  const double* uniforms = args.array<double>(rows.size());
  std::int32_t* tokens = args.array<std::int32_t>(rows.size());
  return [=] {
    parallelFor(rows.size(), [&](Index i) { tokens[i] = kernels().draw(s, rows[i], uniforms[i]); });
  };
}

Command softmaxBackward(Arguments& args) {
  const Softmax s = readSoftmax(args);
  const auto tokens = args.indices(s.rows, 0, s.width);
  const float* dScores = args.array(s.rows * 2);
  return [=] { kernels().softmaxBackward(s, tokens.data(), dScores); };
}

Command sumsOfSquares(Arguments& args) {
  const auto arrays = args.arrays();
  double* sums = args.array<double>(arrays.size());
  return [=] {
    parallelFor(arrays.size(),
                [&](Index i) { sums[i] = kernels().sumOfSquares(arrays[i].first, arrays[i].second); });
  };
}

Command adam(Arguments& args) {
  const AdamStep step{args.real(), args.real(), args.real(), args.real(),
                      args.real(), args.real(), args.real()};
  Index size;
  const float* gradient = args.anyArray<float>(size);
  const float* const in[] = {args.array(size), args.array(size), args.array(size)};
  float* const out[] = {args.array(size), args.array(size), args.array(size)};
  return [=] { kernels().adam(step, gradient, in, size, out); };
}

}  // namespace
