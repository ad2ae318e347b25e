#pragma once

#include <functional>

#include "overlay/preview.hpp"

namespace lightbake::live {

struct WatchListener {
    /// Hears what a load found, or why a picture could not be written. The watch ends only if it throws.
    std::function<void(const Diagnostics&)> found;
    std::function<void(const render::Preview&)> wrote;
};

/// Writes the picture, and again after each change to the level's files. After a fault the last picture stays.
[[noreturn]] void watchPreview(const std::filesystem::path& level, const LoadOptions& options,
                               const render::PreviewRequest& request, const overlay::Extras& extras,
                               const WatchListener& listener);

}  // namespace lightbake::live
