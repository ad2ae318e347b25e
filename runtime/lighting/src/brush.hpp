// A light as the kernels paint it. Highway compiles this once for each target, so the guard toggles.
#if defined(LIGHTBAKE_BRUSH) == defined(HWY_TARGET_TOGGLE)
#ifdef LIGHTBAKE_BRUSH
#undef LIGHTBAKE_BRUSH
#else
#define LIGHTBAKE_BRUSH
#endif

#include <lightbake/geometry/float_lanes.hpp>
#include <numbers>

#include "image_texels.hpp"
#include "shade_kernels.hpp"
#include "shapes.hpp"

HWY_BEFORE_NAMESPACE();
namespace lightbake::lighting::HWY_NAMESPACE {

using namespace lanes::HWY_NAMESPACE;

HWY_INLINE Floats squared(Floats value) {
    return hn::Mul(value, value);
}

/// The painter takes this many more on each side of those that a light reaches, for rounding.
inline constexpr int columnsToSpare = 2;

/// A pose in the terms of one grid. `u` and `v` are in radii, with `stretch` divided out of `v`.
struct Brush {
    int home;  ///< The column that holds the light's centre.
    float uPerColumn;
    float vPerColumn;
    Point uPerPixel;
    Point vPerPixel;
    Box frame;
    float thin;  ///< The half width of a laser or a spike.
    float perHalfSpread;
    float coneSteepness;  ///< Half of the spread, over the width of the cone's soft edge.
    float color[3];
    int imageWidth = 0;
    int imageHeight = 0;
    const std::int32_t* texels = nullptr;
    bool colored = false;  ///< It is an image, and not a grey one.
    float reach = 1;
    int rowsUnderVector = 0;  ///< The maximum texel rows that one vector spans, or 0 if they are too scattered.
    float imageScale = 1;     ///< Brings a sample of the image to 1 at most. `color` has it too.
    Point along;

    Brush(const Pose& pose, Mixing mixing, const Region& region)
        : home(Region::at(pose.center, region.step).x), along(headingOf(pose.angle)) {
        const double across = double{pose.radius} * pose.stretch;
        uPerPixel = along * (1.0 / pose.radius);
        vPerPixel = Point{-along.y, along.x} * (1 / across);
        uPerColumn = static_cast<float>(uPerPixel.x * region.step);
        vPerColumn = static_cast<float>(vPerPixel.x * region.step);
        const Box pixels = frameOf(pose);
        frame = {pixels.left / pose.radius, pixels.top / across, pixels.right / pose.radius, pixels.bottom / across};
        thin = halfWidthOf(pose.shape == Shape::Star ? starSpikeHalfWidth : laserHalfWidth, pose);
        perHalfSpread = 360 / (std::numbers::pi_v<float> * std::max(pose.spread, 1e-6F));
        // The edge is no wider than the gap behind the light, so that a cone closes smoothly into a full circle.
        coneSteepness = std::max(5.F, pose.spread / std::max(360 - pose.spread, 1e-6F));
        float scale = pose.blend == Blend::Subtract ? -pose.strength : pose.strength;
        if (pose.shape == Shape::Image) {
            imageWidth = pose.image->width;
            imageHeight = pose.image->height;
            texels = pose.image->words.data();
            colored = !pose.image->grey;
            reach = pose.image->reach;
            const float sideways = std::abs(uPerColumn) * static_cast<float>(imageWidth) / 2;
            const float down = std::abs(vPerColumn) * static_cast<float>(imageHeight) / 2;
            // With room for rounding, which grows with the image.
            const float spanned = down * static_cast<float>(hn::Lanes(Tag()) - 1) + (down > 0 ? 0.1F : 0);
            if (sideways < 0.98F && down < 1) rowsUnderVector = 1 + static_cast<int>(std::ceil(spanned));
            scale /= colored ? 255 * 255 : LightImage::greyWhite;
            imageScale = 1.F / (colored ? 255 * 255 : LightImage::greyWhite);
            if (pose.source) rowsUnderVector = 0;
        }
        color[0] = mixing == Mixing::Uncover ? scale : pose.red * scale;
        color[1] = pose.green * scale;
        color[2] = pose.blue * scale;
    }
};

/// Narrows the columns `from` to `to`, relative to `Brush::home`, to where `low <= at + column * rate <= high`.
HWY_INLINE void keepBetween(float at, float rate, double low, double high, float& from, float& to) {
    if (std::abs(rate) < 1e-6F) return;
    const float one = (static_cast<float>(low) - at) / rate;
    const float other = (static_cast<float>(high) - at) / rate;
    from = std::max(from, std::min(one, other));
    to = std::min(to, std::max(one, other));
}

}  // namespace lightbake::lighting::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
