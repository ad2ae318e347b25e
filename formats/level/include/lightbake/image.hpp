#pragma once

#include <cstddef>
#include <cstdint>
#include <lightbake/region.hpp>
#include <vector>

namespace lightbake::image {

struct Info {
    int width = 0;
    int height = 0;
    bool alpha = false;  ///< Some pixel may be less than opaque.

    bool operator==(const Info& other) const {
        return width == other.width && height == other.height && alpha == other.alpha;
    }
};

/// A view of 8-bit RGBA rows from the top, not premultiplied.
struct Rows {
    std::uint8_t* data = nullptr;
    int width = 0;
    int height = 0;
    std::size_t stride = 0;  ///< Bytes from one row to the next.

    [[nodiscard]] std::uint8_t* row(int y) const { return data + static_cast<std::size_t>(y) * stride; }
    [[nodiscard]] std::uint8_t* at(int x, int y) const { return row(y) + static_cast<std::size_t>(x) * 4; }
    [[nodiscard]] Rows part(const Region& area) const { return {at(area.x, area.y), area.width, area.height, stride}; }
};

/// A whole picture.
struct Image {
    int width = 0;
    int height = 0;
    bool alpha = false;              ///< Some pixel may be less than opaque.
    std::vector<std::uint8_t> rgba;  ///< Rows with no gap between them.

    [[nodiscard]] Info info() const { return {width, height, alpha}; }
    [[nodiscard]] Rows rows() { return {rgba.data(), width, height, static_cast<std::size_t>(width) * 4}; }
    [[nodiscard]] const std::uint8_t* at(int x, int y) const {
        return rgba.data() + (static_cast<std::size_t>(y) * width + x) * 4;
    }
};

}  // namespace lightbake::image
