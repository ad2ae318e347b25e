#pragma once

#include <algorithm>
#include <lightbake/geometry/coverage.hpp>

namespace lightbake::lighting {

/// Visits the cells from the top, at most `rows` rows at a time.
void forEachStrip(const Region& cells, int rows, const auto& visit) {
    for (Region strip = cells; strip.y < cells.bottom(); strip.y += rows) {
        strip.height = std::min(rows, cells.bottom() - strip.y);
        visit(strip);
    }
}

}  // namespace lightbake::lighting
