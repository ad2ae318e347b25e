#include "source_grid.hpp"

#include <cmath>

namespace lightbake::geometry {
namespace {

/// `shapeRow(grid, row, place)` sets up a row, and gives how far from its middle the source reaches.
template <typename ShapeRow>
SourceGrid gridOf(SourceGrid::Spacing spacing, double scale, const ShapeRow& shapeRow) {
    SourceGrid grid{spacing, static_cast<float>(scale)};
    for (int row = 0; row < SourceGrid::rows; ++row) {
        // Steps of 13 in 32 are near the golden section, and use each offset once.
        grid.stagger[row] = (static_cast<float>(row * 13 % SourceGrid::rows) + 0.5F) / SourceGrid::rows;
        grid.along[row] = 1;
        const double half = shapeRow(grid, row, (row + 0.5) * 2 / SourceGrid::rows - 1);
        for (int column = 0; column < SourceGrid::columns; ++column) {
            if (std::abs(grid.placeOf(row, column)) < half) grid.samples[row] |= 1U << column;
        }
    }
    return grid;
}

}  // namespace

const SourceGrid& SourceGrid::disc() {
    static const SourceGrid made = gridOf(Spacing::Tangent, 1, [](SourceGrid& grid, int row, double place) {
        grid.across[row] = static_cast<float>(place);
        return std::sqrt(1 - place * place);
    });
    return made;
}

// Rows are meridians, and the sine of the latitude is even along them: Lambert's equal-area projection.
SourceGrid SourceGrid::cap(double radians) {
    return gridOf(Spacing::Sine, 1 / std::sin(radians), [radians](SourceGrid& grid, int row, double place) {
        grid.along[row] = static_cast<float>(std::cos(place * radians));
        grid.across[row] = static_cast<float>(std::sin(place * radians));
        return std::sin(std::acos(std::cos(radians) / std::cos(place * radians))) / std::sin(radians);
    });
}

SourceGrid SourceGrid::arc(double radians) {
    return gridOf(Spacing::Angle, 1 / radians, [](SourceGrid& /*grid*/, int /*row*/, double /*place*/) { return 1.0; });
}

}  // namespace lightbake::geometry
