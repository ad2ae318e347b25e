#include "bake/plain_png.hpp"

#include <zlib.h>

#include <algorithm>
#include <new>
#include <vector>

#include "image/png_writer.hpp"

namespace lightbake::bake {
namespace {

void deflateWithZlib(std::vector<std::uint8_t>& raw, image::PngBand& band) {
    constexpr int level = 6;
    constexpr int memoryLevel = 8;
    constexpr uLong flushSize = 16;
    z_stream stream{};
    const uLong room = deflateBound(nullptr, static_cast<uLong>(raw.size())) + flushSize;
    std::uint8_t* out = band.buffer.reserve(room);
    if (deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, memoryLevel, Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    stream.next_in = raw.data();
    stream.avail_in = static_cast<uInt>(raw.size());
    stream.next_out = out;
    stream.avail_out = static_cast<uInt>(room);
    deflate(&stream, Z_SYNC_FLUSH);
    band.size = stream.total_out;
    deflateEnd(&stream);
    band.crc = static_cast<std::uint32_t>(crc32_z(0, out, band.size));
    band.rawSize = raw.size();
    band.adler = static_cast<std::uint32_t>(adler32_z(1, raw.data(), raw.size()));
}

}  // namespace

std::string encodePlainPng(const image::Image& pixels) {
    std::vector<std::uint8_t> raw((1 + std::size_t{3} * pixels.width) * pixels.height);
    std::uint8_t* to = raw.data();
    const std::uint8_t* from = pixels.rgba.data();
    for (int y = 0; y < pixels.height; ++y) {
        ++to;  // Filter 0 is none.
        for (int x = 0; x < pixels.width; ++x, from += 4) to = std::copy_n(from, 3, to);
    }
    image::PngBand band;
    deflateWithZlib(raw, band);

    std::string file;
    image::PngWriter writer([&](auto bytes) { file.append(bytes.begin(), bytes.end()); },
                            {pixels.width, pixels.height});
    writer.append(band);
    writer.finish();
    return file;
}

}  // namespace lightbake::bake
