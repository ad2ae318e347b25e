#pragma once

#include <lightbake/box.hpp>
#include <span>

#include "reuse.hpp"

namespace lightbake::geometry {

/// Items with the bounds of each run of them, so that a search of a small box skips most. It pays when neighbours in
/// the list are neighbours in the world.
template <typename Item>
class Bundled {
public:
    /// Reuses its memory.
    template <typename BoundsOf>
    void assign(const std::vector<Item>& items, const BoundsOf& boundsOf) {
        copyTo(m_items, items);
        m_bundles.reserve(m_items.capacity() / bundleSize + 1);
        m_bundles.assign((items.size() + bundleSize - 1) / bundleSize, {});
        for (std::size_t i = 0; i < items.size(); ++i)
            m_bundles[i / bundleSize] = m_bundles[i / bundleSize].joined(boundsOf(items[i]));
    }

    /// Visits, in order, the items whose bundle touches `box`.
    template <typename Visit>
    void forEachNear(const Box& box, const Visit& visit) const {
        for (std::size_t bundle = 0; bundle < m_bundles.size(); ++bundle) {
            if (!m_bundles[bundle].touches(box)) continue;
            const std::size_t last = std::min(m_items.size(), (bundle + 1) * bundleSize);
            for (std::size_t i = bundle * bundleSize; i < last; ++i) visit(m_items[i]);
        }
    }

    [[nodiscard]] std::size_t bytes() const {
        return m_items.capacity() * sizeof(Item) + m_bundles.capacity() * sizeof(Box);
    }

private:
    static constexpr std::size_t bundleSize = 32;

    std::vector<Item> m_items;
    std::vector<Box> m_bundles;
};

}  // namespace lightbake::geometry
