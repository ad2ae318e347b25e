#include "image/read.hpp"

#include <fmt/core.h>

#include <array>
#include <cassert>
#include <lightbake/codes.hpp>
#include <lightbake/diagnostic.hpp>
#include <lightbake/image_header.hpp>
#include <lightbake/limits.hpp>
#include <utility>

#include "decoder.hpp"

namespace lightbake::image {
namespace {

class WholeImageSource final : public RowSource {
public:
    explicit WholeImageSource(std::shared_ptr<Image> image) : m_image(std::move(image)) {}

    [[nodiscard]] Info info() const override { return m_image->info(); }
    void draw(const Region& area, Buffer& /*fetched*/, const Rows& rows) override {
        copyRows(m_image->rows().part(area), rows);
    }

private:
    std::shared_ptr<Image> m_image;
};

Decoder openDecoder(Input input) {
    std::array<char, 24> bytes{};
    const std::string_view start(bytes.data(), input.read(bytes.data(), bytes.size()));
    input.rewind();
    if (isAseprite(start)) return openAseprite(std::move(input));
    if (start.starts_with("\x89PNG")) return openPng(std::move(input));
    if (start.starts_with("\xFF\xD8\xFF")) return openJpeg(std::move(input));
    if (start.starts_with("BM")) return openBmp(std::move(input));
    if (start.starts_with("RIFF") && start.find("WEBP") == 8) return openWebp(std::move(input));
    if (start.empty()) input.fail("this image is an empty file");
    if (start.starts_with("version https://git-lfs")) {
        input.fail("this is a Git LFS pointer, and not the image itself", "run `git lfs pull`");
    }
    input.fail("this is not a PNG, JPEG, BMP, WebP or Aseprite image", "save it as PNG");
}

/// Draws the whole of a source, a strip at a time, wherever `rowsFor` says.
template <class RowsFor>
void drawInStrips(RowSource& source, RowsFor rowsFor) {
    constexpr int stripHeight = 32;
    const Info info = source.info();
    Buffer fetched;
    for (int y = 0; y < info.height; y += stripHeight) {
        const Region area{0, y, info.width, std::min(stripHeight, info.height - y)};
        source.fetch(area, fetched);
        source.draw(area, fetched, rowsFor(area));
    }
    source.finish();
}

Image decodeWhole(const Decoder& decoder, const std::filesystem::path& name, Budget& budget) {
    assert(static_cast<bool>(decoder.whole) != static_cast<bool>(decoder.stream));
    const Info& info = decoder.info;
    const std::uint64_t bytes = std::uint64_t{4} * info.width * info.height;
    budget.spend(bytes + decoder.workingBytes, name);
    Image image{info.width, info.height, info.alpha, {}};
    if (decoder.whole) {
        image.rgba.resize(bytes);
        decoder.whole(image);
        return image;
    }
    // Memory is touched only as rows arrive, so a header that claims too much costs little.
    image.rgba.reserve(bytes);
    drawInStrips(*decoder.stream(), [&](const Region& area) {
        image.rgba.resize(std::size_t{4} * info.width * area.bottom());
        return image.rows().part(area);
    });
    return image;
}

std::unique_ptr<RowSource> openSource(const Input& input, Budget& budget) {
    const Decoder decoder = openDecoder(input);
    if (decoder.whole)
        return std::make_unique<WholeImageSource>(std::make_shared<Image>(decodeWhole(decoder, input.name(), budget)));
    budget.spend(decoder.workingBytes, input.name());
    return decoder.stream();
}

}  // namespace

void Budget::spend(std::uint64_t bytes, const std::filesystem::path& name) {
    if (m_spent.fetch_add(bytes) + bytes <= limits::decodedImageBytes) return;
    m_spent -= bytes;
    throw Failure(
        codes::limitExceeded, name,
        fmt::format(
            "this image takes {} MiB once decoded, and the limit for all of a command's decoded images is {} MiB",
            bytes >> 20, limits::decodedImageBytes >> 20),
        "use smaller images; a background that is a PNG and not interlaced is streamed, and does not count");
}

Info readInfo(const std::filesystem::path& path) {
    return openDecoder(Input(path)).info;
}

Info readInfo(std::string_view bytes, const std::filesystem::path& name) {
    return openDecoder(Input(bytes, name)).info;
}

Info readLightInfo(const std::filesystem::path& path) {
    const Input input(path);
    const Decoder decoder = openDecoder(input);
    if (!decoder.gameReads) {
        input.fail("the game cannot use this as a light: SFML reads neither WebP nor arithmetic-coded JPEG",
                   "save it as PNG");
    }
    return decoder.info;
}

Image decodeForWalls(std::string_view bytes) {
    const Input input(bytes, {});
    Decoder decoder = openDecoder(input);
    if (!decoder.gameReads) {
        input.fail("the game cannot trace walls from this image: SFML reads neither WebP nor arithmetic-coded JPEG",
                   "save it as PNG");
    }
    Budget budget;  // The load keeps its own count.
    return decodeWhole(decoder, {}, budget);
}

Image decode(const std::filesystem::path& path, Budget& budget) {
    return decodeWhole(openDecoder(Input(path)), path, budget);
}

Image decode(std::string_view bytes, const std::filesystem::path& name, Budget& budget) {
    return decodeWhole(openDecoder(Input(bytes, name)), name, budget);
}

std::unique_ptr<RowSource> openRows(const std::filesystem::path& path, Budget& budget) {
    return openSource(Input(path), budget);
}

std::unique_ptr<RowSource> openRows(std::string_view bytes, const std::filesystem::path& name, Budget& budget) {
    return openSource(Input(bytes, name), budget);
}

std::unique_ptr<RowSource> openRows(std::shared_ptr<Image> image) {
    return std::make_unique<WholeImageSource>(std::move(image));
}

void verify(const std::filesystem::path& path) {
    Budget budget;
    Buffer strip;
    drawInStrips(*openRows(path, budget),
                 [&](const Region& area) { return strip.reserveRows(area.width, area.height); });
}

Info checkWhole(const std::filesystem::path& path) {
    Input input(path);
    const Decoder decoder = openDecoder(input);
    std::string ending(decoder.ending.size(), 0);
    input.rewind();
    input.skip(input.size() - ending.size());
    input.readExactly(ending.data(), ending.size());
    const bool looksWhole = ending.empty() ? input.size() == decoder.declaredSize : ending == decoder.ending;
    if (!looksWhole) verify(path);
    return decoder.info;
}

}  // namespace lightbake::image
