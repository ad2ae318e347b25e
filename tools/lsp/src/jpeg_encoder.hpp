#pragma once

#include <lightbake/image.hpp>
#include <string>

namespace lightbake::lsp {

/// libjpeg refuses a longer side.
inline constexpr int maxJpegSide = 65'500;

/// Drops the alpha. The rows must not be empty, or have a side over `maxJpegSide`.
[[nodiscard]] std::string encodeJpeg(const image::Rows& rows);

}  // namespace lightbake::lsp
