#pragma once

#include <cstdint>
#include <span>

namespace lightbake::image {

/// Carries a zlib stream's checksum, which starts at 1, on over `bytes`.
[[nodiscard]] std::uint32_t adlerOf(std::uint32_t adler, std::span<const std::uint8_t> bytes);

}  // namespace lightbake::image
