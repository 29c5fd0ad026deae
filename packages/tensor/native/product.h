// Matrix products. The kinds of right operand differ only in how they hand over a block.
#pragma once

#include "threads.h"
#include "tile.h"

namespace {

// Fixed, because the places where partial sums are added decide the result's last bits.
constexpr Index kBlockDepth = 384;
constexpr Index kBlockRows = 768;
constexpr Index kTilesPerTask = 4;
// Fewer multiplications than this are not worth another thread.
constexpr Index kTaskWork = 1 << 13;
constexpr Index kPrefetchWords = 512;

// Up to kBlockDepth by kTileColumns words of the right operand.
struct Block {
  const Word* words;
  Index depthStride, panelStride;
};

// Room for a block that must be rearranged first, as words[depth][kTileColumns].
Word* blockScratch() { return scratch<Word>(kPerTask, kBlockDepth * kTileColumns); }
Block rearranged(const Word* words) { return {words, kTileColumns, kPanel}; }

// A column of tiles of the result: out = start + scale * sum.
struct Output {
  float* out;
  const float* start;
  Index stride, startStride;
  float scale;

  INLINE void operator()(int i, int v, Vec sum, Index lanes = kLanes) const {
    const Vec base = load(start + i * startStride + v * kLanes, lanes);
    store(out + i * stride + v * kLanes, multiplyAdd(sum, splat(scale), base), lanes);
  }
};

constexpr float kZeros[kTileColumns] = {};

template <Format F>
void multiplyBlock(Index rows, Index width, Index depth, Strided left, Block block, Output output) {
  const auto right = [block](Index k, int v) {
    const Word* words = block.words + k * block.depthStride + v * kLanes / kPanel * block.panelStride;
    if (v * kLanes % kPanel == 0) __builtin_prefetch(words + kPrefetchWords);
    return words + v * kLanes % kPanel;
  };
  // Tiles store whole vectors. Those at a ragged edge go to a buffer first, which keeps tests out of the
  // tile.
  float edge[kTileRows * kTileColumns];
  const Output toEdge{edge, kZeros, kTileColumns, 0, 1};
  for (Index row = 0; row < rows; row += kTileRows) {
    const auto numbers = [left](int i, Index k) {
      return left.data + i * left.rowStride + k * (F == Format::kFloats ? left.columnStride : 1);
    };
    tile<F>(rows - row, ceilDiv(width, kLanes), depth, numbers, right, width % kLanes ? toEdge : output);
    for (int i = 0; width % kLanes && i < std::min(kTileRows, rows - row); i++) {
      forVectors(width, [&](Index at, Index lanes) {
        output(i, at / kLanes, load(edge + i * kTileColumns + at), lanes);
      });
    }
    left.data += kTileRows * left.rowStride;
    output.out += kTileRows * output.stride;
    output.start += kTileRows * output.startStride;
  }
}

// Here p.depth counts words. blockAt(column, width, k, depth) gives that part of the right operand.
template <Format F, class BlockAt>
void multiply(const Product& p, BlockAt blockAt) {
  if (p.rows == 0) return;
  const Index wanted = std::clamp<Index>(p.rows * p.columns * p.depth / kTaskWork, 1, 4 * threadCount());
  const Index tiles = ceilDiv(p.columns, kTileColumns);
  const Index taskColumns = std::clamp<Index>(tiles / wanted, 1, kTilesPerTask) * kTileColumns;
  const Index columnTasks = ceilDiv(p.columns, taskColumns);
  const Index rowTasks = std::max(ceilDiv(p.rows, kBlockRows), wanted / columnTasks);
  const Index taskRows = roundUp(ceilDiv(p.rows, rowTasks), kTileRows);
  const Index blockDepth = ceilDiv(p.depth, ceilDiv(p.depth, kBlockDepth));

  parallelFor(ceilDiv(p.rows, taskRows) * columnTasks, [&](Index task) {
    const Index row = task / columnTasks * taskRows, first = task % columnTasks * taskColumns;
    for (Index k = 0; k < p.depth; k += blockDepth) {
      const Index depth = std::min(blockDepth, p.depth - k);
      Strided left = p.left;
      left.data += row * left.rowStride + k * (F == Format::kWidened ? 2 : left.columnStride);
      for (Index column = first; column < std::min(first + taskColumns, p.columns); column += kTileColumns) {
        const Index width = std::min(kTileColumns, p.columns - column);
        float* out = p.out + row * p.columns + column;
        Output output{out, out, p.columns, p.columns, p.scale};
        if (k == 0) {
          output.start = p.start ? p.start + row * p.startStride + column : kZeros;
          output.startStride = p.start ? p.startStride : 0;
        }
        multiplyBlock<F>(std::min(taskRows, p.rows - row), width, depth, left,
                         blockAt(column, width, k, depth), output);
      }
    }
  });
}

// Copies a block whose word (k, column) is at address(k, column), and pads it with zeros.
template <class Address>
Block copyBlock(Index width, Index depth, Address address) {
  Word* words = blockScratch();
  if (width % kLanes) std::fill_n(words, depth * kTileColumns, 0);
  for (Index first = 0; first < depth; first += kPanel) {
    const Index last = std::min(first + kPanel, depth);
    for (Index column = 0; column < width; column++) {
      for (Index k = first; k < last; k++)
        std::memcpy(words + k * kTileColumns + column, address(k, column), 4);
    }
  }
  return rearranged(words);
}

void denseProduct(const Product& p, Strided right) {
  // Several tasks would each turn the same few columns, as in LoRA's backward pass, so turn them once.
  if (right.columnStride != 1 && p.columns <= kTileColumns) {
    float* turned = scratch<float>(kShared, p.depth * p.columns);
    parallelFor(ceilDiv(p.depth, kBlockDepth), [&](Index task) {
      for (Index k = task * kBlockDepth; k < std::min(p.depth, (task + 1) * kBlockDepth); k++) {
        for (Index j = 0; j < p.columns; j++)
          turned[k * p.columns + j] = right.data[k * right.rowStride + j * right.columnStride];
      }
    });
    right = {turned, p.columns, 1};
  }
  multiply<Format::kFloats>(p, [right](Index column, Index width, Index k, Index depth) {
    const float* corner = right.data + k * right.rowStride + column * right.columnStride;
    if (right.columnStride == 1 && width % kLanes == 0) {
      return Block{reinterpret_cast<const Word*>(corner), right.rowStride, kPanel};
    }
    return copyBlock(width, depth,
                     [&](Index i, Index j) { return corner + i * right.rowStride + j * right.columnStride; });
  });
}

// The backward product sums over outputs, so it needs words that pair neighbouring outputs. Two
// adjacent packed words hold a 2 by 2 square of weights; swapping its middle two transposes it.
Block transposePairs(const Packed& weight, Index column, Index width, Index k, Index depth) {
  Word* words = blockScratch();
  if (width % kLanes) std::fill_n(words, depth * kTileColumns, 0);
  const Index pairs = ceilDiv(width, 2);
  for (Index i = 0; i < depth; i++) {
    const Word* from = weight.row(2 * (k + i)) + column / 2 * kPanel;
    for (Index j = (k + i) % 8; j < pairs; j += 8)
      __builtin_prefetch(from + (2 * weight.depth() + j) * kPanel);
    std::uint64_t squares[kTileColumns / 2];
    for (Index j = 0; j < pairs; j++) std::memcpy(squares + j, from + j * kPanel, 8);
    for (Index j = 0; j < pairs; j++) {
      const std::uint64_t differing = (squares[j] ^ squares[j] >> 16) & 0xffff0000;
      const std::uint64_t square = squares[j] ^ differing ^ differing << 16;
      std::memcpy(words + i * kTileColumns + 2 * j, &square, 8);
    }
  }
  return rearranged(words);
}

// Rewrites the left operand with `width` floats a row, by convert(from, to).
template <class Convert>
Strided convertRows(const Product& p, Index width, Convert convert) {
  constexpr Index kRows = 32;
  const Index stride =
      roundUp(width, kPanel) | kPanel;  // An odd number of cache lines spreads rows over the cache.
  float* converted = scratch<float>(kShared, p.rows * stride);
  parallelFor(ceilDiv(p.rows, kRows), [&](Index task) {
    for (Index row = task * kRows; row < std::min(p.rows, (task + 1) * kRows); row++) {
      convert(p.left.data + row * p.left.rowStride, converted + row * stride);
    }
  });
  return {converted, stride, 1};
}

void packedProduct(const Product& p, const Packed& weight, bool backward, [[maybe_unused]] bool rounded) {
  const auto blockAt = [&](Index column, Index width, Index k, Index depth) {
    if (!backward) return Block{weight.row(column) + k * kPanel, kPanel, weight.depth() * kPanel};
    if (weight.bf16) return transposePairs(weight, column, width, k, depth);
    return copyBlock(width, depth,
                     [&](Index i, Index j) { return weight.row(k + i) + (column + j) * kPanel; });
  };
  if (!weight.bf16) return multiply<Format::kFloats>(p, blockAt);

  Product paired = p;
  paired.depth = ceilDiv(p.depth, 2);
#if defined(__AVX512BF16__)
  if (rounded) {
    paired.left = convertRows(p, paired.depth, [&](const float* from, float* to) {
      forVectors(p.depth, [&](Index i, Index lanes) {
        const __m256bh halves = _mm512_cvtneps_pbh(load(from + i, lanes));
        std::memcpy(to + i / 2, &halves, sizeof halves);
      });
    });
    return multiply<Format::kDot>(paired, blockAt);
  }
#endif
  if (p.depth % 2) {
    paired.left = convertRows(p, p.depth + 1,
                              [&](const float* from, float* to) { *std::copy_n(from, p.depth, to) = 0; });
  }
  multiply<Format::kWidened>(paired, blockAt);
}

}  // namespace
