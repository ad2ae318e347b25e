#pragma once

#include "map_model.hpp"

namespace lightbake::maps {

/// The light keys that an object's geometry implies.
struct LightShape {
    Point position;
    std::optional<double> radius;
    double angle = 0;  ///< Before the object's `turn`.
    double spread = 360;
    double stretch = 1;
};

/// With `isMarker` the light has a radius from elsewhere, and a box or an ellipse only says where it is.
[[nodiscard]] LightShape lightShapeOf(const MapObject& object, bool isMarker);

}  // namespace lightbake::maps
