#pragma once

#include <cstdint>
#include <lightbake/geometry/bit_rows.hpp>
#include <lightbake/geometry/visibility.hpp>
#include <lightbake/geometry/walls.hpp>
#include <span>
#include <vector>

namespace lightbake::geometry {

/// The cells that show the floor, or the tops of one kind of wall.
struct Surface {
    /// Where two are equally high, the later kind shows.
    enum class Kind : std::uint8_t { Floor, Raised, Window, Standing };

    float height = 0;
    Kind kind = Kind::Floor;
    float front = 0;
    Region bounds;
    BitRows cells;
};

/// Cells of one word that are on a wall's front, and the row of the floor that they take their shadows from.
struct FrontCells {
    int row = 0;
    int word = 0;
    BitRows::Word bits = 0;
    int footRow = 0;
};

/// Which point each cell of a region shows: the top of the tallest solid there, or else the floor.
class SurfaceMap {
public:
    /// The sun finds a top on endless walls, and no fronts.
    enum class Light { Lamp, Sun };

    /// Does nothing if it already holds that. For a lamp it also maps the rows below in which a front may have its
    /// foot.
    void map(const Walls& walls, const Region& region, Light light, Viewing viewing);

    [[nodiscard]] std::span<const Surface> surfaces() const { return {m_surfaces.data(), m_count}; }
    [[nodiscard]] std::span<const FrontCells> fronts() const { return m_fronts; }

private:
    struct Solid {
        float height;
        Surface::Kind kind;
        float front;
        const Prism* prism;
    };

    void findSolids(const Walls& walls, const Region& region);
    Surface& newSurface(const Region& bounds);
    void addSurface(std::span<const Solid> solids, const Region& region);
    void addFronts(const Surface& surface, const Region& region);

    std::uint64_t m_revision = 0;
    Region m_region;
    Light m_light = Light::Lamp;
    Viewing m_viewing = Viewing::Floor;

    std::vector<const Prism*> m_prisms;
    std::vector<Solid> m_solids;
    BitRows m_covered;
    std::vector<Surface> m_surfaces;  ///< Any past `m_count` are kept for their memory.
    std::size_t m_count = 0;
    std::vector<FrontCells> m_fronts;
};

}  // namespace lightbake::geometry
