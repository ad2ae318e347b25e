#pragma once

#include <lightbake/geometry/coverage.hpp>
#include <lightbake/lighting/obstacles.hpp>
#include <vector>

namespace lightbake::geometry {

/// A coverage filled into a plain grid. Runs that overlap add up, so a cell that is taken twice shows.
struct Sight {
    Region region;
    Point origin;
    std::vector<float> shares;

    Sight(const Walls& walls, const Viewpoint& viewpoint, const Region& area)
        : region(area), shares(static_cast<std::size_t>(area.width) * area.height) {
        const Coverage coverage(walls, viewpoint);
        origin = coverage.origin();
        Runs runs;
        coverage.fill(region, runs);
        for (const Run& run : runs.runs) {
            for (int x = run.begin; x < run.end; ++x) {
                shares[(run.row - region.y) * region.width + x - region.x] +=
                    run.shares == Run::whole ? 1 : runs.shares[run.shares + x - run.begin];
            }
        }
    }

    Sight(const std::vector<Wall>& walls, const Viewpoint& viewpoint, const Region& area)
        : Sight(lighting::wallsOf(walls), viewpoint, area) {}

    [[nodiscard]] float at(int x, int y) const { return shares[(y - region.y) * region.width + x - region.x]; }

    /// Calls `visit(centre, share)` for each cell.
    template <typename Visit>
    void forEach(const Visit& visit) const {
        for (int y = region.y; y < region.bottom(); ++y) {
            for (int x = region.x; x < region.right(); ++x)
                visit(Point{region.centerOf(x), region.centerOf(y)}, at(x, y));
        }
    }

    /// How many of the cells whose centres pass the test get any light.
    template <typename Where>
    [[nodiscard]] int litWhere(const Where& where) const {
        int lit = 0;
        forEach([&](Point point, float share) { lit += share != 0 && where(point); });
        return lit;
    }
};

}  // namespace lightbake::geometry
