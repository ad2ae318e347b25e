#include <fmt/core.h>

#include <algorithm>
#include <lightbake/aseprite.hpp>
#include <lightbake/codes.hpp>
#include <lightbake/diagnostic.hpp>
#include <lightbake/limits.hpp>

#include "decoder.hpp"

namespace lightbake::image {

Decoder openAseprite(Input input) {
    // The game reads the file whole, under this limit.
    if (input.size() > limits::textBytes) {
        throw Failure(codes::limitExceeded, input.name(),
                      fmt::format("an Aseprite file may have at most {} MiB", limits::textBytes >> 20),
                      "export its first frame as PNG");
    }
    const std::uint64_t declaredSize = input.littleEndianAt(0);
    const std::uint64_t frameEnd = aseprite::headerSize + input.littleEndianAt(aseprite::headerSize);
    const auto bytes = std::make_shared<std::string>(std::min(frameEnd, input.size()), '\0');
    input.rewind();
    input.readExactly(bytes->data(), bytes->size());
    const aseprite::Summary summary = aseprite::inspect(*bytes, input.name());
    return {.info = summary.info,
            .whole = [bytes, name = input.name()](Image& image) { aseprite::flatten(*bytes, name, image); },
            .workingBytes = summary.workingBytes,
            .declaredSize = declaredSize};
}

}  // namespace lightbake::image
