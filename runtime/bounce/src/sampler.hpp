#pragma once

#include <lightbake/lighting/light_image.hpp>

#include "radiosity.hpp"

namespace lightbake::bounce {

/// The bounce of each block of `pixelSize` in a square, rounded to 8 bits. Empty if it is all black.
[[nodiscard]] image::Image sampleSquare(Radiosity& radiosity, Square square, int pixelSize);

}  // namespace lightbake::bounce
