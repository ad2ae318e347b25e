#pragma once

#include <string>

namespace lightbake {

/// The classes `light`, `wall`, `area` and `zone`, with their enums, as the JSON that Tiled imports.
[[nodiscard]] std::string tiledTypes();

}  // namespace lightbake
