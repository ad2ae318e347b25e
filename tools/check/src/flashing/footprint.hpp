#pragma once

#include <memory>
#include <vector>

#include "flashing/context.hpp"

namespace lightbake::check::flashing {

/// Where one light falls, at any time and with the doors either way, on the coarse grid.
struct Footprint {
    struct Cell {
        float peak = 0;              ///< Maximum light received, at strength 1.
        float travel = 0;            ///< Maximum total variation of that per second, from motion.
        bool behindDoor = false;     ///< Doors affect it.
        bool nearlyFlashes = false;  ///< Motion alone comes close to three flashes a second here.
    };

    Region region;
    std::vector<Cell> cells;

    /// Calls `visit` with the column, row and `Cell` of each cell in `area` that gets light.
    template <typename Visit>
    void forEachLit(const Region& area, const Visit& visit) const {
        const Region shared = region.clipped(area);
        for (int y = shared.y; y < shared.bottom(); ++y) {
            for (int x = shared.x; x < shared.right(); ++x) {
                const Cell& cell = cells[cellIndexIn(region, x, y)];
                if (cell.peak > 0) visit(x, y, cell);
            }
        }
    }
};

struct PlacedLight {
    TimedLight timed;
    std::shared_ptr<const Footprint> footprint;
};

/// For a light that neither moves nor turns, clipped to `area`.
[[nodiscard]] Footprint stillFootprint(const TimedLight& timed, const Region& area, SearchContext& context);

/// For a light that moves or turns, found by playing only its motion.
[[nodiscard]] Footprint sweptFootprint(const TimedLight& timed, SearchContext& context);

}  // namespace lightbake::check::flashing
