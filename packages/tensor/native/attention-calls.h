// The calls for attention, and for the heads that go into it.
#pragma once

#include <memory>

#include "arguments.h"
#include "attention-plan.h"
#include "instruction-sets.h"
#include "threads.h"

namespace {

// All layers of a pass have one tree, so the last plan is kept.
std::shared_ptr<const AttentionPlan> planFor(std::vector<std::int32_t> slots,
                                             std::vector<std::int32_t> parents) {
  thread_local std::vector<std::int32_t> lastSlots, lastParents;
  thread_local std::shared_ptr<const AttentionPlan> plan;
  if (plan && slots == lastSlots && parents == lastParents) return plan;
  plan = std::make_shared<AttentionPlan>(slots, parents);
  lastSlots = std::move(slots);
  lastParents = std::move(parents);
  return plan;
}

struct CheckedAttention : Attention {
  std::shared_ptr<const AttentionPlan> plan;
  Index querySize, keySize;

  explicit CheckedAttention(Arguments& args) {
    queries = args.size(0);
    keys = args.size();
    heads = args.size(1, 4096);
    keyHeads = args.size(1, heads);
    headSize = args.size(1, 4096);
    window = args.size();
    scale = args.real();
    args.require(heads % keyHeads == 0, "heads must be a multiple of key heads");
    auto slots = args.indices(queries, 0, keys), parents = args.indices(keys, -1, keys);
    bool ordered = true;
    for (Index i = 0; i < keys; i++) ordered &= parents[i] < i;
    args.require(ordered, "a parent must come before its child");
    query = args.array(querySize = queries * heads * headSize);
    key = args.array(keySize = keys * keyHeads * headSize);
    value = args.array(keySize);
    plan = planFor(std::move(slots), std::move(parents));
    viewers = plan->viewers.data();
    spans = plan->spans.data();
    spanCount = plan->spans.size();
  }
};

Command attend(Arguments& args) {
  const CheckedAttention a(args);
  return [a, out = args.array(a.querySize)] { kernels().attend(a, out); };
}

Command attendBackward(Arguments& args) {
  const CheckedAttention a(args);
  float *dOut = args.array(a.querySize), *dQuery = args.array(a.querySize);
  float *dKey = args.array(a.keySize), *dValue = args.array(a.keySize);
  return [=] { kernels().attendBackward(a, dOut, dQuery, dKey, dValue); };
}

Command rotate(Arguments& args) {
  const Index rows = args.size(0), heads = args.size(1, 4096), half = args.size(1, 4096);
  const float sign = args.real();
  const Index width = heads * 2 * half;
  float *x = args.array(rows * width), *angles = args.array(rows * 2 * half), *out = args.array(rows * width);
  return [=] { kernels().rotate({x, angles, out, rows, width, half, width, width, sign}); };
}

// Cuts rows into queries, keys and values, and turns the first two if there are angles. Or it undoes that.
Command splitHeads(Arguments& args) {
  const Index rows = args.size(0), heads = args.size(1, 4096), keyHeads = args.size(1, 4096),
              half = args.size(1, 4096);
  const bool backward = args.flag();
  const Index widths[] = {heads * 2 * half, keyHeads * 2 * half, keyHeads * 2 * half},
              whole = widths[0] + 2 * widths[1];
  float *angles = args.optionalArray(rows * 2 * half), *joined = args.array(rows * whole);
  Rotation moves[3];
  for (int i = 0; i < 3; joined += widths[i++]) {
    float *part = args.array(rows * widths[i]), *own = i < 2 ? angles : nullptr;
    moves[i] = backward ? Rotation{part, own, joined, rows, widths[i], half, widths[i], whole, -1}
                        : Rotation{joined, own, part, rows, widths[i], half, whole, widths[i], 1};
  }
  return [=] {
    for (const Rotation& move : moves) kernels().rotate(move);
  };
}

}  // namespace
