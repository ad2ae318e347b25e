#pragma once

#include <lightbake/limits.hpp>
#include <lightbake/reading/loader.hpp>
#include <lightbake/reading/trace.hpp>
#include <map>
#include <string>
#include <tuple>

namespace lightbake {

/// Decodes the images that a level's walls come from, and traces each part of them once, within the limits.
class ImageTracer {
public:
    explicit ImageTracer(Loader& loader) : m_loader(loader) {}

    struct Source {
        std::filesystem::path path;
        std::string_view embedded;      ///< The bytes, if a map holds them. `where` tells two such apart.
        std::optional<Color> colorKey;  ///< Pixels of this colour are open.
        bool isMask = false;            ///< If it is all opaque, its dark pixels are the solid ones.
    };

    /// Null if the image cannot be read, which is reported once, at `where`.
    [[nodiscard]] const Bitmap* open(const Source& source, Span where);

    /// The outlines of a part of a bitmap from `open`. Past a limit there are none, and it is reported once.
    [[nodiscard]] const std::vector<Outline>& outlinesOf(const Bitmap& bitmap, const Region& area, Span where);

private:
    [[nodiscard]] Bitmap decode(const Source& source);

    Loader& m_loader;
    std::map<std::tuple<std::filesystem::path, std::uint32_t, std::string, bool>, std::optional<Bitmap>> m_bitmaps;
    std::map<std::tuple<const Bitmap*, int, int, int, int>, std::vector<Outline>> m_outlines;
    std::uint64_t m_bytesLeft = limits::decodedImageBytes;
    std::int64_t m_pixelsLeft = limits::tracedPixels;
    std::int64_t m_cornersLeft = limits::tracedCorners;
};

}  // namespace lightbake
