// The softmax over the vocabulary: its summary, a draw from it, and its gradient.
#pragma once

#include "rows.h"

namespace {

// Tempered logits. Lanes past the row's end read as too low to have any probability.
INLINE Vec tempered(const Softmax& s, Index row, Index i, Index lanes) {
  Vec v = load(s.logits + row * s.width + i, lanes) * s.inverseTemperature;
  for (Index lane = lanes; lane < kLanes; lane++) v[lane] = -1e30f;
  return v;
}

void summarize(const Softmax& s) {
  forRows(s.rows, s.width, [&](Index row) {
    Vec highs = splat(-INFINITY), totals{}, moments{};
    forVectors(s.width, [&](Index i, Index n) { highs = maximum(tempered(s, row, i, n), highs); });
    const float highest = highestLane(highs);
    forVectors(s.width, [&](Index i, Index n) {
      const Vec gap = tempered(s, row, i, n) - highest, weight = exponential(gap);
      totals += weight;
      moments = multiplyAdd(weight, gap, moments);
    });
    const float total = sumOfLanes(totals);
    s.summary[2 * row] = highest + std::log(total);
    s.summary[2 * row + 1] = std::log(total) - sumOfLanes(moments) / total;
  });
}

// The token at which the running sum of probabilities passes `uniform`. The likeliest token is the
// answer to a negative `uniform`, and to one that rounding leaves beyond the sum.
Index draw(const Softmax& s, Index row, double uniform) {
  for (Index i = 0; uniform >= 0 && i < s.width; i += kLanes) {
    const Vec chances = exponential(tempered(s, row, i, s.width - i) - s.summary[2 * row]);
    const float total = sumOfLanes(chances);
    if (uniform >= total) {
      uniform -= total;
      continue;
    }
    for (int lane = 0; lane < kLanes; lane++) {
      if ((uniform -= chances[lane]) < 0) return i + lane;
    }
  }
  const float* logits = s.logits + row * s.width;
  return std::max_element(logits, logits + s.width) - logits;
}

// Overwrites the logits with their gradient. A row of dScores is (d log-probability, d entropy).
void softmaxBackward(const Softmax& s, const std::int32_t* tokens, const float* dScores) {
  forRows(s.rows, s.width, [&](Index row) {
    const float dLogprob = dScores[2 * row] * s.inverseTemperature,
                dEntropy = dScores[2 * row + 1] * s.inverseTemperature;
    float* logits = s.logits + row * s.width;
    forVectors(s.width, [&](Index i, Index n) {
      const Vec logprob = tempered(s, row, i, n) - s.summary[2 * row];
      store(logits + i, -exponential(logprob) * (dLogprob + dEntropy * (logprob + s.summary[2 * row + 1])),
            n);
    });
    logits[tokens[row]] += dLogprob;
  });
}

}  // namespace
