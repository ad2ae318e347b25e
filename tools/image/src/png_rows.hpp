#pragma once

#include <cstddef>
#include <cstdint>

#include "png_inflater.hpp"

namespace lightbake::image {

/// Decodes the rows of a PNG, or of one pass of an interlaced one, from the top. Inflating and undoing the filters are
/// separate steps, so that two cores can share them.
class PngRows {
public:
    PngRows(const PngChunks& chunks, PngInflater& inflater, int width);

    void inflate(int count, Buffer& filtered);

    /// Converts the output of `inflate` to pixels, from column `left` on. No call may reach further right than the
    /// last.
    void draw(const Buffer& filtered, int left, const Rows& rows);

    /// The first half of `draw`, up to column `right`. It is all that rows above the wanted ones need.
    void undoFiltersUpTo(const Buffer& filtered, int right, int count);

private:
    /// One byte of each channel. A filter never mixes the two bytes of a 16-bit channel, so the high ones alone are
    /// filtered 8-bit rows, and so are the low ones.
    struct Plane {
        Buffer above;
        Buffer memory;
        Rows samples;
    };

    /// Filters work on whole pixels, or on bytes where pixels are smaller.
    [[nodiscard]] int samplesUpTo(int x) const { return (x * m_depth + 7) / 8; }

    void inflatePlanes(int count, Buffer& filtered);
    void unfilter(const std::uint8_t* filtered, Plane& plane, const Rows& samples) const;
    void expand(const std::uint8_t* samples, int begin, int end, std::uint8_t* rgba) const;
    void clearDeepColor(int y, int begin, int end, std::uint8_t* rgba) const;

    const Input& m_input;
    const PngHeader& m_header;
    PngInflater& m_inflater;
    int m_depth;           ///< The bits of a channel that are kept.
    std::size_t m_stride;  ///< Of a plane's filtered row, with its filter's byte.
    Plane m_high;
    Plane m_low;  ///< Only to find a transparent colour of 16 bits.
    Buffer m_deepRows;
};

}  // namespace lightbake::image
