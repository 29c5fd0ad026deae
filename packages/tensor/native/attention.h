// Attention over a token tree, which serves training, prefill and decoding alike.
//
// A task takes a bundle of queries that share a key head, one query in each vector lane, and walks
// the union of their ancestors once, so a shared prompt is read once for the whole bundle. Keys are
// broadcast from where they lie, and the softmax runs down the lanes. A key that a lane may not see
// gets weight exactly 0, which is why bundling never changes a result.
#pragma once

#include "threads.h"
#include "tile.h"

namespace {

struct Key {
  Index slot, offset;     // the offset is that of its row, in floats
  std::uint64_t viewers;  // one bit for each lane that sees it
};

class Bundle {
 public:
  // Few queries mean decoding, where neighbours share less and narrow bundles waste less.
  static Index widthFor(const Attention& a) { return a.queries < 64 ? kPanel : kTileColumns; }
  static Index countFor(const Attention& a) {
    return ceilDiv(a.queries * (a.heads / a.keyHeads), widthFor(a));
  }

  Bundle(const Attention& attention, Index keyHead, Index index) : a(attention), keyHead(keyHead) {
    first = index * widthFor(a);
    lanes = std::min(widthFor(a), a.queries * group - first);
    vectors = ceilDiv(lanes, kLanes);
    width = vectors * kLanes;
    findKeys();
    free = scratch<float>(kPerTask, 2 * keyCount * width + 4 * width * paddedSize);
  }

  void forward(float* out) {
    float totals[kTileColumns];
    const float* weights = exponentiatedScores(totals);
    weighRows(weights, a.value, out, totals);
  }

  // dKey and dValue are this key head's alone, [keys][paddedSize], and are added to.
  void backward(const float* dOut, float* dQuery, float* dKey, float* dValue) {
    float totals[kTileColumns];
    float* weights = exponentiatedScores(totals);
    float* dScores = dotRows(a.value, dOut, 1);
    for (Index lane = 0; lane < width; lane += kLanes) {
      const Vec inverse = 1.0f / load(totals + lane);
      Vec mean{};
      for (Index at = lane; at < keyCount * width; at += width) {
        store(weights + at, load(weights + at) * inverse);
        mean = multiplyAdd(load(weights + at), load(dScores + at), mean);
      }
      for (Index at = lane; at < keyCount * width; at += width) {
        store(dScores + at, load(weights + at) * (load(dScores + at) - mean) * scale);
      }
      store(totals + lane, splat(1));
    }
    weighRows(dScores, a.key, dQuery, totals);
    addToKeys(dScores, a.query, dKey);
    addToKeys(weights, dOut, dValue);
  }

 private:
  const Attention& a;
  const Index keyHead, group = a.heads / a.keyHeads, keyStride = a.keyHeads * a.headSize;
  const Index paddedSize = roundUp(a.headSize, kLanes);
  const float scale = 1 / std::sqrt(static_cast<float>(a.headSize));
  Index first, lanes, vectors, width, keyCount;
  const Key* keys;
  float* free;

  float* take(Index size) { return (free += size) - size; }

  Index queryOffset(Index lane) const {
    return ((first + lane) / group * a.heads + keyHead * group + (first + lane) % group) * a.headSize;
  }

  // Climbs from every query towards the root at once, always moving the climber with the highest
  // slot. Climbers merge where they meet, and keys come out in slot order.
  void findKeys() {
    struct Climber {
      Index slot;
      std::uint64_t viewers;
    } climbers[kTileColumns];
    Index count = 0;
    const auto place = [&](Index slot, std::uint64_t viewers) {
      Index at = count;
      while (at > 0 && climbers[at - 1].slot > slot) at--;
      if (at > 0 && climbers[at - 1].slot == slot) {
        climbers[at - 1].viewers |= viewers;
        return;
      }
      for (Index i = count++; i > at; i--) climbers[i] = climbers[i - 1];
      climbers[at] = {slot, viewers};
    };
    for (Index lane = 0; lane < lanes; lane++)
      place(a.slots[(first + lane) / group], std::uint64_t{1} << lane);

    Key* const end = scratch<Key>(kKeys, a.keys) + a.keys;
    Key* key = end;
    while (count > 0) {
      const Climber top = climbers[--count];
      *--key = {top.slot, top.slot * keyStride, top.viewers};
      if (a.parents[top.slot] >= 0) place(a.parents[top.slot], top.viewers);
    }
    keys = key;
    keyCount = end - key;
  }

  // result[key][lane] = factor * (that key's row of `rows`) . (that lane's row of `perQuery`)
  float* dotRows(const float* rows, const float* perQuery, float factor) {
    float* columns = take(a.headSize * width);
    if (lanes < width) std::fill_n(columns, a.headSize * width, 0.0f);
    for (Index lane = 0; lane < lanes; lane++) {
      const float* from = perQuery + queryOffset(lane);
      for (Index d = 0; d < a.headSize; d++) columns[d * width + lane] = from[d] * factor;
    }
    rows += keyHead * a.headSize;
    float* result = take(keyCount * width);
    const Index w = width;
    for (Index j = 0; j < keyCount; j += kTileRows) {
      if (lanes <= kPanel) prefetch(j + 2 * kTileRows);
      tile(
          keyCount - j, vectors, a.headSize,
          [rows, at = keys + j](int i, Index d) { return rows + at[i].offset + d; },
          [columns, w](Index d, int v) { return columns + d * w + v * kLanes; },
          [to = result + j * w, w](int i, int v, Vec sum) { store(to + i * w + v * kLanes, sum); });
    }
    return result;
  }

  // In decoding, the weights have pushed the cache's rows out to main memory since the last token.
  void prefetch(Index from) const {
    for (Index j = from; j < std::min(from + kTileRows, keyCount); j++) {
      for (Index d = keyHead * a.headSize; d < (keyHead + 1) * a.headSize; d += 16) {
        __builtin_prefetch(a.key + keys[j].offset + d);
        __builtin_prefetch(a.value + keys[j].offset + d, 0, 2);
      }
    }
  }

  // The softmax before its division: exp(score - the lane's highest), and each lane's total.
  float* exponentiatedScores(float* totals) {
    float* scores = dotRows(a.key, a.query, scale);
    Bits laneBits;
    for (int i = 0; i < kLanes; i++) laneBits[i] = 1u << i;
    const Vec hidden = splat(-1e30f);
    for (Index lane = 0; lane < width; lane += kLanes) {
      Vec highest = hidden, total{};
      for (Index j = 0; j < keyCount; j++) {
        float* at = scores + j * width + lane;
        const Vec score = (laneBits & static_cast<Word>(keys[j].viewers >> lane)) != 0 ? load(at) : hidden;
        store(at, score);
        highest = maximum(score, highest);
      }
      for (float* at = scores + lane; at < scores + keyCount * width; at += width) {
        const Vec weight = exponential(load(at) - highest);
        store(at, weight);
        total += weight;
      }
      store(totals + lane, total);
    }
    return scores;
  }

  // A lane's row of `perQuery` = (sum over keys of weights[key][lane] * that key's row) / totals[lane]
  void weighRows(const float* weights, const float* rows, float* perQuery, const float* totals) {
    float* columns = take(a.headSize * width);
    const Index w = width;
    for (Index d = 0; d < a.headSize; d += kTileRows) {
      tile(
          a.headSize - d, vectors, keyCount,
          [from = rows + keyHead * a.headSize + d, at = keys](int i, Index j) {
            return from + at[j].offset + i;
          },
          [weights, w](Index j, int v) { return weights + j * w + v * kLanes; },
          [to = columns + d * w, totals, w](int i, int v, Vec sum) {
            store(to + i * w + v * kLanes, sum / load(totals + v * kLanes));
          });
    }
    for (Index lane = 0; lane < lanes; lane++) {
      float* to = perQuery + queryOffset(lane);
      for (Index d = 0; d < a.headSize; d++) to[d] = columns[d * width + lane];
    }
    free = columns;
  }

  // A key's row of `sums` += sum over lanes of weights[key][lane] * that lane's row of `perQuery`
  void addToKeys(const float* weights, const float* perQuery, float* sums) {
    const Index w = width, size = paddedSize;
    float* rows = take(lanes * size);
    for (Index lane = 0; lane < lanes; lane++) {
      float* to = rows + lane * size;
      std::fill(std::copy_n(perQuery + queryOffset(lane), a.headSize, to), to + size, 0.0f);
    }
    const Index step = size % kTileColumns ? 2 * kLanes : kTileColumns;
    for (Index j = 0; j < keyCount; j += kTileRows) {
      for (Index d = 0; d < size; d += step) {
        tile(
            keyCount - j, std::min(step, size - d) / kLanes, lanes,
            [from = weights + j * w, w](int i, Index lane) { return from + i * w + lane; },
            [from = rows + d, size](Index lane, int v) { return from + lane * size + v * kLanes; },
            [column = sums + d, at = keys + j, size](int i, int v, Vec sum) {
              float* to = column + at[i].slot * size + v * kLanes;
              store(to, load(to) + sum);
            });
      }
    }
  }
};

void attend(const Attention& a, float* out) {
  const Index bundles = Bundle::countFor(a);
  // Later queries see more keys, so starting with them leaves short tasks for the end.
  parallelFor(bundles * a.keyHeads, [&](Index task) {
    Bundle(a, task % a.keyHeads, bundles - 1 - task / a.keyHeads).forward(out);
  });
}

void attendBackward(const Attention& a, const float* dOut, float* dQuery, float* dKey, float* dValue) {
  // Bundles add to the same keys. Each of a fixed number of shares gets sums of its own, and those
  // are added in order, so there is neither a race nor any dependence on the thread count.
  constexpr Index kShares = 4;
  const Index size = roundUp(a.headSize, kLanes), plane = a.keys * size;
  float* sums = scratch<float>(kShared, a.keyHeads * kShares * 2 * plane);
  parallelFor(a.keyHeads * kShares, [&](Index task) {
    float* own = sums + task * 2 * plane;
    std::fill_n(own, 2 * plane, 0.0f);
    for (Index i = task % kShares; i < Bundle::countFor(a); i += kShares) {
      Bundle(a, task / kShares, i).backward(dOut, dQuery, own, own + plane);
    }
  });
  parallelFor(a.keyHeads * 2, [&](Index task) {
    const Index head = task / 2;
    for (Index key = 0; key < a.keys; key++) {
      const float* from = sums + (head * kShares * 2 + task % 2) * plane + key * size;
      float* to = (task % 2 ? dValue : dKey) + (key * a.keyHeads + head) * a.headSize;
      forVectors(a.headSize, [&](Index d, Index lanes) {
        Vec sum{};
        for (Index share = 0; share < kShares; share++) sum += load(from + share * 2 * plane + d);
        store(to + d, sum, lanes);
      });
    }
  });
}

}  // namespace
