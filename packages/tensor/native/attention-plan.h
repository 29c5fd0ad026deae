// Cuts a token tree into the spans that attention.h multiplies by. Keys that no query sees are left out.
#pragma once

#include <vector>

#include "kernels.h"

struct AttentionPlan {
  std::vector<Viewer> viewers;
  std::vector<Span> spans;

  // Query i sits at slots[i], and sees that slot and its ancestors. Parents precede their children.
  AttentionPlan(const std::vector<std::int32_t>& slots, const std::vector<std::int32_t>& parents)
      : viewers(slots.size()) {
    // In depth-first order, the queries at and below a key are neighbours: its own first, then each child's.
    struct Key {
      std::int32_t own, below, nextViewer, length, span;
    };
    std::vector<Key> all(parents.size() + 1);
    Key* const keys = all.data() + 1;
    for (std::int32_t slot : slots) keys[slot].own++;
    for (Index slot = parents.size() - 1; slot >= 0; slot--) {
      if (const std::int32_t seen = keys[slot].own + keys[slot].below) keys[parents[slot]].below += seen;
    }

    for (Index slot = 0; slot < static_cast<Index>(parents.size()); slot++) {
      Key &key = keys[slot], &parent = keys[parents[slot]];
      const std::int32_t seen = key.own + key.below, first = parent.nextViewer;
      if (seen == 0) continue;
      const bool continues = parent.length > 0 && seen == parent.below && spans[parent.span].count < kSpan;
      if (!continues) spans.push_back({0, parent.length, first, first + seen, {}});
      key.span = continues ? parent.span : spans.size() - 1;
      key.length = parent.length + 1;
      key.nextViewer = first + key.own;
      parent.nextViewer += seen;
      Span& span = spans[key.span];
      span.slots[span.count++] = slot;
    }

    for (std::size_t row = 0; row < slots.size(); row++) {
      Key& key = keys[slots[row]];
      viewers[key.nextViewer - key.below - key.own--] = {static_cast<std::int32_t>(row), key.length};
    }
  }
};
