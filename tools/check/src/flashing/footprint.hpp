#pragma once

#include <memory>
#include <vector>

#include "flashing/stage.hpp"

namespace lightbake::check::flashing {

/// Where one light falls, at any time and with the doors either way, on the coarse grid.
struct Footprint {
    struct Cell {
        float peak = 0;           ///< The most that it gets of the light at strength 1.
        float travel = 0;         ///< The most that its motion takes that up and down in a second, in all.
        bool behindDoor = false;  ///< Doors change what it gets.
        bool restless = false;    ///< The light's motion alone comes near to three flashes a second there.
    };

    Region region;
    std::vector<Cell> cells;

    /// Calls `visit` with the column, row and `Cell` of each cell in `area` that gets light.
    template <typename Visit>
    void forEachLit(const Region& area, const Visit& visit) const {
        const Region shared = region.clipped(area);
        for (int y = shared.y; y < shared.bottom(); ++y) {
            for (int x = shared.x; x < shared.right(); ++x) {
                const Cell& cell = cells[numberIn(region, x, y)];
                if (cell.peak > 0) visit(x, y, cell);
            }
        }
    }
};

struct PlacedLight {
    TimedLight timed;
    std::shared_ptr<const Footprint> footprint;
};

/// Of a light that neither moves nor turns, within `area`.
[[nodiscard]] Footprint stillFootprint(const TimedLight& timed, const Region& area, Stage& stage);

/// Of a light that moves or turns, found by playing its motion alone.
[[nodiscard]] Footprint sweptFootprint(const TimedLight& timed, Stage& stage);

}  // namespace lightbake::check::flashing
