#pragma once

#include <cstdint>
#include <lightbake/light.hpp>
#include <lightbake/wall.hpp>

namespace lightbake::check {

/// Hashes every key except the position, `id`, `preset` and `data`. For an image, only the file name counts.
[[nodiscard]] std::uint64_t appearanceHashOf(const Light& light);

[[nodiscard]] std::uint64_t fingerprintOf(Point point, std::uint64_t seed = 0);

}  // namespace lightbake::check
