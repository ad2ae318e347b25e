#pragma once

#include <cstdint>
#include <lightbake/bounce/memo.hpp>
#include <lightbake/lighting/wall_owners.hpp>
#include <memory>
#include <optional>

namespace lightbake::bounce {

/// Finds the colour of the wall that owns a point of the walls' outline.
class WallColors {
public:
    /// Adds or replaces a wall, which must outlive its entry, or with null removes it. Ids should be small. Where walls
    /// coincide, the highest rank wins.
    void set(std::uint32_t id, const Wall* wall, std::uint64_t rank);

    /// `point` lies within `reach` of an edge of this kind. Thread-safe.
    [[nodiscard]] Color at(Point point, double reach, geometry::Edge::Kind kind) const;

private:
    struct Entry {
        const Wall* wall = nullptr;
        std::uint64_t rank = 0;
        Memo indexed;
        std::optional<lighting::WallOwners> sides;
    };

    std::vector<std::unique_ptr<Entry>> m_entries;
    geometry::BoxIndex m_bounds;
    std::size_t m_tintedCount = 0;
};

}  // namespace lightbake::bounce
