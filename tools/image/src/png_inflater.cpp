// ISA-L inflates the bare deflate stream. The zlib header and checksum round it (RFC 1950) are handled here, since
// this is the one step of a preview that cannot be shared among cores.
#include "png_inflater.hpp"

#include <cassert>
#include <cstring>
#include <utility>

#include "image/adler_kernels.hpp"

namespace lightbake::image {

PngInflater::PngInflater(PngChunks& chunks) : m_chunks(chunks) {
    isal_inflate_init(&m_state);
    const int method = nextWholeByte();
    const int flags = nextWholeByte();
    const bool hasDictionary = (flags & 0x20) != 0;
    if ((method & 0x8F) != 8 || (method * 256 + flags) % 31 != 0 || hasDictionary) {
        m_chunks.input().failAsDamaged("its pixels are not a zlib stream");
    }
}

void PngInflater::inflate(std::uint8_t* to, std::size_t count) {
    if (inflateUpTo(to, count) != count) failAsShort();
    m_adler = adlerOf(m_adler, {to, count});
}

void PngInflater::finish() {
    // Data past the last row is harmless, and is left compressed. The chunks' own sums still cover it.
    std::uint8_t extra = 0;
    if (inflateUpTo(&extra, 1) > 0) return;
    std::uint32_t stored = 0;
    for (int i = 0; i < 4; ++i) stored = stored << 8 | nextWholeByte();
    if (stored != m_adler) m_chunks.input().failAsDamaged("the checksum of its pixels is wrong");
}

std::size_t PngInflater::inflateUpTo(std::uint8_t* to, std::size_t count) {
    assert(count <= UINT32_MAX);
    m_state.next_out = to;
    m_state.avail_out = static_cast<std::uint32_t>(count);
    while (m_state.avail_out > 0 && m_state.block_state != ISAL_BLOCK_FINISH) {
        refill();
        const auto before = std::pair(m_state.avail_in, m_state.avail_out);
        if (isal_inflate(&m_state) != ISAL_DECOMP_OK) m_chunks.input().failAsDamaged("its pixels do not decompress");
        const bool stuck = before == std::pair(m_state.avail_in, m_state.avail_out);
        if (stuck && m_state.block_state != ISAL_BLOCK_FINISH) failAsShort();
    }
    return count - m_state.avail_out;
}

void PngInflater::refill() {
    constexpr std::size_t pieceSize = 128 << 10;
    if (m_state.avail_in > 0) return;
    std::uint8_t* const piece = m_piece.reserve(pieceSize);
    // After 2.32.1, ISA-L ends by moving `next_in` back over what it read ahead, even if that was in an earlier piece.
    constexpr std::size_t readAhead = sizeof m_state.read_in;
    if (m_state.next_in) std::memmove(piece - readAhead, m_state.next_in - readAhead, readAhead);
    m_state.next_in = piece;
    m_state.avail_in = static_cast<std::uint32_t>(m_chunks.readPixelData(piece, pieceSize));
}

std::uint8_t PngInflater::nextWholeByte() {
    if (m_state.read_in_length >= 8) {
        // Up to 2.32.1, ISA-L reads ahead and keeps these bytes above the unused bits of the last block.
        m_state.read_in >>= m_state.read_in_length % 8;
        const auto byte = static_cast<std::uint8_t>(m_state.read_in);
        m_state.read_in >>= 8;
        m_state.read_in_length = m_state.read_in_length / 8 * 8 - 8;
        return byte;
    }
    refill();
    if (m_state.avail_in == 0) failAsShort();
    --m_state.avail_in;
    return *m_state.next_in++;
}

void PngInflater::failAsShort() const {
    m_chunks.input().failAsDamaged("its pixels end too early");
}

}  // namespace lightbake::image
