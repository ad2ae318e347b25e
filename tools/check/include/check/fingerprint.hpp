#pragma once

#include <cstdint>
#include <lightbake/light.hpp>
#include <lightbake/wall.hpp>

/// 64-bit hashes, for finding equal things among very many.
namespace lightbake::check {

/// Of every key but the position, `id`, `preset` and `data`. Of an image it takes the name without the folder.
[[nodiscard]] std::uint64_t lookOf(const Light& light);

[[nodiscard]] std::uint64_t fingerprintOf(Point point, std::uint64_t seed = 0);

}  // namespace lightbake::check
