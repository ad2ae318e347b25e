#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace lightbake::aseprite {

/// RGBA, not premultiplied.
using Pixel = std::array<std::uint8_t, 4>;

/// In the order of the file's numbers.
enum class BlendMode {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    Addition,
    Subtract,
    Divide,
};

/// Whether each channel's result depends on the other channels.
[[nodiscard]] constexpr bool isNonSeparable(BlendMode mode) {
    return mode >= BlendMode::Hue && mode <= BlendMode::Luminosity;
}

/// The product of two 255ths, rounded. `value` may be negative.
[[nodiscard]] constexpr int scaled(int value, int share) {
    const int product = value * share + 128;
    return (product + (product >> 8)) >> 8;
}

/// Lays `source` over as many pixels at `backdrop`.
void blendRow(std::span<const Pixel> source, BlendMode mode, int opacity, Pixel* backdrop);

}  // namespace lightbake::aseprite
