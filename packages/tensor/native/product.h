// How a matrix product is cut up: into strips of columns, which threads share, then into blocks along the
// sum, then into tiles. Here too is the product of two float matrices.
#pragma once

#include "threads.h"
#include "tile.h"

namespace {

// Fewer multiplications than this are not worth another thread.
constexpr Index kTaskWork = 1 << 13;

constexpr float kZeros[kGroup] = {};

// A part of the result: out = start + scale * sum.
struct Output {
  float* out;
  const float* start;
  Index stride, startStride;
  float scale;

  INLINE void operator()(int i, int v, Vec sum, Index lanes = kLanes) const {
    const Vec base = load(start + i * startStride + v * kLanes, lanes);
    store(out + i * stride + v * kLanes, multiplyAdd(sum, splat(scale), base), lanes);
  }

  Output from(Index row, Index column) const {
    return {out + row * stride + column, start + row * startStride + column, stride, startStride, scale};
  }
};

// Some rows of one strip of the result. Blocks are added to it one after another.
struct Strip {
  Index row, rows, column, width;
  Output output;
  bool rulesOut = false;

  // The output for the next block. Only the first block's has the product's start.
  Output take() {
    const Output taken = output;
    output.start = output.out;
    output.startStride = output.stride;
    return taken;
  }
};

// Up to so many rows and columns of a product's result, from a corner on.
Strip stripOf(const Product& p, Index row, Index rows, Index column, Index width) {
  const float* start = p.start ? p.start + row * p.startStride + column : kZeros;
  const Output output{p.out + row * p.outStride + column, start, p.outStride, p.start ? p.startStride : 0,
                      p.scale};
  return {row, std::min(rows, p.rows - row), column, std::min(width, p.columns - column), output, p.rulesOut};
}

// Calls compute(strip) for strips of `width` columns that cover the result. A task's strips are neighbours.
template <class Compute>
void forStrips(const Product& p, Index width, Compute compute) {
  constexpr Index kFewRows = 32, kRowStep = 24, kMostRows = 1536;
  if (p.rows == 0) return;
  // With few rows the time goes on reading weights, and long runs of them are read fastest.
  const Index most = threadCount() * (threadCount() == 1 || p.rows <= kFewRows ? 1 : 6);
  const Index wanted = std::clamp<Index>(p.rows * p.columns * p.depth / kTaskWork, 1, most);
  const Index strips = ceilDiv(p.columns, width), across = std::min(strips, wanted);
  const Index down = std::max(ceilDiv(p.rows, kMostRows), wanted / across);
  const Index taskRows = roundUp(ceilDiv(p.rows, down), kRowStep);

  // Nine tasks would leave one of two threads idle for the last, so that one is cut in halves.
  const Index tasks = ceilDiv(p.rows, taskRows) * across;
  const Index halved = taskRows > 2 * kFewRows ? tasks % threadCount() : 0;

  parallelFor(tasks + halved, [&](Index piece) {
    const Index task = piece < tasks ? piece : piece - halved, share = task % across;
    const Index half = roundUp(taskRows / 2, kRowStep), skipped = piece < tasks ? 0 : half;
    const Index row = task / across * taskRows + skipped;
    const Index rows = task < tasks - halved ? taskRows : skipped ? taskRows - half : half;
    for (Index i = share * strips / across; row < p.rows && i < (share + 1) * strips / across; i++) {
      Strip strip = stripOf(p, row, rows, i * width, width);
      compute(strip);
    }
  });
}

// Calls compute(k, depth) for equal blocks of up to `most`. Where partial sums are added decides the result's
// last bits, so `most` must depend on neither the rows nor the threads.
template <class Compute>
INLINE void forBlocks(Index depth, Index most, Compute compute) {
  const Index step = ceilDiv(depth, ceilDiv(depth, most));
  for (Index k = 0; k < depth; k += step) compute(k, std::min(step, depth - k));
}

// Where every logit of a tile is ruled out, its start is its result. Under a grammar, that is most of the
// vocabulary.
bool passOverRuledOut(const Output& output, Index rows, Index width) {
  Vec highs = splat(-INFINITY);
  if (width % kLanes) return false;
  for (Index i = 0; i < rows; i++) {
    for (Index at = 0; at < width; at += kLanes)
      highs = maximum(highs, load(output.start + i * output.startStride + at));
  }
  if (!(highestLane(highs) <= -1e9f)) return false;
  for (Index i = 0; i < rows; i++) {
    for (Index at = 0; at < width; at += kLanes) output(i, at / kLanes, Vec{});
  }
  return true;
}

// Calls compute(row, column, output) for each tile of a strip, to add one block. Tiles store whole vectors.
// Those at a ragged edge go to a buffer first, which keeps tests out of the tile.
template <class S, class Compute>
INLINE void forTiles(Strip& strip, Index storedColumns, Compute compute) {
  const Output whole = strip.take();
  float edge[S::kRows * S::kColumns];
  for (Index row = 0; row < strip.rows; row += S::kRows) {
    const Index rows = std::min(S::kRows, strip.rows - row);
    for (Index column = 0; column < strip.width; column += S::kColumns) {
      const Index width = std::min(S::kColumns, strip.width - column);
      const Output output = whole.from(row, column);
      if (strip.rulesOut && passOverRuledOut(output, rows, width)) continue;
      for (Index i = 0; i < rows; i++) {
        for (Index at = 0; at < width; at += kLineFloats)
          __builtin_prefetch(output.out + i * output.stride + at);
      }
      const bool ragged = width % storedColumns != 0;
      compute(row, column, ragged ? Output{edge, kZeros, S::kColumns, 0, 1} : output);
      for (int i = 0; ragged && i < rows; i++) {
        forVectors(width, [&](Index at, Index lanes) {
          output(i, at / kLanes, load(edge + i * S::kColumns + at), lanes);
        });
      }
    }
  }
}

// At step k of a tile over `left`, asks for a little of the next tile's rows. They are too short for the
// processor to foresee.
INLINE void prefetchNextRows(Strided left, Index rows, Index k) {
  prefetch(left.data + (rows + (k & 7)) * left.rowStride + (k & ~7));
}

// Adds left * right to a strip, where right's rows are `stride` apart, and padded to whole vectors.
template <class S>
void addFloats(Strip& strip, Index depth, Strided left, const float* right, Index stride) {
  constexpr Index kRowsAhead = 32;
  forTiles<S>(strip, kLanes, [&](Index row, Index column, Output output) {
    tile<S>(
        strip.rows - row, ceilDiv(strip.width - column, kLanes), depth,
        [from = left.from(row, 0)](int i, Index k) { return from.from(i, k).data; },
        [from = right + column, stride, rows = left.from(row, 0)](Index k, int v) {
          if (v == 0) prefetchNextRows(rows, S::kRows, k);
          if (v * kLanes % kLineFloats == 0) prefetch(from + (k + kRowsAhead) * stride + v * kLanes);
          return from + k * stride + v * kLanes;
        },
        FromZero(), output);
  });
}

// to[column][row] = from[row][column]
void copyTransposed(const float* from, Index fromStride, Index rows, Index columns, float* to,
                    Index toStride) {
  forVectors(rows, [&](Index row, Index height) {
    forVectors(columns, [&](Index column, Index width) {
      Vec square[kLanes];
      UNROLL for (int i = 0; i < kLanes; i++) {
        square[i] = i < height ? load(from + (row + i) * fromStride + column, width) : Vec{};
      }
      transpose(square);
      UNROLL for (int i = 0; i < kLanes; i++) {
        if (i < width) store(to + (column + i) * toStride + row, square[i], height);
      }
    });
  });
}

// Adds left * right to a strip, where these are the whole matrices. One of right's strides is 1.
template <class S>
void addProduct(Strip& strip, Index depth, Strided left, Strided right) {
  constexpr Index kBlockDepth = 1024;
  const Index width = strip.width, padded = roundUp(width, kLanes);
  forBlocks(depth, kBlockDepth, [&](Index k, Index count) {
    const Strided rows = left.from(strip.row, k), block = right.from(k, strip.column);
    const bool isCompact = block.rowStride == width || strip.rows <= 6 * S::kRows;
    if (block.columnStride == 1 && width == padded && isCompact)
      return addFloats<S>(strip, count, rows, block.data, block.rowStride);
    float* copy = scratch<float>(kPerTask, count * padded);
    if (width < padded) std::fill_n(copy, count * padded, 0.0f);
    if (block.columnStride != 1) copyTransposed(block.data, block.columnStride, width, count, copy, padded);
    for (Index i = 0; block.columnStride == 1 && i < count; i++) {
      forVectors(width, [&](Index at, Index lanes) {
        store(copy + i * padded + at, load(block.from(i, at).data, lanes));
      });
    }
    addFloats<S>(strip, count, rows, copy, padded);
  });
}

void denseProduct(const Product& p, Strided right) {
  forStrips(p, kPanel, [&](Strip& strip) { addProduct<Tall>(strip, p.depth, p.left, right); });
}

}  // namespace
