#include <webp/decode.h>

#include <array>

#include "decoder.hpp"

namespace lightbake::image {
namespace {

void checkWebp(const Input& input, VP8StatusCode status) {
    if (status == VP8_STATUS_NOT_ENOUGH_DATA || status == VP8_STATUS_SUSPENDED) input.failAsCutOff();
    if (status != VP8_STATUS_OK) input.failAsDamaged("libwebp cannot decode it");
}

void decodeWebp(Input& input, Image& image) {
    const std::unique_ptr<WebPIDecoder, void (*)(WebPIDecoder*)> decoder(
        WebPINewRGB(MODE_RGBA, image.rgba.data(), image.rgba.size(), image.width * 4), WebPIDelete);
    if (!decoder) throw std::bad_alloc();
    input.rewind();
    std::vector<std::uint8_t> piece(1 << 20);
    VP8StatusCode status = VP8_STATUS_SUSPENDED;
    while (status == VP8_STATUS_SUSPENDED) {
        const std::size_t count = input.read(piece.data(), piece.size());
        if (count == 0) break;
        status = WebPIAppend(decoder.get(), piece.data(), count);
    }
    checkWebp(input, status);
}

}  // namespace

Decoder openWebp(Input input) {
    std::array<std::uint8_t, 64> start{};
    WebPBitstreamFeatures features{};
    checkWebp(input, WebPGetFeatures(start.data(), input.read(start.data(), start.size()), &features));
    if (features.has_animation) input.fail("this WebP is an animation", "save one frame of it");
    input.checkSides(features.width, features.height);
    const std::uint64_t declaredSize = 8 + input.littleEndianAt(4);
    if (input.size() < declaredSize) input.failAsCutOff();
    return {.info = {features.width, features.height, features.has_alpha != 0},
            .whole = [input](Image& image) mutable { decodeWebp(input, image); },
            .declaredSize = declaredSize,
            .gameReads = false};
}

}  // namespace lightbake::image
