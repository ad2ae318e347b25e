#include <fmt/core.h>

#include <cmath>
#include <lightbake/codes.hpp>
#include <lightbake/decode_image.hpp>
#include <lightbake/parse_color.hpp>
#include <lightbake/reading/image_tracer.hpp>
#include <lightbake/text.hpp>

namespace lightbake {
namespace {

template <typename Test>
Bitmap bitmapOf(const image::Image& image, const Test& isSolid) {
    Bitmap bitmap{image.width, image.height, std::vector<std::uint8_t>(image.rgba.size() / 4)};
    const std::uint8_t* pixel = image.rgba.data();
    for (std::uint8_t& solid : bitmap.solid) {
        solid = isSolid(pixel) ? 1 : 0;
        pixel += 4;
    }
    return bitmap;
}

bool isAllOpaque(const image::Image& image) {
    for (std::size_t at = 3; image.alpha && at < image.rgba.size(); at += 4) {
        if (image.rgba[at] < 128) return false;
    }
    return true;
}

}  // namespace

Bitmap ImageTracer::decode(const Source& source) {
    const LoadOptions& options = m_loader.options();
    const std::optional<std::string> bytes =
        source.embedded.empty() ? filesOf(options)(source.path) : std::string(source.embedded);
    const std::string name = inQuotes(pathToText(source.path.filename()));
    if (!bytes) {
        throw Failure(codes::missingFile, {}, fmt::format("walls are traced from {}, which cannot be opened", name),
                      "ship it with the level, or load an export, which holds the walls");
    }
    if (!options.decodeImage) {
        throw Failure(codes::usage, {}, fmt::format("walls are traced from {}, and nothing can decode it", name),
                      "set LoadOptions::decodeImage, or load an export, which holds the walls");
    }
    const image::Image image = decodeWithinLimits(options.decodeImage, *bytes, source.path, m_bytesLeft);
    if (source.isMask && isAllOpaque(image)) {
        // By Rec. 601 luma, in 256ths.
        return bitmapOf(image, [](const std::uint8_t* p) { return 77 * p[0] + 150 * p[1] + 29 * p[2] < 128 * 256; });
    }
    if (!source.colorKey) return bitmapOf(image, [](const std::uint8_t* p) { return p[3] >= 128; });
    return bitmapOf(image, [key = toRgba8(*source.colorKey)](const std::uint8_t* p) {
        return p[3] >= 128 && !(p[0] == key[0] && p[1] == key[1] && p[2] == key[2] && p[3] == 255);
    });
}

const Bitmap* ImageTracer::open(const Source& source, Span where) {
    const auto [entry, isNew] = m_bitmaps.try_emplace({source.path, source.embedded.empty() ? 0 : where.begin,
                                                       source.colorKey ? toHex(*source.colorKey) : "", source.isMask});
    try {
        if (isNew) entry->second = decode(source);
    } catch (const Failure& failure) {
        const Diagnostic& fault = failure.diagnostic();
        // The loader keeps a view of the code, so it must be one of the constants.
        std::string_view code = codes::badImage;
        for (const std::string_view known : {codes::missingFile, codes::usage, codes::limitExceeded}) {
            if (fault.code == known) code = known;
        }
        m_loader.error(code, where, fault.message, fault.help);
    }
    return entry->second ? &*entry->second : nullptr;
}

const std::vector<Outline>& ImageTracer::outlinesOf(const Bitmap& bitmap, const Region& area, Span where) {
    const auto [entry, isNew] = m_outlines.try_emplace({&bitmap, area.x, area.y, area.width, area.height});
    if (!isNew || area.empty() || m_pixelsLeft < 0 || m_cornersLeft < 0) return entry->second;
    m_pixelsLeft -= std::int64_t{area.width} * area.height;
    if (m_pixelsLeft < 0) {
        m_loader.error(codes::limitExceeded, where,
                       fmt::format("walls may be traced from at most {} pixels in all", limits::tracedPixels),
                       "trace fewer images, or smaller ones");
    } else if (auto outlines = trace(bitmap, area, m_cornersLeft)) {
        entry->second = std::move(*outlines);
    } else {
        m_loader.error(codes::limitExceeded, where,
                       fmt::format("the pixels that walls are traced from may have at most {} corners in all",
                                   limits::tracedCorners),
                       "paint walls in flat areas, with no noise or dither");
    }
    return entry->second;
}

}  // namespace lightbake
