#pragma once

#include <lightbake/level.hpp>

/// Moving and scaling the parts of a level.
namespace lightbake {

/// A factor kept as a fraction, since dividing undoes a product more exactly than a reciprocal does.
struct Ratio {
    double numerator = 1;
    double denominator = 1;

    [[nodiscard]] double operator()(double value) const { return value * numerator / denominator; }
    [[nodiscard]] Point operator()(Point point) const { return {(*this)(point.x), (*this)(point.y)}; }
};

void translate(Outline& outline, Point offset);

/// Moves its lights, walls, zones and areas.
void translate(Level& level, Point offset);

/// Each scales, about 0,0, every key that is measured in pixels.
void scaleLengths(Light& light, Ratio ratio);
void scaleLengths(Wall& wall, Ratio ratio);
void scaleLengths(Area& area, Ratio ratio);

}  // namespace lightbake
