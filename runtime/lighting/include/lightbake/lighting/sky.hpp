#pragma once

#include <compare>
#include <cstdint>
#include <lightbake/geometry/box_index.hpp>
#include <lightbake/geometry/sun_shadows.hpp>
#include <lightbake/level.hpp>
#include <lightbake/lighting/area_shape.hpp>
#include <memory>
#include <optional>
#include <vector>

namespace lightbake::lighting {

class LightRows;
struct LookRows;
using geometry::Viewing;

/// The light that lamps are added to: the level's ambient, the areas over it, and the sun. `Mode::Reveal` has no use
/// for it. The const functions may run on several threads at once.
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
        std::uint64_t revision = 0;  ///< Changes when the ambient there does.
        bool showsAmbient = true;    ///< False only if an area hides the level's ambient.

        [[nodiscard]] bool isUniform() const { return low == high; }
    };

    /// Black, with no areas.
    Sky() = default;

    /// The ids of its areas are their indices. It follows later edits of the walls and the casters.
    explicit Sky(const Level& level, const geometry::Walls& walls = {},
                 std::shared_ptr<const geometry::Casters> casters = {});

    /// Takes the ambient and the sun. The walls must already have their defaults.
    void setSettings(const Settings& settings);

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

    /// Null if there is no sun.
    [[nodiscard]] const geometry::SunShadows* sunShadows() const {
        return m_sunlight == Color{0, 0, 0, 1} ? nullptr : &*m_shadows;
    }

    /// Changes with the sun's light on the box, but for the shadows of casters. 0 if there is no sun.
    [[nodiscard]] std::uint64_t sunRevisionIn(const Box& box) const;
    [[nodiscard]] bool liesUnder(AreaId one, AreaId other) const;
    [[nodiscard]] const Box& boundsOf(AreaId id) const { return m_areas[id].shape.bounds(); }

    /// Replaces `areas` with those that may show in the box, from the bottom up. Returns whether the first covers it.
    bool findAreas(const Box& box, std::vector<AreaId>& areas) const;

    /// Also fills `areas`, if given, as `findAreas` does.
    [[nodiscard]] Summary summaryOf(const Box& box, std::vector<AreaId>* areas = nullptr) const;
    [[nodiscard]] Summary summaryOf(const Region& cells, std::vector<AreaId>* areas = nullptr) const;

    /// Resizes `rows` to `region` and fills them. A cell's value does not depend on the region.
    void fill(const Region& region, LightRows& rows, Viewing viewing = Viewing::Floor,
              geometry::Casters::Id leftOut = geometry::Casters::none) const;

    /// The two parts of `fill`.
    void fillAmbient(const Region& region, LightRows& rows) const;
    void addSun(const Region& region, LightRows& rows, Viewing viewing, geometry::Casters::Id leftOut,
                LookRows* looks = nullptr) const;

    /// The work of `fill`, in cells that a plain lamp would shade.
    [[nodiscard]] double cellsToPaint(const Region& region) const;

private:
    struct Entry {
        AreaShape shape;
        std::optional<Color> ambient;
        std::optional<geometry::Walls::Id> roof;
        Rank rank;
        std::uint64_t revision = 0;
    };

    Color m_ambient{0, 0, 0, 1};
    Color m_sunlight{0, 0, 0, 1};  ///< Where nothing shadows it.
    Point m_towardSun;             ///< The x and y of the unit vector.
    std::optional<geometry::SunShadows> m_shadows;
    std::vector<Entry> m_areas;
    geometry::BoxIndex m_index;  ///< Of the areas that have an ambient.
    std::size_t m_shownCount = 0;
    std::uint64_t m_lastRevision = 0;
};

}  // namespace lightbake::lighting
