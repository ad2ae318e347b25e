#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <lightbake/engine/atlas.hpp>
#include <lightbake/lighting/shade.hpp>

namespace lightbake::engine {

/// The cached sum of a tile's bounce and still lights, unrounded and unclipped. With it as a base, a live tile shades
/// only its changing lights each frame.
struct StillSum {
    SlotKey key;
    std::uint64_t signature = 0;  ///< As a slot's.
    std::uint64_t usedAt = 0;
    lighting::LightRows light;
};

class StillSums {
public:
    explicit StillSums(std::size_t budgetBytes);

    /// Returns the key's sum, or else a recycled one. Once the budget is full, further keys share the last one.
    StillSum& use(const SlotKey& key, std::uint64_t draw);
    [[nodiscard]] std::size_t bytes() const;

private:
    std::size_t m_capacity;
    std::deque<StillSum> m_sums;
};

}  // namespace lightbake::engine
