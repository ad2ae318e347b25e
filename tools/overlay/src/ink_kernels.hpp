#pragma once

#include <cstdint>
#include <lightbake/box.hpp>
#include <lightbake/color.hpp>
#include <lightbake/lighting/shade.hpp>
#include <span>

#include "image/pixels.hpp"

/// The vector code of overlays. Most runs of a line are a few pixels long, so each takes one step.
namespace lightbake::overlay {

/// Pixels `begin` to `end` of a row of the picture.
struct PixelRun {
    int y = 0;
    int begin = 0;
    int end = 0;
};

/// How much of each pixel a figure covers, for some rows of the picture.
struct Mask {
    static constexpr int padding = 16;  ///< Bytes past each row.

    std::uint8_t* bytes = nullptr;
    int width = 0;
    int top = 0;

    [[nodiscard]] std::uint8_t* row(int y) const {
        return bytes + static_cast<std::size_t>(y - top) * (width + padding);
    }
};

/// A straight part of a line, with round ends.
struct Segment {
    Point from;
    Point along;  ///< A unit vector.
    double length = 0;
    double reach = 0;   ///< Where its edge has faded out.
    double dash = 0;    ///< The length of a dash and of a gap. 0 is unbroken.
    double walked = 0;  ///< How far along the whole line it starts.
};

/// Sets the mask to the maximum of itself and the segment's coverage. The runs must contain the whole segment.
void coverSegment(const Segment& segment, std::span<const PixelRun> runs, const Mask& mask);

/// Blends a colour over `rows` through the mask, then clears the mask. Both start at the same row of the picture.
void layOver(const Color& color, std::span<const PixelRun> runs, const Mask& mask, const image::Rows& rows);

/// Gives each pixel the 0xrrggbb colour of its light's step of brightness, with a trace of what was there.
void paintSteps(std::span<const std::uint32_t> colors, const lighting::LightRows& light, const image::Rows& pixels);

}  // namespace lightbake::overlay
