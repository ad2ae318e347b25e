#include <libdeflate.h>

#include <algorithm>
#include <cstring>
#include <lightbake/engine/tile_decoder.hpp>
#include <lightbake/image_header.hpp>
#include <lightbake/lighting/tiled_bounce.hpp>
#include <memory>
#include <string>

namespace lightbake::engine {

image::Image decodeBounceTile(std::string_view png) {
    using namespace std::string_view_literals;
    const Point size = sizeInHeader(png);
    // Bit depth, colour type, compression, filter method and interlacing.
    const bool isPlain = png.starts_with("\x89PNG") && png.size() > 29 && png.substr(24, 5) == "\x08\x02\0\0\0"sv;
    if (!isPlain || std::max(size.x, size.y) > lighting::Square::side) return {};
    const auto width = static_cast<std::size_t>(size.x);
    const auto height = static_cast<std::size_t>(size.y);

    std::string packed;
    for (const std::string_view part : idatChunksOf(png)) packed += part;
    const std::size_t stride = 1 + 3 * width;
    thread_local std::vector<std::uint8_t> rows;
    rows.resize(stride * height + 1);  // A pixel is read as four bytes.
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater || libdeflate_zlib_decompress(inflater.get(), packed.data(), packed.size(), rows.data(),
                                                stride * height, nullptr) != LIBDEFLATE_SUCCESS) {
        return {};
    }

    image::Image pixels{static_cast<int>(width), static_cast<int>(height), false,
                        std::vector<std::uint8_t>(4 * width * height)};
    std::uint8_t* to = pixels.rgba.data();
    for (std::size_t y = 0; y < height; ++y) {
        const std::uint8_t* from = &rows[y * stride];
        if (*from++ != 0) return {};
        for (const std::uint8_t* end = from + stride - 1; from < end; from += 3, to += 4) {
            std::memcpy(to, from, 4);
            to[3] = 255;
        }
    }
    return pixels;
}

}  // namespace lightbake::engine
