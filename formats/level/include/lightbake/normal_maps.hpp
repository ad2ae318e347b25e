#pragma once

#include <array>
#include <filesystem>
#include <lightbake/affine.hpp>
#include <lightbake/level.hpp>
#include <lightbake/source.hpp>
#include <string_view>
#include <vector>

/// Where the normal maps of a level's images are, and how they turn.
namespace lightbake {

class Loader;

inline constexpr std::array<std::string_view, 4> normalMapSuffixes{"_n", "-n", "_normal", "_normals"};

/// The paths beside an image that have its name and one of the suffixes, as a PNG or of its own type.
[[nodiscard]] std::vector<std::filesystem::path> normalMapCandidates(const std::filesystem::path& image);

/// The first of those that is a file. Else empty.
[[nodiscard]] std::filesystem::path findNormalMap(const std::filesystem::path& image);

/// The one that the level names, else that of its background. Empty if it has neither, or uses none.
[[nodiscard]] std::filesystem::path normalMapOf(const Level& level);

/// If the level looks for normal maps, makes that of `image` one of its inputs, and gives it. `written` and `where`
/// are those of the image.
std::filesystem::path admitNormalMap(Loader& loader, std::string_view written, Span where,
                                     const std::filesystem::path& image);

/// What placing an image by `placement` does to the red and green of its normals, each taken from 128.
[[nodiscard]] Affine turnOfNormals(const Affine& placement, NormalGreen green);

}  // namespace lightbake
