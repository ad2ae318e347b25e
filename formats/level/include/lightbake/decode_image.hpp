#pragma once

#include <cstdint>
#include <filesystem>
#include <lightbake/image.hpp>
#include <lightbake/load.hpp>
#include <string_view>

namespace lightbake {

/// Checks the declared size first, and subtracts the decoded size from `bytesLeft`. Throws a `Failure`.
[[nodiscard]] image::Image decodeWithinLimits(ImageDecoder decode, std::string_view bytes,
                                              const std::filesystem::path& path, std::uint64_t& bytesLeft);

}  // namespace lightbake
