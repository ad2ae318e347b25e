#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace lightbake::runtime {

struct ImageSize {
    std::uint64_t width = 0;
    std::uint64_t height = 0;
};

/// What a PNG, a JPEG or a BMP says that its size is, which SFML tells only after it has decoded them. Gives nothing
/// for other bytes.
[[nodiscard]] std::optional<ImageSize> declaredSizeOf(std::string_view bytes);

/// The data of a PNG's IDAT chunks.
[[nodiscard]] std::vector<std::string_view> packedRowsOf(std::string_view png);

/// Whether a PNG may unpack to far more than a picture of its size can use. SFML would keep all of it in memory.
[[nodiscard]] bool unpacksPast(ImageSize size, std::string_view bytes);

}  // namespace lightbake::runtime
