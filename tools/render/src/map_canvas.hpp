#pragma once

#include <lightbake/box.hpp>
#include <lightbake/maps/art.hpp>
#include <optional>

#include "image/pixels.hpp"
#include "map_kernels.hpp"

namespace lightbake::render {

/// A sprite whose image is decoded, and so ready to draw.
struct Brush {
    const std::uint32_t* pixels = nullptr;  ///< The top left of its source, premultiplied. Null if it shows nothing.
    std::ptrdiff_t stride = 0;
    int width = 0;
    int height = 0;
    bool repeats = false;
    Box shown;        ///< The part of the source's plane that is drawn: more than the source, if it repeats.
    Box bounds;       ///< What it covers, from where it is drawn.
    Affine toSource;  ///< From those offsets to the source's pixels.
    Color tint;
    std::optional<Affine> normalTurn;  ///< Set if its pixels are normals, which no tint colours.
};

/// `image` is premultiplied, and must outlive the brush. Throws a `Failure` for a tile that the image does not have.
[[nodiscard]] Brush makeBrush(const Sprite& sprite, const image::Image& image, const std::filesystem::path& name);

/// Narrows `left` and `right` to the x at which `start + step * x` lies from `low` to `high`.
void keepWithin(double start, double step, double low, double high, double& left, double& right);

/// Composes brushes on a band of the picture. Each pixel takes the source pixel under its centre, and its value does
/// not depend on the band.
class Canvas {
public:
    /// `area` is in world pixels, and the rows have its size. They start out transparent.
    Canvas(const Region& area, const image::Rows& rows);

    void draw(const Brush& brush, Point position, const ArtLayer& layer);

private:
    void drawUnscaled(const Brush& brush, Point position, const BlendParams& params);
    void drawSampled(const Brush& brush, Point position, const Region& reach, const BlendParams& params);
    [[nodiscard]] std::uint32_t* scratch(std::size_t pixels);
    [[nodiscard]] std::uint32_t* at(int x, int y) const;

    Region m_area;
    image::Rows m_rows;
    image::Buffer m_scratch;
};

}  // namespace lightbake::render
