#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_ONLY_BMP
#include <stb_image.h>

#include <algorithm>
#include <cstdlib>

#include "decoder.hpp"

namespace lightbake::image {
namespace {

/// stb_image takes missing bytes as zeros, so we note when it asks for one.
struct BmpStream {
    Input input;
    bool ranOut = false;
};

constexpr stbi_io_callbacks bmpCallbacks = {
    [](void* user, char* to, int count) {
        auto& stream = *static_cast<BmpStream*>(user);
        const std::size_t given = stream.input.read(to, count);
        stream.ranOut |= given == 0;
        return static_cast<int>(given);
    },
    [](void* user, int count) { static_cast<BmpStream*>(user)->input.skip(std::max(count, 0)); },
    [](void* user) { return static_cast<int>(static_cast<BmpStream*>(user)->ranOut); },
};

void checkBmp(const BmpStream& stream, bool decoded) {
    if (stream.ranOut) stream.input.failAsCutOff();
    if (!decoded) stream.input.fail("this BMP is damaged, or compressed in a way that is not read", "save it as PNG");
}

}  // namespace

Decoder openBmp(Input input) {
    BmpStream header{std::move(input)};
    int width = 0;
    int signedHeight = 0;  // Negative when the rows run from the top.
    int channels = 0;
    checkBmp(header, stbi_info_from_callbacks(&bmpCallbacks, &header, &width, &signedHeight, &channels) != 0);
    const std::int64_t height = std::abs(std::int64_t{signedHeight});
    header.input.checkSides(width, height);
    if (static_cast<std::uint64_t>(width * height / 8) > header.input.size()) header.input.failAsCutOff();

    const auto whole = [header](Image& image) {
        BmpStream stream = header;
        stream.input.rewind();
        Info found;
        const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
            stbi_load_from_callbacks(&bmpCallbacks, &stream, &found.width, &found.height, nullptr, 4), stbi_image_free);
        checkBmp(stream, pixels && found.width == image.width && found.height == image.height);
        std::copy_n(pixels.get(), image.rgba.size(), image.rgba.data());
    };
    return {.info = {width, static_cast<int>(height), channels == 4},
            .whole = whole,
            .declaredSize = header.input.littleEndianAt(2)};
}

}  // namespace lightbake::image
