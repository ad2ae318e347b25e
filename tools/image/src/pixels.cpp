#include "image/pixels.hpp"

#include <cassert>
#include <cstring>

namespace lightbake::image {

constexpr std::size_t cacheLine = 64;

void copyRows(const Rows& from, const Rows& to) {
    assert(from.width <= to.width && from.height <= to.height);
    for (int y = 0; y < from.height; ++y) std::memcpy(to.row(y), from.row(y), static_cast<std::size_t>(from.width) * 4);
}

std::uint8_t* Buffer::reserve(std::size_t size) {
    if (m_memory && size <= m_capacity) return m_data;
    std::size_t space = size + 2 * margin + cacheLine;
    m_memory.reset();
    m_memory = std::make_unique_for_overwrite<std::uint8_t[]>(space);
    void* start = m_memory.get();
    m_data = static_cast<std::uint8_t*>(std::align(cacheLine, size + 2 * margin, start, space)) + margin;
    m_capacity = size;
    return m_data;
}

Rows Buffer::reserveRows(int width, int height) {
    // An odd count of cache lines keeps the rows of a column from crowding into one set of the cache.
    const std::size_t stride = ((static_cast<std::size_t>(width) * 4 + cacheLine - 1) / cacheLine | 1) * cacheLine;
    return {reserve(stride * height), width, height, stride};
}

}  // namespace lightbake::image
