// Compiled once for each instruction set, with INSTRUCTION_SET naming the table to define.
#include "attention.h"
#include "low-rank.h"
#include "packed-backward.h"
#include "rows.h"
#include "softmax.h"

#define QUOTED(name) #name
#define NAME_OF(name) QUOTED(name)

#if defined(__AVX512BF16__)
constexpr bool kHasBf16Dot = true;
#else
constexpr bool kHasBf16Dot = false;
#endif

const Kernels INSTRUCTION_SET = {
    NAME_OF(INSTRUCTION_SET),
    kHasBf16Dot,
    denseProduct,
    packedProduct,
    packedProductBackward,
    lowRankBackward,
    unpackRow,
    quantizeRows,
    attend,
    attendBackward,
    normalize,
    normalizeBackward,
    rotate,
    gate,
    gateBackward,
    multiply,
    gelu,
    add,
    summarize,
    draw,
    softmaxBackward,
    sumOfSquares,
    adam,
};
