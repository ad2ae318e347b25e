// Compresses a band in one of two ways. Light makes most art too varied to repeat, and there a deflate that never
// searches comes as small as ISA-L's fastest search, in a quarter of the time. Art that does repeat needs the search.
// A trial on a sample decides.
#include <crc.h>
#include <igzip_lib.h>

#include <algorithm>
#include <stdexcept>

#include "filter_kernels.hpp"
#include "image/adler_kernels.hpp"
#include "image/huffman.hpp"
#include "image/png_writer.hpp"

namespace lightbake::image {
namespace {

using ByteSpan = std::span<const std::uint8_t>;

/// `out` has room for `HuffmanCode::maxSizeOf` bytes.
std::size_t deflateBySearch(ByteSpan bytes, std::uint8_t* out) {
    // With no history, ISA-L 2.30 hashes its third byte using the stream's address, which makes the output
    // nondeterministic. So the first few bytes go in a stored block and serve as its history.
    const auto stored = static_cast<std::uint8_t>(std::min<std::size_t>(bytes.size(), 8));
    const std::array<std::uint8_t, 5> header{0, stored, 0, static_cast<std::uint8_t>(~stored), 0xFF};
    std::uint8_t* const rest = std::copy_n(bytes.data(), stored, std::ranges::copy(header, out).out);
    const auto start = static_cast<std::size_t>(rest - out);
    if (stored == bytes.size()) return start;

    thread_local Buffer levelMemory;
    thread_local const auto stream = std::make_unique<isal_zstream>();
    isal_deflate_init(stream.get());
    stream->level = 1;
    stream->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
    stream->level_buf = levelMemory.reserve(stream->level_buf_size);
    stream->flush = FULL_FLUSH;
    stream->next_in = const_cast<std::uint8_t*>(bytes.data() + stored);
    stream->avail_in = static_cast<std::uint32_t>(bytes.size() - stored);
    stream->next_out = rest;
    stream->avail_out = static_cast<std::uint32_t>(HuffmanCode::maxSizeOf(bytes.size()) - start);
    if (isal_deflate_set_dict(stream.get(), rest - stored, stored) != COMP_OK ||
        isal_deflate(stream.get()) != COMP_OK || stream->avail_in != 0 ||
        stream->internal_state.state != ZSTATE_NEW_HDR) {
        throw std::runtime_error("ISA-L could not compress a band");
    }
    return start + stream->total_out;
}

constexpr std::size_t trialPieces = 4;
constexpr std::size_t trialPieceSize = 3072;

/// Whether match searching saves a fifth, on samples from different rows and columns.
bool searchPays(ByteSpan bytes, std::size_t stride, const HuffmanCode& code, std::uint8_t* scratch) {
    std::array<std::uint8_t, trialPieces * trialPieceSize> sample{};
    const std::size_t rows = bytes.size() / stride;
    for (std::size_t piece = 0; piece < trialPieces; ++piece) {
        // Rows of both parities, since enlarged pixel art repeats every other one.
        const std::size_t row = (rows * (2 * piece + 1) / (2 * trialPieces) & ~std::size_t{1}) + piece % 2;
        const std::size_t start = std::min(row * stride + piece * stride / trialPieces, bytes.size() - trialPieceSize);
        std::copy_n(&bytes[start], trialPieceSize, &sample[piece * trialPieceSize]);
    }
    const std::size_t searched = deflateBySearch(sample, scratch);
    return 5 * searched < 4 * code.writeBlock(sample, scratch);
}

std::size_t deflateBand(ByteSpan bytes, std::size_t stride, std::uint8_t* out) {
    if (bytes.size() >= 2 * trialPieces * trialPieceSize) {
        const HuffmanCode code = HuffmanCode::fittedTo(bytes);
        if (!searchPays(bytes, stride, code, out)) return code.writeBlock(bytes, out);
    }
    return deflateBySearch(bytes, out);
}

}  // namespace

void compressBand(const Rows& rows, bool alpha, PngBand& band) {
    thread_local Buffer filtered;
    const std::size_t stride = 1 + static_cast<std::size_t>(rows.width) * (alpha ? 4 : 3);
    band.rawSize = stride * rows.height;
    applyFilters(rows, alpha, filtered.reserve(band.rawSize));
    band.adler = adlerOf(1, {filtered.data(), band.rawSize});
    std::uint8_t* out = band.buffer.reserve(HuffmanCode::maxSizeOf(band.rawSize));
    band.size = deflateBand({filtered.data(), band.rawSize}, stride, out);
    band.crc = crc32_gzip_refl(0, out, band.size);
}

int bandHeight(int width) {
    // Sixteen rows fill the widest vectors when a PNG's filters are undone.
    constexpr int pixels = 150'000;
    return 16 * std::clamp(pixels / 16 / std::max(width, 1), 1, 8);
}

}  // namespace lightbake::image
