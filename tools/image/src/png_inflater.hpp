#pragma once

#include <igzip_lib.h>

#include <cstddef>
#include <cstdint>

#include "png_chunks.hpp"

namespace lightbake::image {

/// Inflates a PNG's pixel data, and never more of it than is asked for.
class PngInflater {
public:
    explicit PngInflater(PngChunks& chunks);

    /// ISA-L counts in 32 bits, so `count` is below 2 GiB.
    void inflate(std::uint8_t* to, std::size_t count);

    /// Checks the Adler-32 after the last row.
    void finish();

private:
    /// Returns fewer bytes only at the end of the stream.
    std::size_t inflateUpTo(std::uint8_t* to, std::size_t count);
    void refill();
    std::uint8_t nextWholeByte();
    [[noreturn]] void failAsShort() const;

    PngChunks& m_chunks;
    Buffer m_piece;
    inflate_state m_state{};
    std::uint32_t m_adler = 1;
};

}  // namespace lightbake::image
