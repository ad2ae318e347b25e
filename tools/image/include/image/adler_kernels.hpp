#pragma once

#include <cstdint>
#include <span>

namespace lightbake::image {

/// Updates an Adler-32 checksum, which starts at 1, with `bytes`.
[[nodiscard]] std::uint32_t adlerOf(std::uint32_t adler, std::span<const std::uint8_t> bytes);

}  // namespace lightbake::image
