// The blend modes of W3C's "Compositing and Blending", and three more, rounded as Aseprite rounds them.
#include "blend.hpp"

#include <algorithm>
#include <cmath>

namespace lightbake::aseprite {
namespace {

using Rgb = std::array<double, 3>;

int screen(int under, int over) {
    return under + over - scaled(under, over);
}

int hardLight(int base, int light) {
    return light < 128 ? scaled(base, 2 * light) : screen(base, 2 * light - 255);
}

/// At most 255, and 0 for 0 over 0.
int quotient(int dividend, int divisor) {
    if (dividend == 0) return 0;
    return dividend >= divisor ? 255 : (dividend * 255 + divisor / 2) / divisor;
}

int softLight(double base, double light) {
    const double lifted = base <= 0.25 ? ((16 * base - 12) * base + 4) * base : std::sqrt(base);
    const double room = light <= 0.5 ? base * (1 - base) : lifted - base;
    return static_cast<int>(std::lround(255 * (base + (2 * light - 1) * room)));
}

int blendChannel(BlendMode mode, int under, int over) {
    switch (mode) {
        case BlendMode::Multiply:
            return scaled(under, over);
        case BlendMode::Screen:
            return screen(under, over);
        case BlendMode::Overlay:
            return hardLight(over, under);
        case BlendMode::Darken:
            return std::min(under, over);
        case BlendMode::Lighten:
            return std::max(under, over);
        case BlendMode::ColorDodge:
            return quotient(under, 255 - over);
        case BlendMode::ColorBurn:
            return 255 - quotient(255 - under, over);
        case BlendMode::HardLight:
            return hardLight(under, over);
        case BlendMode::SoftLight:
            return softLight(under / 255.0, over / 255.0);
        case BlendMode::Difference:
            return std::abs(under - over);
        case BlendMode::Exclusion:
            return under + over - 2 * scaled(under, over);
        case BlendMode::Addition:
            return std::min(under + over, 255);
        case BlendMode::Subtract:
            return std::max(under - over, 0);
        case BlendMode::Divide:
            return quotient(under, over);
        default:
            return over;
    }
}

double luminosityOf(const Rgb& color) {
    return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2];
}

double saturationOf(const Rgb& color) {
    return std::ranges::max(color) - std::ranges::min(color);
}

Rgb withSaturation(Rgb color, double saturation) {
    const double lowest = std::ranges::min(color);
    const double range = saturationOf(color);
    for (double& channel : color) channel = range > 0 ? (channel - lowest) * saturation / range : 0;
    return color;
}

/// Channels that leave 0 to 1 are drawn towards grey.
Rgb withLuminosity(Rgb color, double luminosity) {
    const double shift = luminosity - luminosityOf(color);
    for (double& channel : color) channel += shift;
    const double grey = luminosityOf(color);
    const auto [lowest, highest] = std::ranges::minmax(color);
    for (double& channel : color) {
        if (lowest < 0 && lowest < grey) channel = grey + (channel - grey) * grey / (grey - lowest);
        if (highest > 1 && highest > grey) channel = grey + (channel - grey) * (1 - grey) / (highest - grey);
    }
    return color;
}

Rgb blendNonSeparable(BlendMode mode, const Rgb& under, const Rgb& over) {
    if (mode == BlendMode::Luminosity) return withLuminosity(under, luminosityOf(over));
    if (mode == BlendMode::Color) return withLuminosity(over, luminosityOf(under));
    return withLuminosity(
        mode == BlendMode::Hue ? withSaturation(over, saturationOf(under)) : withSaturation(under, saturationOf(over)),
        luminosityOf(under));
}

/// `over`, with the colour that the mode gives where both are opaque.
Pixel blendColor(BlendMode mode, Pixel under, Pixel over) {
    if (!isNonSeparable(mode)) {
        for (int i = 0; i < 3; ++i) over[i] = static_cast<std::uint8_t>(blendChannel(mode, under[i], over[i]));
        return over;
    }
    const auto rgbOf = [](Pixel pixel) { return Rgb{pixel[0] / 255.0, pixel[1] / 255.0, pixel[2] / 255.0}; };
    const Rgb color = blendNonSeparable(mode, rgbOf(under), rgbOf(over));
    for (int i = 0; i < 3; ++i) over[i] = static_cast<std::uint8_t>(255 * std::clamp(color[i], 0.0, 1.0));
    return over;
}

/// `over` is not wholly transparent.
Pixel sourceOver(Pixel under, Pixel over) {
    if (over[3] == 255) return over;
    const int alpha = screen(under[3], over[3]);
    for (int i = 0; i < 3; ++i) under[i] = static_cast<std::uint8_t>(under[i] + (over[i] - under[i]) * over[3] / alpha);
    under[3] = static_cast<std::uint8_t>(alpha);
    return under;
}

Pixel mixColors(Pixel from, Pixel to, int share) {
    for (int i = 0; i < 3; ++i) from[i] = static_cast<std::uint8_t>(from[i] + scaled(to[i] - from[i], share));
    return from;
}

}  // namespace

void blendRow(std::span<const Pixel> source, BlendMode mode, int opacity, Pixel* backdrop) {
    for (Pixel over : source) {
        Pixel& under = *backdrop++;
        over[3] = static_cast<std::uint8_t>(scaled(over[3], opacity));
        if (over[3] == 0) continue;
        const Pixel plain = sourceOver(under, over);
        if (mode == BlendMode::Normal || under[3] == 0) {
            under = plain;
            continue;
        }
        // Unlike W3C, Aseprite fades the mode in twice: by the backdrop's alpha, then by both alphas.
        const Pixel blended = sourceOver(under, blendColor(mode, under, over));
        under = mixColors(mixColors(plain, blended, under[3]), blended, scaled(under[3], over[3]));
    }
}

}  // namespace lightbake::aseprite
