#pragma once

#include <compare>
#include <cstdint>
#include <lightbake/geometry/box_index.hpp>
#include <lightbake/level.hpp>
#include <lightbake/lighting/area_shape.hpp>
#include <optional>
#include <vector>

namespace lightbake::lighting {

class LightRows;

/// The light that lamps are added to: the level's ambient, and the areas over it. `Mode::Reveal` has no use for it.
/// The const functions may run on several threads at once.
class Sky {
public:
    using AreaId = std::uint32_t;

    /// An area lies over those of a lower rank.
    struct Rank {
        std::uint64_t layer = 0;
        std::uint64_t index = 0;

        auto operator<=>(const Rank&) const = default;  // NOLINT(modernize-use-nullptr): clang-tidy 14 sees a 0.
    };

    /// What holds all over a part of the world.
    struct Summary {
        Color low;  ///< Bounds on each channel, as is `high`.
        Color high;
        std::uint64_t revision = 0;  ///< Changes when the light there does.
        bool showsAmbient = true;    ///< False only if an area hides the level's ambient.

        [[nodiscard]] bool isUniform() const { return low == high; }
    };

    /// Black, with no areas.
    Sky() = default;

    /// The ids of its areas are their indices.
    explicit Sky(const Level& level);

    void setAmbient(Color ambient) { m_ambient = {ambient.r, ambient.g, ambient.b, 1}; }

    /// Adds or replaces an area. Ids should be small, as an array's indices are.
    void setArea(AreaId id, const Area& area);
    void setAmbient(AreaId id, std::optional<Color> ambient);
    void setRank(AreaId id, Rank rank) { m_areas[id].rank = rank; }
    void removeArea(AreaId id);

    /// The light outside all areas.
    [[nodiscard]] Color ambient() const { return m_ambient; }

    /// If not, `ambient` holds everywhere.
    [[nodiscard]] bool hasAreas() const { return m_shownCount > 0; }
    [[nodiscard]] bool liesUnder(AreaId one, AreaId other) const;
    [[nodiscard]] const Box& boundsOf(AreaId id) const { return m_areas[id].shape.bounds(); }

    /// Replaces `areas` with those that may show in the box, from the bottom up. Returns whether the first covers it.
    bool findAreas(const Box& box, std::vector<AreaId>& areas) const;

    /// Also fills `areas`, if given, as `findAreas` does.
    [[nodiscard]] Summary summaryOf(const Box& box, std::vector<AreaId>* areas = nullptr) const;
    [[nodiscard]] Summary summaryOf(const Region& cells, std::vector<AreaId>* areas = nullptr) const;

    /// Resizes `rows` to `region` and fills them. A cell's value does not depend on the region.
    void fill(const Region& region, LightRows& rows) const;

    /// The cells of `region` that areas span, summed over the areas: a bound on the work of `fill`.
    [[nodiscard]] double cellsToPaint(const Region& region) const;

private:
    struct Entry {
        AreaShape shape;
        std::optional<Color> ambient;
        Rank rank;
        std::uint64_t revision = 0;
    };

    Color m_ambient{0, 0, 0, 1};
    std::vector<Entry> m_areas;
    geometry::BoxIndex m_index;  ///< Of the areas that have an ambient.
    std::size_t m_shownCount = 0;
    std::uint64_t m_lastRevision = 0;
};

}  // namespace lightbake::lighting
