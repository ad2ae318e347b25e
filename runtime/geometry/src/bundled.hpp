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
        const std::size_t count = bundlesOf(items.size());
        m_bounds.reserve(bundlesOf(m_items.capacity()) + bundlesOf(bundlesOf(m_items.capacity())));
        m_bounds.assign(count + bundlesOf(count), {});
        const auto widen = [](Box& bounds, const Box& box) { bounds = bounds.joined(box); };
        for (std::size_t i = 0; i < items.size(); ++i) widen(m_bounds[i / bundleSize], boundsOf(items[i]));
        for (std::size_t i = 0; i < count; ++i) widen(m_bounds[count + i / bundleSize], m_bounds[i]);
    }

    /// Visits, in order, the items whose bundle touches `box`.
    template <typename Visit>
    void forEachNear(const Box& box, const Visit& visit) const {
        const std::size_t count = bundlesOf(m_items.size());
        for (std::size_t first = 0; first < count; first += bundleSize) {
            if (!m_bounds[count + first / bundleSize].touches(box)) continue;
            for (std::size_t bundle = first; bundle < std::min(count, first + bundleSize); ++bundle) {
                if (!m_bounds[bundle].touches(box)) continue;
                const std::size_t last = std::min(m_items.size(), (bundle + 1) * bundleSize);
                for (std::size_t i = bundle * bundleSize; i < last; ++i) visit(m_items[i]);
            }
        }
    }

    [[nodiscard]] std::size_t bytes() const {
        return m_items.capacity() * sizeof(Item) + m_bounds.capacity() * sizeof(Box);
    }

private:
    static constexpr std::size_t bundleSize = 32;

    static std::size_t bundlesOf(std::size_t count) { return (count + bundleSize - 1) / bundleSize; }

    std::vector<Item> m_items;
    std::vector<Box> m_bounds;  ///< Of each bundle, and then of each bundle of those.
};

}  // namespace lightbake::geometry
