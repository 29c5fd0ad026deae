// The functions that JavaScript calls; src/native/addon.ts lists their arguments. Each one checks
// every size and index before a kernel sees it. All tensor memory belongs to JavaScript.

#include "attention-calls.h"
#include "pages.h"
#include "product-calls.h"
#include "row-calls.h"

namespace {

void configure(Arguments& args) {
  const Kernels* wanted = supported[args.size(0, supported.size() - 1)];
  setThreadCount(args.size(1, 1024));
  chosen = wanted;
}

void finish(Arguments&) { finishCommands(); }

template <Command (*read)(Arguments&)>
void queued(Arguments& args) {
  enqueue(read(args));
}

// For a call whose arrays JavaScript reads or lets go of as soon as it returns.
template <Command (*read)(Arguments&)>
void awaited(Arguments& args) {
  enqueue(read(args));
  finishCommands();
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
#define DEFINE(name) define<name>(env, exports, #name)
#define QUEUED(name) define<queued<name>>(env, exports, #name)
#define AWAITED(name) define<awaited<name>>(env, exports, #name)
  DEFINE(configure), DEFINE(finish), DEFINE(prepareBuffer), DEFINE(faultIn);
  AWAITED(quantizeRows), AWAITED(packRows), AWAITED(sumsOfSquares);
  AWAITED(summarize), AWAITED(draw), AWAITED(softmaxBackward);
  QUEUED(unpackRows), QUEUED(gatherRows), QUEUED(scatterRows), QUEUED(copy), QUEUED(add), QUEUED(adam);
  QUEUED(denseProduct), QUEUED(packedProduct), QUEUED(packedProductBackward), QUEUED(lowRankBackward);
  QUEUED(attend), QUEUED(attendBackward), QUEUED(splitHeads), QUEUED(rotate);
  QUEUED(normalize), QUEUED(normalizeBackward), QUEUED(gate), QUEUED(gateBackward), QUEUED(gelu),
      QUEUED(multiply);
  napi_set_named_property(env, exports, "instructionSets", describeInstructionSets(env));
  // Node frees the arrays as it ends, so no command may be left by then. Its error no longer matters.
  const auto beforeTheEnd = [](void*) {
    try {
      finishCommands();
    } catch (const std::bad_alloc&) {
    }
  };
  napi_add_env_cleanup_hook(env, beforeTheEnd, env);
  return exports;
}
