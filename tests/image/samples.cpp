#include "samples.hpp"

#include <stb_image_write.h>
#include <webp/encode.h>
#include <zlib.h>

#include <cstdio>
#include <random>
// jpeglib.h needs <cstdio> first.
#include <jpeglib.h>

namespace lightbake::test {
namespace {

std::string fourBytes(std::uint64_t value) {
    std::string bytes;
    for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(value >> shift);
    return bytes;
}

}  // namespace

image::Image grainyPicture(int width, int height, bool alpha, int grain) {
    std::minstd_rand random(width + height);
    image::Image picture{width, height, alpha, {}};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            for (const int smooth : {200 * x / width, 200 * y / height, 90, 40 + 150 * x / width}) {
                picture.rgba.push_back(static_cast<std::uint8_t>(smooth + random() % (grain + 1)));
            }
            if (!alpha) picture.rgba.back() = 255;
        }
    }
    return picture;
}

std::string pngChunk(std::string_view type, std::string_view data) {
    const std::string body = std::string(type).append(data);
    return fourBytes(data.size()) + body +
           fourBytes(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

std::string pngStart(unsigned width, unsigned height, const PngKind& kind) {
    const std::string rest{static_cast<char>(kind.depth), static_cast<char>(kind.colorType), 0, 0,
                           static_cast<char>(kind.interlaced)};
    return "\x89PNG\r\n\x1a\n" + pngChunk("IHDR", fourBytes(width) + fourBytes(height) + rest);
}

std::string zlibStream(std::string_view bytes, int level) {
    uLongf size = compressBound(static_cast<uLong>(bytes.size()));
    std::string stream(size, 0);
    compress2(reinterpret_cast<Bytef*>(stream.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
              static_cast<uLong>(bytes.size()), level);
    return stream.substr(0, size);
}

std::string randomPng(int width, int height, const PngKind& kind, unsigned seed) {
    std::mt19937 random(seed);
    const auto randomBytes = [&](int count, unsigned below) {
        std::string bytes;
        for (int i = 0; i < count; ++i) bytes += static_cast<char>(random() % below);
        return bytes;
    };
    const int channels = kind.colorType == 3 ? 1 : 1 + (kind.colorType & 2) + kind.colorType / 4;
    std::string rows;
    const auto addRows = [&](int columns, int count) {
        for (int y = 0; y < count && columns > 0; ++y) {
            // Rows of small steps make the ties that Paeth's filter must break, and hit the transparent colour.
            rows += randomBytes(1, 5);
            rows += randomBytes((columns * channels * kind.depth + 7) / 8, y < 2 || random() % 2 == 0 ? 2 : 256);
        }
    };
    if (kind.interlaced) {
        for (int step = 8, pass = 0; pass < 7; step /= pass % 2 == 0 && pass > 0 ? 2 : 1, ++pass) {
            const bool across = pass % 2 == 1;
            const bool down = pass > 0 && !across;
            const int columnStep = down ? step / 2 : step;
            addRows((width - (across ? step / 2 : 0) + columnStep - 1) / columnStep,
                    (height - (down ? step / 2 : 0) + step - 1) / step);
        }
    } else {
        addRows(width, height);
    }
    std::string file = pngStart(width, height, kind) + pngChunk("tEXt", std::string("Title\0test", 10));
    if (kind.colorType == 3) file += pngChunk("PLTE", randomBytes(3 << kind.depth, 256));
    if (kind.transparency)
        file += pngChunk("tRNS", kind.colorType == 3 ? randomBytes(2, 256) : std::string(2 * channels, 0));
    const std::string stream = zlibStream(rows);
    for (std::size_t at = 0, size = 1; at < stream.size(); at += size, size = random() % 400) {
        file += pngChunk("IDAT", stream.substr(at, size));
    }
    return file + pngChunk("IEND", "");
}

std::string jpegOf(const image::Image& picture, JpegKind kind) {
    jpeg_compress_struct jpeg{};
    jpeg_error_mgr errors{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    unsigned char* bytes = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = picture.width;
    jpeg.image_height = picture.height;
    jpeg.input_components = 4;
    jpeg.in_color_space = kind == JpegKind::Cmyk ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_set_defaults(&jpeg);
    if (kind == JpegKind::Progressive) jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    for (int y = 0; y < picture.height; ++y) {
        auto* row = const_cast<std::uint8_t*>(picture.at(0, y));
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    std::string file(bytes, bytes + size);
    std::free(bytes);
    return file;
}

std::string bmpOf(const image::Image& picture) {
    std::string file;
    const auto append = [](void* to, void* bytes, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), size);
    };
    stbi_write_bmp_to_func(append, &file, picture.width, picture.height, 4, picture.rgba.data());
    return file;
}

std::string webpOf(const image::Image& picture, bool lossless) {
    std::uint8_t* bytes = nullptr;
    const std::uint8_t* rgba = picture.rgba.data();
    const int stride = 4 * picture.width;
    const std::size_t size = lossless ? WebPEncodeLosslessRGBA(rgba, picture.width, picture.height, stride, &bytes)
                                      : WebPEncodeRGBA(rgba, picture.width, picture.height, stride, 95, &bytes);
    std::string file(bytes, bytes + size);
    WebPFree(bytes);
    return file;
}

}  // namespace lightbake::test
