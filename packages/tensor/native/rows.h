// Kernels that pass over their input once or twice: norms, rotation, activations and AdamW.
#pragma once

#include "simd.h"
#include "threads.h"

namespace {

constexpr Index kFloatsPerTask = 1 << 14;

template <class Body>
void forRows(Index rows, Index width, Body body) {
  parallelRuns(rows, ceilDiv(kFloatsPerTask, width), body);
}

template <class Body>
void forElements(Index size, Body body) {
  parallelFor(ceilDiv(size, kFloatsPerTask), [&](Index task) {
    const Index first = task * kFloatsPerTask;
    forVectors(std::min(kFloatsPerTask, size - first), [&](Index i, Index lanes) { body(first + i, lanes); });
  });
}

// The mean of term(offset, lanes), whose unused lanes must be zero.
template <class Term>
INLINE float meanOf(Index width, Term term) {
  Vec sum{};
  forVectors(width, [&](Index i, Index lanes) { sum += term(i, lanes); });
  return sumOfLanes(sum) / width;
}

// One row of a norm's input, as (x - mean) / deviation. An RMS norm takes the mean to be 0.
struct Standardized {
  const float* x;
  float mean = 0, inverseDeviation = 1;

  Standardized(const Norm& norm, Index row) : x(norm.x + row * norm.width) {
    if (norm.centered) mean = meanOf(norm.width, *this);
    const float variance =
        meanOf(norm.width, [this](Index i, Index n) { return (*this)(i, n) * (*this)(i, n); });
    inverseDeviation = 1 / std::sqrt(variance + norm.epsilon);
  }

  INLINE Vec operator()(Index i, Index lanes) const {
    const Vec standardized = (load(x + i, lanes) - mean) * inverseDeviation;
    return load(&standardized, lanes);
  }
};

void normalize(const Norm& norm, const float* bias, float* out) {
  forRows(norm.rows, norm.width, [&](Index row) {
    const Standardized x(norm, row);
    forVectors(norm.width, [&](Index i, Index n) {
      const Vec shift = bias ? load(bias + i, n) : Vec{};
      store(out + row * norm.width + i, multiplyAdd(x(i, n), load(norm.weight + i, n), shift), n);
    });
  });
}

// The weight's gradient is the sum of the rows of dWeightRows, which may be null.
void normalizeBackward(const Norm& norm, const float* dOut, float* dx, float* dWeightRows) {
  forRows(norm.rows, norm.width, [&](Index row) {
    const Index at = row * norm.width;
    const Standardized x(norm, row);
    const auto weighted = [&](Index i, Index n) { return load(dOut + at + i, n) * load(norm.weight + i, n); };
    const float shift = norm.centered ? meanOf(norm.width, weighted) : 0;
    const float along = meanOf(norm.width, [&](Index i, Index n) { return weighted(i, n) * x(i, n); });
    forVectors(norm.width, [&](Index i, Index n) {
      store(dx + at + i, (weighted(i, n) - shift - x(i, n) * along) * x.inverseDeviation, n);
      if (dWeightRows) store(dWeightRows + at + i, load(dOut + at + i, n) * x(i, n), n);
    });
  });
}

// A row of `angles` is `half` cosines, then `half` sines. A sign of -1 turns back, which is the gradient.
void rotate(const Rotation& r) {
  forRows(r.rows, r.width, [&](Index row) {
    const float* from = r.from + row * r.fromStride;
    float* to = r.to + row * r.toStride;
    if (!r.angles) return void(std::memcpy(to, from, r.width * sizeof(float)));
    const float* angles = r.angles + row * 2 * r.half;
    for (Index head = 0; head < r.width; head += 2 * r.half) {
      forVectors(r.half, [&](Index i, Index n) {
        const Vec cos = load(angles + i, n), sin = load(angles + r.half + i, n) * r.sign;
        const Vec first = load(from + head + i, n), second = load(from + head + r.half + i, n);
        store(to + head + i, first * cos - second * sin, n);
        store(to + head + r.half + i, second * cos + first * sin, n);
      });
    }
  });
}

INLINE Vec sigmoid(Vec x) { return 1.0f / (1.0f + exponential(-x)); }

void gate(const Gates& gates, float* out) {
  forRows(gates.rows, gates.width, [=](Index row) {
    const Index width = gates.width;
    const float* from = gates.gateAndUp + 2 * row * width;
    forVectors(width, [=](Index i, Index n) {
      const Vec g = load(from + i, n), s = sigmoid(g * (gates.slope + gates.cubic * g * g));
      store(out + row * width + i, g * s * load(from + width + i, n), n);
    });
  });
}

void gateBackward(const Gates& gates, const float* dOut, float* dBoth) {
  forRows(gates.rows, gates.width, [=](Index row) {
    const Index width = gates.width;
    const float* from = gates.gateAndUp + 2 * row * width;
    float* dGate = dBoth + 2 * row * width;
    forVectors(width, [=](Index i, Index n) {
      const Vec g = load(from + i, n), bend = gates.cubic * g * g, s = sigmoid(g * (gates.slope + bend));
      const Vec d = load(dOut + row * width + i, n) * s, steepness = gates.slope + 3.0f * bend;
      store(dGate + i, d * load(from + width + i, n) * (1.0f + g * (1.0f - s) * steepness), n);
      store(dGate + width + i, d * g, n);
    });
  });
}

// a * b + addend. Without `b`, the factor stands for it.
void multiply(const float* a, const float* b, float factor, const float* addend, Index size, float* out) {
  forElements(size, [=](Index i, Index n) {
    const Vec by = b ? load(b + i, n) : splat(factor);
    store(out + i, multiplyAdd(load(a + i, n), by, addend ? load(addend + i, n) : Vec{}), n);
  });
}

// x * P(N(0, 1) < x), or its gradient when dOut is given. The normal tail is Abramowitz and Stegun's
// formula 7.1.26, which is within 1e-7.
void gelu(const float* x, const float* dOut, Index size, float* out) {
  forElements(size, [=](Index i, Index n) {
    const Vec v = load(x + i, n), bell = exponential(-0.5f * v * v);
    const Vec t = 1.0f / (1.0f + 0.231641888f * maximum(v, -v));
    Vec series{};
    for (float term : {1.061405429f, -1.453152027f, 1.421413741f, -0.284496736f, 0.254829592f})
      series = (series + term) * t;
    const Vec tail = 0.5f * series * bell, below = v < 0.0f ? tail : 1.0f - tail;
    store(out + i, dOut ? load(dOut + i, n) * (below + 0.398942280f * v * bell) : v * below, n);
  });
}

void add(const float* a, const float* b, Index size, float* out) {
  forElements(size, [=](Index i, Index n) { store(out + i, load(a + i, n) + load(b + i, n), n); });
}

double sumOfSquares(const float* x, Index size) {
  constexpr Index kRun = 1024;
  double total = 0;
  for (Index first = 0; first < size; first += kRun) {
    Vec sum{};
    forVectors(std::min(kRun, size - first), [&](Index i, Index n) {
      sum = multiplyAdd(load(x + first + i, n), load(x + first + i, n), sum);
    });
    total += sumOfLanes(sum);
  }
  return total;
}

// `in` and `out` are the weight, the first moment and the second moment.
void adam(const AdamStep& step, const float* gradient, const float* const in[3], Index size,
          float* const out[3]) {
  forElements(size, [&](Index i, Index n) {
    const Vec g = load(gradient + i, n) * step.gradientScale;
    const Vec first = (1 - step.firstRate) * load(in[1] + i, n) + step.firstRate * g;
    const Vec second = (1 - step.secondRate) * load(in[2] + i, n) + step.secondRate * g * g;
    const Vec change = step.stepSize * first / (squareRoot(second) * step.secondCorrection + step.epsilon);
    store(out[0] + i, load(in[0] + i, n) * step.keep - change, n);
    store(out[1] + i, first, n);
    store(out[2] + i, second, n);
  });
}

}  // namespace
