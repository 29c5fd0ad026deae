// Reads a call's arguments in order, and throws unless each has the type and size asked for.
#pragma once

#include <node_api.h>

#include <cmath>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "kernels.h"

class Arguments {
 public:
  const napi_env env;

  Arguments(napi_env env, napi_callback_info info) : env(env) {
    std::size_t count = kMost;
    void* data;
    napi_get_cb_info(env, info, &count, values_, nullptr, &data);
    function_ = static_cast<const char*>(data);
  }

  void require(bool holds, const char* rule) const {
    if (!holds) throw std::invalid_argument(std::string(function_) + ": " + rule);
  }

  double number() {
    double value;
    if (napi_get_value_double(env, values_[next_++], &value) != napi_ok) reject("a number");
    return value;
  }

  float real() { return static_cast<float>(number()); }

  // The upper bound keeps a product of two sizes, or of an array's length and a size, within an Index.
  Index size(Index least = 1, Index most = 1 << 28) {
    const double value = number();
    if (!(value >= least && value <= most && value == std::floor(value))) {
      reject("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
    }
    return static_cast<Index>(value);
  }

  bool flag() {
    bool value;
    if (napi_get_value_bool(env, values_[next_++], &value) != napi_ok) reject("true or false");
    return value;
  }

  // An array of any length, which is stored in `length`.
  template <class T>
  T* anyArray(Index& length) {
    return dataOf<T>(values_[next_++], length);
  }

  // A list of float arrays, with their lengths.
  std::vector<std::pair<float*, Index>> arrays() {
    const napi_value list = values_[next_++];
    std::uint32_t count;
    if (napi_get_array_length(env, list, &count) != napi_ok) reject("a list");
    std::vector<std::pair<float*, Index>> parts(count);
    for (std::uint32_t i = 0; i < count; i++) {
      napi_value part = nullptr;
      napi_get_element(env, list, i, &part);
      parts[i].first = dataOf<float>(part, parts[i].second);
    }
    return parts;
  }

  template <class T = float>
  T* array(Index expected) {
    Index length;
    T* data = anyArray<T>(length);
    if (length != expected)
      reject("an array of " + std::to_string(expected) + " values, not " + std::to_string(length));
    return data;
  }

  napi_value last() const { return values_[next_ - 1]; }

  // Steps over the next argument if it is undefined.
  bool absent() {
    napi_valuetype type;
    napi_typeof(env, values_[next_], &type);
    return type == napi_undefined && ++next_;
  }

  float* optionalArray(Index expected) { return absent() ? nullptr : array(expected); }

  // Indices are copied, so that no output that shares their memory can change them once checked.
  std::vector<std::int32_t> indices(Index count, Index least, Index end) {
    return copyIndices(array<std::int32_t>(count), count, least, end);
  }

  std::vector<std::int32_t> anyIndices(Index least, Index end) {
    Index count;
    const std::int32_t* data = anyArray<std::int32_t>(count);
    return copyIndices(data, count, least, end);
  }

 private:
  static constexpr std::size_t kMost = 20;
  napi_value values_[kMost];
  const char* function_;
  int next_ = 0;

  template <class T>
  T* dataOf(napi_value value, Index& length) const {
    constexpr napi_typedarray_type wanted = std::is_same_v<T, float>          ? napi_float32_array
                                            : std::is_same_v<T, double>       ? napi_float64_array
                                            : std::is_same_v<T, std::int32_t> ? napi_int32_array
                                            : std::is_same_v<T, Word>         ? napi_uint32_array
                                                                              : napi_uint8_array;
    napi_typedarray_type type;
    std::size_t count;
    void* data;
    const napi_status status = napi_get_typedarray_info(env, value, &type, &count, &data, nullptr, nullptr);
    if (status != napi_ok || type != wanted) reject("a typed array of the right kind");
    length = count;
    return static_cast<T*>(data);
  }

  std::vector<std::int32_t> copyIndices(const std::int32_t* data, Index count, Index least, Index end) const {
    std::vector<std::int32_t> copy(data, data + count);
    bool inside = true;
    for (std::int32_t index : copy) inside &= index >= least && index < end;
    if (!inside) reject("indices from " + std::to_string(least) + " to " + std::to_string(end - 1));
    return copy;
  }

  [[noreturn]] void reject(const std::string& wanted) const {
    throw std::invalid_argument(std::string(function_) + ": argument " + std::to_string(next_) + " must be " +
                                wanted);
  }
};
