#pragma once

#include <functional>

#include "preview/preview.hpp"

namespace lightbake::preview {

struct WatchListener {
    /// Receives each load's diagnostics, or why a picture could not be written. The watch ends only if it throws.
    std::function<void(const Diagnostics&)> found;
    std::function<void(const Preview&)> wrote;
};

/// Writes the picture, and again after each change to the level's files. After a fault the last picture stays.
[[noreturn]] void watchPreview(const std::filesystem::path& level, const LoadOptions& options, const Request& request,
                               const WatchListener& listener);

}  // namespace lightbake::preview
