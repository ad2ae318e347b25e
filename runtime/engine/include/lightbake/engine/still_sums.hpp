#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <lightbake/engine/atlas.hpp>
#include <lightbake/lighting/shade.hpp>

namespace lightbake::engine {

/// What the bounce and the still lights add to one tile, unrounded and unclipped. With it as a base, a live tile
/// shades only its changing lights each frame.
struct StillSum {
    SlotKey key;
    std::uint64_t signature = 0;  ///< As a slot's.
    std::uint64_t usedAt = 0;
    lighting::LightRows light;
};

class StillSums {
public:
    explicit StillSums(std::size_t budgetBytes);

    /// The key's sum, or else an emptied one. When the view needs more than the budget, the rest share one.
    StillSum& use(const SlotKey& key, std::uint64_t draw);
    [[nodiscard]] std::size_t bytes() const;

private:
    std::size_t m_capacity;
    std::deque<StillSum> m_sums;
};

}  // namespace lightbake::engine
