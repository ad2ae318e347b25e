#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace lightbake::image {

/// A rectangle of pixels.
struct Area {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    bool operator==(const Area&) const = default;
    [[nodiscard]] bool empty() const { return width <= 0 || height <= 0; }
    [[nodiscard]] int right() const { return x + width; }
    [[nodiscard]] int bottom() const { return y + height; }
    [[nodiscard]] Area clipped(const Area& other) const {
        const int left = std::max(x, other.x);
        const int top = std::max(y, other.y);
        return {left, top, std::min(right(), other.right()) - left, std::min(bottom(), other.bottom()) - top};
    }
};

struct Info {
    int width = 0;
    int height = 0;
    bool alpha = false;  ///< Some pixel may be less than opaque.

    bool operator==(const Info&) const = default;
};

/// A view of 8-bit RGBA rows from the top, not premultiplied.
struct Rows {
    std::uint8_t* data = nullptr;
    int width = 0;
    int height = 0;
    std::size_t stride = 0;  ///< Bytes from one row to the next.

    [[nodiscard]] std::uint8_t* row(int y) const { return data + static_cast<std::size_t>(y) * stride; }
    [[nodiscard]] std::uint8_t* at(int x, int y) const { return row(y) + static_cast<std::size_t>(x) * 4; }
    [[nodiscard]] Rows part(const Area& area) const { return {at(area.x, area.y), area.width, area.height, stride}; }
};

/// Copies all of `from` to the top left of `to`.
void copyRows(const Rows& from, const Rows& to);

/// Working memory that is never cleared or shrunk. Whole vectors may reach `margin` bytes past either end.
class Buffer {
public:
    static constexpr std::size_t margin = 256;

    /// The bytes are left undefined. They start on a cache line.
    std::uint8_t* reserve(std::size_t size);

    /// Undefined rows, each on a cache line.
    Rows reserveRows(int width, int height);

    [[nodiscard]] std::uint8_t* data() const { return m_data; }

private:
    std::unique_ptr<std::uint8_t[]> m_memory;
    std::uint8_t* m_data = nullptr;
    std::size_t m_capacity = 0;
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
