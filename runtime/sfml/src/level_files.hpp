#pragma once

#include <filesystem>
#include <lightbake/lighting/light_image.hpp>
#include <lightbake/load.hpp>
#include <memory>
#include <vector>

namespace lightbake::runtime {

/// Reads light images from where `options` say, with SFML's decoders. One that cannot be read is empty, and its path
/// is added to `unreadable` while that lives.
[[nodiscard]] lighting::ImageLoader imageLoaderFor(const LoadOptions& options,
                                                   std::weak_ptr<std::vector<std::filesystem::path>> unreadable = {});

/// Loads the images of the level's lights and presets, and reports those that cannot be read.
[[nodiscard]] lighting::LightImages loadImages(LoadedLevel& loaded, const LoadOptions& options);

}  // namespace lightbake::runtime
