#pragma once

#include <lightbake/lighting/light_image.hpp>

#include "bounce/radiosity.hpp"

namespace lightbake::bounce {

/// The bounce of each block of `pixelSize` in a square, rounded to 8 bits. Empty if it is all black.
[[nodiscard]] lighting::Pixels sampleSquare(Radiosity& radiosity, Square square, int pixelSize);

}  // namespace lightbake::bounce
