// The functions that JavaScript calls; src/native/addon.ts lists their arguments. Each one checks
// every size and index before a kernel sees it. All tensor memory belongs to JavaScript.

#include <algorithm>
#include <atomic>
#include <cstring>
#include <optional>

#if defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

#include "arguments.h"
#include "attention-plan.h"
#include "pages.h"
#include "threads.h"

namespace {

// Slowest first.
std::vector<const Kernels*> supportedKernels() {
#if defined(__x86_64__)
  std::vector<const Kernels*> sets{&portable};
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return sets;
  sets.push_back(&avx2);
  if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512dq") ||
      !__builtin_cpu_supports("avx512bw") || !__builtin_cpu_supports("avx512vl"))
    return sets;
  sets.push_back(&avx512);
  if (!__builtin_cpu_supports("avx512vnni")) return sets;
  sets.push_back(&avx512vnni);
  if (__builtin_cpu_supports("avx512bf16")) sets.push_back(&avx512bf16);
  return sets;
#elif defined(__aarch64__)
#if defined(__linux__)
  if (!(getauxval(AT_HWCAP) & HWCAP_ASIMDDP)) return {&neon};
#endif
  return {&neon, &neondot};
#else
  return {&portable};
#endif
}

const std::vector<const Kernels*> supported = supportedKernels();
std::atomic<const Kernels*> chosen{supported.back()};
const Kernels& kernels() { return *chosen; }

void configure(Arguments& args) {
  chosen = supported[args.size(0, supported.size() - 1)];
  setThreadCount(args.size(1, 1024));
}

Storage readStorage(Arguments& args, Storage least = Storage::kF32) {
  return static_cast<Storage>(args.size(static_cast<Index>(least), static_cast<Index>(Storage::kInt4)));
}

Packed readPacked(Arguments& args) {
  Packed weight{nullptr, args.size(), args.size(), readStorage(args)};
  weight.words = args.array<Word>(weight.size());
  return weight;
}

void quantizeRows(Arguments& args) {
  const Storage storage = readStorage(args, Storage::kInt8);
  const Index count = args.size(0), inputs = args.size();
  const bool bf16 = args.flag();
  const std::uint8_t* rows = args.array<std::uint8_t>(count * inputs * (bf16 ? 2 : 4));
  kernels().quantizeRows(storage, rows, bf16, count, inputs,
                         args.array<Word>(count * rowWords(storage, inputs)));
}

void packRows(Arguments& args) {
  constexpr Index kRows = 16;
  const Packed weight = readPacked(args);
  const Index first = args.size(0, weight.outputs), count = args.size(0, weight.outputs - first);
  const Index rowBytes = weight.storage == Storage::kBf16 ? 2 * weight.inputs : 4 * weight.depth();
  const std::uint8_t* rows = args.array<std::uint8_t>(count * rowBytes);
  parallelFor(ceilDiv(count, kRows), [&](Index task) {
    for (Index i = task * kRows; i < std::min(count, (task + 1) * kRows); i++) {
      const std::uint8_t* from = rows + i * rowBytes;
      Word* to = weight.row(first + i);
      for (Index k = 0; k < rowBytes / 4; k++) std::memcpy(to + k * kPanel, from + 4 * k, 4);
      if (rowBytes % 4) to[rowBytes / 4 * kPanel] = from[rowBytes - 2] | from[rowBytes - 1] << 8;
    }
  });
}

void unpackRows(Arguments& args) {
  const Packed weight = readPacked(args);
  const auto ids = args.indices(args.size(0), 0, weight.outputs);
  float* out = args.array(ids.size() * weight.inputs);
  parallelFor(ids.size(), [&](Index i) { kernels().unpackRow(weight, ids[i], out + i * weight.inputs); });
}

// Some rows of several matrices laid end to end, and a matrix that has just those rows.
struct PickedRows {
  Index width;
  std::vector<float*> rows;
  float* together;

  explicit PickedRows(Arguments& args) : width(args.size()) {
    std::vector<float*> all;
    for (const auto& [data, length] : args.arrays()) {
      args.require(length % width == 0, "each part must be whole rows");
      for (Index at = 0; at < length; at += width) all.push_back(data + at);
    }
    for (std::int32_t row : args.indices(args.size(0), 0, all.size())) rows.push_back(all[row]);
    together = args.array(rows.size() * width);
  }
};

void gatherRows(Arguments& args) {
  const PickedRows picked(args);
  const Index count = picked.rows.size(), width = picked.width, step = ceilDiv(1 << 13, width);
  parallelFor(ceilDiv(count, step), [&](Index task) {
    for (Index i = task * step; i < std::min(count, (task + 1) * step); i++) {
      std::memmove(picked.together + i * width, picked.rows[i], width * sizeof(float));
    }
  });
}

// Adds each row to the one that gatherRows would have taken it from.
void scatterRows(Arguments& args) {
  const PickedRows picked(args);
  const float* from = picked.together;
  for (float* to : picked.rows) {
    for (Index i = 0; i < picked.width; i++) to[i] += *from++;
  }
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

void denseProduct(Arguments& args) {
  Product p{nullptr, 0, args.size(0), args.size(), args.size(), nullptr, 0, args.real(), {}};
  p.left = readMatrix(args, p.rows, p.depth);
  const Strided right = readMatrix(args, p.depth, p.columns);
  readOutput(args, p);
  kernels().denseProduct(p, right);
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

// Backward, `thin` is the gradient of x * down, and `down` takes the place of `up`.
template <bool Backward>
void packedProduct(Arguments& args) {
  const Packed weight = readPacked(args);
  const bool rounded = args.flag();
  Product p{nullptr, 0, args.size(0), weight.outputs, weight.inputs, nullptr, 0, 1, {}};
  if (Backward) std::swap(p.columns, p.depth);
  p.left = {args.array(p.rows * p.depth), p.depth, 1};
  readOutput(args, p);
  p.rulesOut = args.flag();
  LowRankTerm term{};
  std::vector<std::int32_t> bounds;
  if ((term.rank = args.size(0))) {
    term.thin = args.array(p.rows * term.rank);
    const float* wide = args.array(term.rank * p.columns);
    term.wide = Backward ? Strided{wide, 1, term.rank} : Strided{wide, p.columns, 1};
    bounds = readBands(args, term.rank, p.columns);
    term.bands = bandsOf(bounds);
  }
  (Backward ? kernels().packedProductBackward : kernels().packedProduct)(p, weight, term, rounded);
}

void lowRankBackward(Arguments& args) {
  LowRank l{nullptr, nullptr, nullptr, args.size(), args.size(), args.size(), args.size(), args.real(), {}};
  const auto bounds = readBands(args, l.rank, l.outputs);
  l.bands = bandsOf(bounds);
  l.x = args.array(l.rows * l.inputs);
  l.down = args.array(l.inputs * l.rank);
  l.up = args.array(l.rank * l.outputs);
  float *dOut = args.array(l.rows * l.outputs), *dThin = args.array(l.rows * l.rank),
        *dDown = args.array(l.inputs * l.rank);
  kernels().lowRankBackward(l, dOut, dThin, dDown, args.array(l.rank * l.outputs));
}

struct CheckedAttention : Attention {
  std::optional<AttentionPlan> plan;
  Index querySize, keySize;

  explicit CheckedAttention(Arguments& args) {
    queries = args.size(0);
    keys = args.size();
    heads = args.size(1, 4096);
    keyHeads = args.size(1, heads);
    headSize = args.size(1, 4096);
    args.require(heads % keyHeads == 0, "heads must be a multiple of key heads");
    const auto slots = args.indices(queries, 0, keys), parents = args.indices(keys, -1, keys);
    bool ordered = true;
    for (Index i = 0; i < keys; i++) ordered &= parents[i] < i;
    args.require(ordered, "a parent must come before its child");
    query = args.array(querySize = queries * heads * headSize);
    key = args.array(keySize = keys * keyHeads * headSize);
    value = args.array(keySize);
    plan.emplace(slots, parents);
    viewers = plan->viewers.data();
    spans = plan->spans.data();
    spanCount = plan->spans.size();
  }
};

void attend(Arguments& args) {
  const CheckedAttention a(args);
  kernels().attend(a, args.array(a.querySize));
}

void attendBackward(Arguments& args) {
  const CheckedAttention a(args);
  float *dOut = args.array(a.querySize), *dQuery = args.array(a.querySize);
  float *dKey = args.array(a.keySize), *dValue = args.array(a.keySize);
  kernels().attendBackward(a, dOut, dQuery, dKey, dValue);
}

Norm readNorm(Arguments& args) {
  Norm norm{nullptr, nullptr, args.size(0), args.size(), args.real(), args.flag()};
  norm.x = args.array(norm.rows * norm.width);
  norm.weight = args.array(norm.width);
  return norm;
}

void normalize(Arguments& args) {
  const Norm norm = readNorm(args);
  const float* bias = args.optionalArray(norm.width);
  kernels().normalize(norm, bias, args.array(norm.rows * norm.width));
}

void normalizeBackward(Arguments& args) {
  const Norm norm = readNorm(args);
  const Index size = norm.rows * norm.width;
  float *dOut = args.array(size), *dx = args.array(size);
  kernels().normalizeBackward(norm, dOut, dx, args.optionalArray(size));
}

void rotate(Arguments& args) {
  const Index rows = args.size(0), heads = args.size(1, 4096), half = args.size(1, 4096);
  const float sign = args.real();
  float *x = args.array(rows * heads * 2 * half), *angles = args.array(rows * 2 * half);
  const Index width = heads * 2 * half;
  kernels().rotate({x, angles, args.array(rows * width), rows, width, half, width, width, sign});
}

// Cuts rows into queries, keys and values, and turns the first two if there are angles. Or it undoes that.
void splitHeads(Arguments& args) {
  const Index rows = args.size(0), heads = args.size(1, 4096), keyHeads = args.size(1, 4096),
              half = args.size(1, 4096);
  const bool backward = args.flag();
  const Index widths[] = {heads * 2 * half, keyHeads * 2 * half, keyHeads * 2 * half},
              whole = widths[0] + 2 * widths[1];
  float *angles = args.optionalArray(rows * 2 * half), *joined = args.array(rows * whole);
  for (int i = 0; i < 3; joined += widths[i++]) {
    float *part = args.array(rows * widths[i]), *own = i < 2 ? angles : nullptr;
    kernels().rotate(backward ? Rotation{part, own, joined, rows, widths[i], half, widths[i], whole, -1}
                              : Rotation{joined, own, part, rows, widths[i], half, whole, widths[i], 1});
  }
}

void add(Arguments& args) {
  Index size;
  float *a = args.anyArray<float>(size), *b = args.array(size);
  kernels().add(a, b, size, args.array(size));
}

void swiglu(Arguments& args) {
  const Index rows = args.size(0), width = args.size();
  const float* gateAndUp = args.array(2 * rows * width);
  kernels().swiglu(gateAndUp, rows, width, args.array(rows * width));
}

void swigluBackward(Arguments& args) {
  const Index rows = args.size(0), width = args.size();
  const float *gateAndUp = args.array(2 * rows * width), *dOut = args.array(rows * width);
  kernels().swigluBackward(gateAndUp, dOut, rows, width, args.array(2 * rows * width));
}

void gelu(Arguments& args) {
  Index size;
  float *x = args.anyArray<float>(size), *dOut = args.optionalArray(size);
  kernels().gelu(x, dOut, size, args.array(size));
}

Softmax readSoftmax(Arguments& args) {
  Softmax s{nullptr, nullptr, args.size(0), args.size(), args.real()};
  s.logits = args.array(s.rows * s.width);
  s.summary = args.array(s.rows * 2);
  return s;
}

void summarize(Arguments& args) { kernels().summarize(readSoftmax(args)); }

void draw(Arguments& args) {
  const Softmax s = readSoftmax(args);
  const auto rows = args.indices(args.size(0), 0, s.rows);
  const double* uniforms = args.array<double>(rows.size());
  std::int32_t* tokens = args.array<std::int32_t>(rows.size());
  parallelFor(rows.size(), [&](Index i) { tokens[i] = kernels().draw(s, rows[i], uniforms[i]); });
}

void softmaxBackward(Arguments& args) {
  const Softmax s = readSoftmax(args);
  const auto tokens = args.indices(s.rows, 0, s.width);
  kernels().softmaxBackward(s, tokens.data(), args.array(s.rows * 2));
}

double sumOfSquares(Arguments& args) {
  Index size;
  const float* x = args.anyArray<float>(size);
  return kernels().sumOfSquares(x, size);
}

void adam(Arguments& args) {
  const AdamStep step{args.real(), args.real(), args.real(), args.real(),
                      args.real(), args.real(), args.real()};
  Index size;
  const float* gradient = args.anyArray<float>(size);
  const float* const in[] = {args.array(size), args.array(size), args.array(size)};
  float* const out[] = {args.array(size), args.array(size), args.array(size)};
  kernels().adam(step, gradient, in, size, out);
}

template <auto function>
void define(napi_env env, napi_value exports, const char* name) {
  const napi_callback call = [](napi_env env, napi_callback_info info) {
    napi_value result = nullptr;
    try {
      Arguments args(env, info);
      if constexpr (std::is_void_v<decltype(function(args))>)
        function(args);
      else
        napi_create_double(env, function(args), &result);
    } catch (const std::bad_alloc&) {
      napi_throw_error(env, "ENOMEM", "The native kernels ran out of memory");
    } catch (const std::exception& error) {
      napi_throw_range_error(env, nullptr, error.what());
    }
    return result;
  };
  napi_value value;
  napi_create_function(env, name, NAPI_AUTO_LENGTH, call, const_cast<char*>(name), &value);
  napi_set_named_property(env, exports, name, value);
}

napi_value describeInstructionSets(napi_env env) {
  napi_value list, entry, name, hasBf16Dot;
  napi_create_array(env, &list);
  for (std::size_t i = 0; i < supported.size(); i++) {
    napi_create_object(env, &entry);
    napi_create_string_utf8(env, supported[i]->name, NAPI_AUTO_LENGTH, &name);
    napi_get_boolean(env, supported[i]->hasBf16Dot, &hasBf16Dot);
    napi_set_named_property(env, entry, "name", name);
    napi_set_named_property(env, entry, "hasBf16Dot", hasBf16Dot);
    napi_set_element(env, list, i, entry);
  }
  return list;
}

}  // namespace

NAPI_MODULE_INIT() {
#define DEFINE(function) define<function>(env, exports, #function)
  DEFINE(configure), DEFINE(prepareBuffer), DEFINE(faultIn);
  DEFINE(quantizeRows), DEFINE(packRows), DEFINE(unpackRows), DEFINE(gatherRows), DEFINE(scatterRows);
  DEFINE(denseProduct), DEFINE(lowRankBackward), DEFINE(attend), DEFINE(attendBackward), DEFINE(splitHeads);
  DEFINE(normalize), DEFINE(normalizeBackward), DEFINE(rotate), DEFINE(swiglu), DEFINE(swigluBackward);
  DEFINE(gelu), DEFINE(add), DEFINE(summarize), DEFINE(draw), DEFINE(softmaxBackward);
  DEFINE(sumOfSquares), DEFINE(adam);
  define<packedProduct<false>>(env, exports, "packedProduct");
  define<packedProduct<true>>(env, exports, "packedProductBackward");
  napi_set_named_property(env, exports, "instructionSets", describeInstructionSets(env));
  return exports;
}
