#pragma once

#include <vector>

namespace lightbake::geometry {

/// Like `kept = made`, but over-allocates on a recast, so that a moving light soon stops allocating.
template <typename Item>
void copyTo(std::vector<Item>& kept, const std::vector<Item>& made) {
    if (kept.capacity() > 0 && kept.capacity() < made.size()) kept.reserve(2 * made.size());
    kept = made;
}

}  // namespace lightbake::geometry
