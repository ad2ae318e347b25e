#pragma once

#include <cstddef>
#include <cstdint>

#include "image/pixels.hpp"

namespace lightbake::image {

enum class PngFilter : std::uint8_t { None, Sub, Up, Average, Paeth };

/// Rows as stored in a PNG, each preceded by its filter byte. They must be in a `Buffer`, for its margins.
struct FilteredRows {
    const std::uint8_t* data = nullptr;
    std::size_t stride = 0;
    int sampleSize = 0;  ///< Bytes to the left neighbour, 1 to 4.
};

/// Writes the first `samples.width` samples of each row, four bytes apart. A sample of fewer bytes ends in 255.
/// `above` lies in a `Buffer`, holds the row above in the same form, and is left holding the last row.
void undoFilters(const FilteredRows& filtered, std::uint8_t* above, const Rows& samples);

/// Writes each row as its filter's byte and then 3 or 4 bytes a pixel, into a `Buffer`. The first row refers to none
/// above it.
void applyFilters(const Rows& rows, bool alpha, std::uint8_t* filtered);

}  // namespace lightbake::image
