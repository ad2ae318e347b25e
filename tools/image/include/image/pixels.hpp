#pragma once

#include <cstddef>
#include <cstdint>
#include <lightbake/image.hpp>
#include <memory>

namespace lightbake::image {

/// Copies all of `from` to the top left of `to`.
void copyRows(const Rows& from, const Rows& to);

/// Scratch memory that is never cleared or shrunk. SIMD code may access `margin` bytes past either end.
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

}  // namespace lightbake::image
