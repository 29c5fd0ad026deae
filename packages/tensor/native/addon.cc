// The functions that JavaScript calls; src/native/addon.ts lists their arguments. Each one checks
// every size and index before a kernel sees it. All tensor memory belongs to JavaScript.

#include <algorithm>
#include <atomic>
#include <cstring>

#include "arguments.h"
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
  if (__builtin_cpu_supports("avx512bf16")) sets.push_back(&avx512bf16);
  return sets;
#elif defined(__aarch64__)
  return {&neon};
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

Packed readPacked(Arguments& args) {
  Packed weight{nullptr, args.size(), args.size(), args.flag()};
  weight.words = args.array<Word>(weight.size());
  return weight;
}

void packRows(Arguments& args) {
  const Packed weight = readPacked(args);
  const Index first = args.size(0, weight.outputs), count = args.size(0, weight.outputs - first);
  const Index rowBytes = weight.inputs * (weight.bf16 ? 2 : 4);
  const std::uint8_t* rows = args.array<std::uint8_t>(count * rowBytes);
  parallelFor(ceilDiv(count, kPanel), [&](Index task) {
    for (Index i = task * kPanel; i < std::min(count, (task + 1) * kPanel); i++) {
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
  for (std::int32_t id : ids) {
    const Word* from = weight.row(id);
    for (Index k = 0; k < weight.inputs; k++) {
      const Word bits = weight.bf16 ? from[k / 2 * kPanel] >> (k % 2 * 16) << 16 : from[k * kPanel];
      std::memcpy(out++, &bits, 4);
    }
  }
}

void copyRows(Arguments& args) {
  const Index width = args.size(), count = args.size(0);
  Index length;
  const float* from = args.anyArray<float>(length);
  const auto fromRows = args.indices(count, 0, length / width);
  float* to = args.anyArray<float>(length);
  const auto toRows = args.indices(count, 0, length / width);
  const Index step = ceilDiv(1 << 12, width);
  parallelFor(ceilDiv(count, step), [&](Index task) {
    for (Index i = task * step; i < std::min(count, (task + 1) * step); i++) {
      std::memmove(to + toRows[i] * width, from + fromRows[i] * width, width * sizeof(float));
    }
  });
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
}

void denseProduct(Arguments& args) {
  Product p{nullptr, args.size(0), args.size(), args.size(), nullptr, 0, args.real(), {}};
  p.left = readMatrix(args, p.rows, p.depth);
  const Strided right = readMatrix(args, p.depth, p.columns);
  readOutput(args, p);
  kernels().denseProduct(p, right);
}

void packedProduct(Arguments& args) {
  const Packed weight = readPacked(args);
  const bool backward = args.flag(), rounded = args.flag();
  Product p{nullptr, args.size(0), weight.outputs, weight.inputs, nullptr, 0, 1, {}};
  if (backward) std::swap(p.columns, p.depth);
  p.left = {args.array(p.rows * p.depth), p.depth, 1};
  readOutput(args, p);
  kernels().packedProduct(p, weight, backward, rounded);
}

struct CheckedAttention : Attention {
  std::vector<std::int32_t> slotCopy, parentCopy;
  Index querySize, keySize;

  explicit CheckedAttention(Arguments& args) {
    queries = args.size(0);
    keys = args.size();
    heads = args.size(1, 4096);
    keyHeads = args.size(1, heads);
    headSize = args.size(1, 4096);
    args.require(heads % keyHeads == 0, "heads must be a multiple of key heads");
    slots = (slotCopy = args.indices(queries, 0, keys)).data();
    parents = (parentCopy = args.indices(keys, -1, keys)).data();
    bool ordered = true;
    for (Index i = 0; i < keys; i++) ordered &= parents[i] < i;
    args.require(ordered, "a parent must come before its child");
    query = args.array(querySize = queries * heads * headSize);
    key = args.array(keySize = keys * keyHeads * headSize);
    value = args.array(keySize);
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
  kernels().rotate(x, angles, rows, heads, half, sign, args.array(rows * heads * 2 * half));
}

template <auto Kernels::*kernel>
void binary(Arguments& args) {
  Index size;
  float *a = args.anyArray<float>(size), *b = args.array(size);
  (kernels().*kernel)(a, b, size, args.array(size));
}

void swigluBackward(Arguments& args) {
  Index size;
  float *gate = args.anyArray<float>(size), *up = args.array(size), *dOut = args.array(size),
        *dGate = args.array(size);
  kernels().swigluBackward(gate, up, dOut, size, dGate, args.array(size));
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
  DEFINE(configure), DEFINE(prepareBuffer), DEFINE(faultIn), DEFINE(packRows), DEFINE(unpackRows),
      DEFINE(copyRows);
  DEFINE(denseProduct), DEFINE(packedProduct), DEFINE(attend), DEFINE(attendBackward);
  DEFINE(normalize), DEFINE(normalizeBackward), DEFINE(rotate), DEFINE(swigluBackward), DEFINE(gelu);
  DEFINE(summarize), DEFINE(draw), DEFINE(softmaxBackward), DEFINE(sumOfSquares), DEFINE(adam);
  define<binary<&Kernels::swiglu>>(env, exports, "swiglu");
  define<binary<&Kernels::add>>(env, exports, "add");
  napi_set_named_property(env, exports, "instructionSets", describeInstructionSets(env));
  return exports;
}
