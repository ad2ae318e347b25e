#pragma once

#include <cstdint>
#include <lightbake/geometry/casters.hpp>
#include <lightbake/geometry/visibility.hpp>
#include <lightbake/geometry/walls.hpp>
#include <memory>
#include <vector>

namespace lightbake::geometry {

/// Where the sun stands, in degrees.
struct SunView {
    float angle = 45;  ///< The way that shadows point.
    float elevation = 45;
    float softness = 0;
    float faceDepth = 0;  ///< How far it reaches into a solid, in side view.

    bool operator==(const SunView&) const = default;
    [[nodiscard]] bool isSideView() const { return elevation == 0; }
};

/// What the sun reaches. From above nothing is cast ahead, so turning it costs nothing. Const functions are
/// thread-safe.
class SunShadows {
public:
    /// Follows later edits of the walls and the casters, which may be null.
    SunShadows(const Walls& walls, std::shared_ptr<const Casters> casters);
    SunShadows(SunShadows&&) noexcept;
    SunShadows& operator=(SunShadows&&) noexcept;
    ~SunShadows();

    void setView(const SunView& view);

    /// Obstacles that only the sun meets, from above. They are no surface.
    [[nodiscard]] Walls& roofs() { return m_roofs; }

    /// Holds every obstacle whose shadow may fall on `area`.
    [[nodiscard]] Box sweep(const Box& area) const;

    /// Changes with the view, and with the walls and roofs whose shadows may fall on `area`.
    [[nodiscard]] std::uint64_t revisionIn(const Box& area) const;

    /// Replaces `ids` with those of the casters whose shadows may fall on `area`.
    void findCasters(const Box& area, std::vector<Casters::Id>& ids) const;

    /// An estimate of the work of filling the cells, in those that a plain lamp would shade.
    [[nodiscard]] double costOf(const Region& cells) const;

    /// A cell's share does not depend on the region.
    void fill(const Region& cells, Viewing viewing, Casters::Id leftOut, Visibility& visibility) const;

private:
    struct Impl;

    Walls m_walls;
    Walls m_roofs;
    std::shared_ptr<const Casters> m_casters;
    std::unique_ptr<Impl> m_impl;
};

}  // namespace lightbake::geometry
