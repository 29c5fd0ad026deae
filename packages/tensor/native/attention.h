// Attention over a token tree, which serves training, prefill and decoding alike.
//
// A task takes a bundle of neighbouring queries and one key head. Each span of keys is read once, and
// multiplied with just the queries that see it, so a shared prompt is read once for the whole bundle. A
// query's scores lie by position, and its sums run in that order from span to span. Its result is therefore
// the same wherever the spans were cut, and whatever else is in the bundle.
#pragma once

#include "threads.h"
#include "tile.h"

namespace {

// A row is one head of one query. The scores of this many stay in the cache.
constexpr Index kBundleRows = 96;

// A key with this score gets a weight of exactly 0.
constexpr float kHidden = -1e30f;

class Bundle {
 public:
  static Index countFor(const Attention& a) {
    return std::min(a.queries, ceilDiv(a.queries * (a.heads / a.keyHeads), kBundleRows));
  }

  // The bundle `index` of `count`.
  Bundle(const Attention& attention, Index keyHead, Index index, Index count, bool backward)
      : a(attention),
        keyHead(keyHead),
        first(index * a.queries / count),
        end((index + 1) * a.queries / count) {
    Index longest = 0;
    for (Index i = first; i < end; i++) {
      longest = std::max<Index>(longest, a.viewers[i].length);
      earliest = std::min(earliest, a.viewers[i].length - a.window);
    }
    stride = spreadStride(longest + kSpan + kLanes);
    block = scratch<float>(kPerTask, kSpan * size + rows * ((1 + backward) * (stride + size) + size + 1));
    free = block + kSpan * size;
  }

  void forward(float* out) {
    float *queries = copyRows(a.query, a.scale), *weights = dotKeys(queries, a.key);
    float *sums = take(rows * size), *factors = take(rows);
    hideBeforeWindows(weights, kHidden);
    for (Index row = 0; row < rows; row++)
      factors[row] = 1 / exponentiate(weights + row * stride, length(row));
    weighKeys(weights, a.value, sums);
    for (Index row = 0; row < rows; row++) copyScaled(sums + row * size, factors[row], out + offsetOf(row));
  }

  // dKey and dValue are this key head's alone, with rows of `size`, and are added to.
  void backward(const float* dOut, float* dQuery, float* dKey, float* dValue) {
    float *queries = copyRows(a.query, a.scale), *dRows = copyRows(dOut, 1);
    float *weights = dotKeys(queries, a.key), *dScores = dotKeys(dRows, a.value);
    hideBeforeWindows(weights, kHidden);
    hideBeforeWindows(dScores, 0);
    for (Index row = 0; row < rows; row++)
      differentiateSoftmax(weights + row * stride, dScores + row * stride, length(row));
    float* sums = take(rows * size);
    weighKeys(dScores, a.key, sums);
    for (Index row = 0; row < rows; row++) copyScaled(sums + row * size, a.scale, dQuery + offsetOf(row));
    addToKeys(dScores, queries, dKey);
    addToKeys(weights, dRows, dValue);
  }

 private:
  const Attention& a;
  const Index keyHead, first, end, group = a.heads / a.keyHeads, rows = (end - first) * group;
  const Index size = roundUp(a.headSize, kLanes);
  Index stride;             // from one row's scores to the next's
  Index earliest = a.keys;  // No row's window begins before this position.
  float *block, *free;

  float* take(Index floats) { return (free += floats) - floats; }

  const Viewer& viewerOf(Index row) const {
    return a.viewers[first + static_cast<Word>(row) / static_cast<Word>(group)];
  }
  Index length(Index row) const { return viewerOf(row).length; }
  Index offsetOf(Index row) const {
    return (viewerOf(row).row * a.heads + keyHead * group + row % group) * a.headSize;
  }
  const float* headOf(const float* keys, Index slot) const {
    return keys + (slot * a.keyHeads + keyHead) * a.headSize;
  }

  // How many of a span's keys a row sees. Later rows never see fewer.
  Index seen(const Span& span, Index row) const { return std::min(span.count, length(row) - span.position); }

  void copyScaled(const float* from, float factor, float* to) const {
    forVectors(a.headSize, [=](Index d, Index lanes) { store(to + d, load(from + d) * factor, lanes); });
  }

  float* copyRows(const float* perQuery, float factor) {
    float* copy = take(rows * size);
    for (Index row = 0; row < rows; row++) {
      const float* from = perQuery + offsetOf(row);
      forVectors(a.headSize,
                 [&](Index d, Index lanes) { store(copy + row * size + d, load(from + d, lanes) * factor); });
    }
    return copy;
  }

  void hideBeforeWindows(float* scores, float value) const {
    for (Index row = 0; row < rows; row++) std::fill_n(scores + row * stride, length(row) - a.window, value);
  }

  bool matters(const Span& span) const {
    return span.firstViewer < end && span.endViewer > first && span.position + span.count > earliest;
  }

  // Calls body(span, top, bottom, next) for each span that the rows from `top` up to `bottom` see.
  template <class Body>
  INLINE void forSpans(Body body) const {
    const auto nextFrom = [&](const Span* span) {
      while (span < a.spans + a.spanCount && !matters(*span)) span++;
      return span < a.spans + a.spanCount ? span : nullptr;
    };
    for (const Span *span = nextFrom(a.spans), *next; span; span = next) {
      next = nextFrom(span + 1);
      body(*span, (std::max(span->firstViewer, first) - first) * group,
           (std::min(span->endViewer, end) - first) * group, next);
    }
  }

  // In decoding, the weights have pushed the cache's rows out to main memory since the last token.
  INLINE void prefetchKey(const float* keys, const Span& span, const Span* next, Index j) const {
    constexpr Index kAhead = 32;
    const Span* own = j + kAhead < span.count ? &span : next;
    const Index at = own == &span ? j + kAhead : j + std::min(kAhead, span.count) - span.count;
    if (!own || at >= own->count) return;
    for (Index d = 0; d < a.headSize; d += kLineFloats) prefetch(headOf(keys, own->slots[at]) + d);
  }

  // result[row][position] = (that row of `left`) . (the row of `keys` at that position on its path)
  float* dotKeys(const float* left, const float* keys) {
    float* result = take(rows * stride);
    forSpans([&](const Span& span, Index top, Index bottom, const Span* next) {
      const Index count = seen(span, bottom - 1);
      for (Index j = 0; j < count; j += kLanes) {
        const float* from[kLanes];
        for (Index i = 0; i < kLanes; i++) from[i] = headOf(keys, span.slots[std::min(j + i, count - 1)]);
        for (Index i = j; i < std::min(j + kLanes, count); i++) prefetchKey(keys, span, next, i);
        forVectors(a.headSize, [&](Index d, Index lanes) {
          Vec square[kLanes];
          UNROLL for (int i = 0; i < kLanes; i++) square[i] = load(from[i] + d, lanes);
          transpose(square);
          UNROLL for (int i = 0; i < kLanes; i++) store(block + (d + i) * kSpan + j, square[i]);
        });
      }
      // What a tile writes past a row's keys is overwritten by that row's next span, or never used.
      for (Index row = top; row < bottom; row += Wide::kRows) {
        const Index wanted = seen(span, std::min(row + Wide::kRows, bottom) - 1);
        for (Index j = 0; j < wanted; j += Wide::kColumns) {
          tile<Wide>(
              bottom - row, ceilDiv(wanted - j, kLanes), a.headSize,
              [from = left + row * size, size = size](int i, Index d) { return from + i * size + d; },
              [from = block + j](Index d, int v) { return from + d * kSpan + v * kLanes; }, FromZero(),
              [to = result + row * stride + span.position + j, stride = stride](int i, int v, Vec sum) {
                store(to + i * stride + v * kLanes, sum);
              });
        }
      }
    });
    return result;
  }

  // A tile reads up to a span past a row's end, and must find no weight there.
  static INLINE void clearFrom(float* end) {
    UNROLL for (Index i = 0; i < kSpan; i += kLanes) store(end + i, Vec{});
  }

  // The softmax before its division: each score becomes exp(score - the highest). It gives their total.
  static float exponentiate(float* scores, Index length) {
    store(scores + length, splat(kHidden));
    Vec highs = load(scores), totals{};
    for (Index i = kLanes; i < length; i += kLanes) highs = maximum(load(scores + i), highs);
    const float highest = highestLane(highs);
    for (Index i = 0; i < length; i += kLanes) {
      const Vec weight = exponential(load(scores + i) - highest);
      store(scores + i, weight);
      totals += weight;
    }
    clearFrom(scores + length);
    return sumOfLanes(totals);
  }

  // Turns scores into probabilities, and the probabilities' gradient into that of the scores.
  static void differentiateSoftmax(float* scores, float* gradient, Index length) {
    clearFrom(gradient + length);
    const float inverse = 1 / exponentiate(scores, length);
    Vec sums{};
    for (Index i = 0; i < length; i += kLanes) sums = multiplyAdd(load(scores + i), load(gradient + i), sums);
    const float mean = sumOfLanes(sums) * inverse;
    for (Index i = 0; i < length; i += kLanes) {
      const Vec probability = load(scores + i) * inverse;
      store(scores + i, probability);
      store(gradient + i, probability * (load(gradient + i) - mean));
    }
  }

  // sums[row] = sum over positions of weights[row][position] * (the row of `keys` there)
  void weighKeys(const float* weights, const float* keys, float* sums) {
    std::fill_n(sums, rows * size, 0.0f);
    forSpans([&](const Span& span, Index top, Index bottom, const Span* next) {
      for (Index j = 0, count = seen(span, bottom - 1); j < count; j++) {
        prefetchKey(keys, span, next, j);
        forVectors(a.headSize, [from = headOf(keys, span.slots[j]), to = block + j * size](
                                   Index d, Index lanes) { store(to + d, load(from + d, lanes)); });
      }
      for (Index row = top; row < bottom; row += Wide::kRows) {
        for (Index d = 0; d < size; d += Wide::kColumns) {
          const auto at = [to = sums + row * size + d, size = size](int i, int v) {
            return to + i * size + v * kLanes;
          };
          tile<Wide>(
              bottom - row, (size - d) / kLanes, seen(span, std::min(row + Wide::kRows, bottom) - 1),
              [from = weights + row * stride + span.position, stride = stride](int i, Index j) {
                return from + i * stride + j;
              },
              [from = block + d, size = size](Index j, int v) { return from + j * size + v * kLanes; },
              [at](int i, int v) { return load(at(i, v)); },
              [at](int i, int v, Vec sum) { store(at(i, v), sum); });
        }
      }
    });
  }

  // A key's row of `sums` += sum over the rows that see it of weights[row][its position] * that row of
  // `perRow`
  void addToKeys(const float* weights, const float* perRow, float* sums) const {
    forSpans([&](const Span& span, Index top, Index bottom, const Span*) {
      for (Index j = 0, count = seen(span, bottom - 1); j < count; j += Wide::kRows) {
        while (seen(span, top) <= j) top += group;
        for (Index d = 0; d < size; d += Wide::kColumns) {
          tile<Wide>(
              count - j, (size - d) / kLanes, bottom - top,
              [from = weights + top * stride + span.position + j, stride = stride](int i, Index row) {
                return from + row * stride + i;
              },
              [from = perRow + top * size + d, size = size](Index row, int v) {
                return from + row * size + v * kLanes;
              },
              FromZero(),
              [column = sums + d, slots = span.slots + j, size = size](int i, int v, Vec sum) {
                float* to = column + slots[i] * size + v * kLanes;
                store(to, load(to) + sum);
              });
        }
      }
    });
  }
};

void attend(const Attention& a, float* out) {
  // In decoding there are few bundles, so they are cut until the threads have equal shares.
  Index bundles = Bundle::countFor(a);
  while (bundles < a.queries && bundles * a.keyHeads % threadCount() &&
         bundles * a.keyHeads < 4 * threadCount())
    bundles++;
  // Later queries see more keys, so starting with them leaves short tasks for the end.
  parallelFor(bundles * a.keyHeads, [&](Index task) {
    Bundle(a, task / bundles, bundles - 1 - task % bundles, bundles, false).forward(out);
  });
}

void attendBackward(const Attention& a, const float* dOut, float* dQuery, float* dKey, float* dValue) {
  // Bundles add to the same keys. Each of a fixed number of shares gets sums of its own, and those
  // are added in order, so there is neither a race nor any dependence on the thread count.
  constexpr Index kLeastTasks = 12;
  const Index shares = ceilDiv(kLeastTasks, a.keyHeads), bundles = Bundle::countFor(a);
  const Index size = roundUp(a.headSize, kLanes), plane = a.keys * size;
  float* sums = scratch<float>(kShared, a.keyHeads * shares * 2 * plane);
  parallelFor(a.keyHeads * shares, [&](Index task) {
    float* own = sums + task * 2 * plane;
    std::fill_n(own, 2 * plane, 0.0f);
    for (Index i = task % shares; i < bundles; i += shares) {
      Bundle(a, task / shares, i, bundles, true).backward(dOut, dQuery, own, own + plane);
    }
  });
  parallelFor(a.keyHeads * 2, [&](Index task) {
    const Index head = task / 2;
    for (Index key = 0; key < a.keys; key++) {
      const float* from = sums + (head * shares * 2 + task % 2) * plane + key * size;
      float* to = (task % 2 ? dValue : dKey) + (key * a.keyHeads + head) * a.headSize;
      forVectors(a.headSize, [&](Index d, Index lanes) {
        Vec sum{};
        for (Index share = 0; share < shares; share++) sum += load(from + share * 2 * plane + d);
        store(to + d, sum, lanes);
      });
    }
  });
}

}  // namespace
