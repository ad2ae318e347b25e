#pragma once

#include <cstdint>
#include <filesystem>
#include <lightbake/image.hpp>
#include <string_view>

/// The first frame of an Aseprite file, flattened as Aseprite shows it. The game and the tools share this decoder.
/// Each function throws a `bad-image` or `limit-exceeded` `Failure` for the file `name`.
namespace lightbake::aseprite {

inline constexpr std::uint64_t maxLayers = 65'536;      ///< And as many tilesets.
inline constexpr std::uint64_t maxPixels = 1ULL << 30;  ///< Of the cels, groups and tilesets that are drawn.

/// The file's header, which the first frame follows. A frame starts with its length in 32 bits.
inline constexpr std::size_t headerSize = 128;

struct Summary {
    image::Info info;
    std::uint64_t workingBytes = 0;  ///< What `flatten` needs besides the picture.
};

/// Checks the structure and the limits, and inflates nothing. `bytes` may end with the first frame.
[[nodiscard]] Summary inspect(std::string_view bytes, const std::filesystem::path& name);

/// Draws into a picture of the sprite's size, with all of its bytes 0.
void flatten(std::string_view bytes, const std::filesystem::path& name, image::Image& picture);

/// `inspect`, then `flatten`.
[[nodiscard]] image::Image decode(std::string_view bytes, const std::filesystem::path& name);

}  // namespace lightbake::aseprite
