#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <lightbake/inequality.hpp>

namespace lightbake {

/// Stored sRGB values from 0 to 1, not premultiplied.
struct Color {
    float r = 1;
    float g = 1;
    float b = 1;
    float a = 1;

    bool operator==(const Color& other) const { return r == other.r && g == other.g && b == other.b && a == other.a; }
};

using Rgba8 = std::array<std::uint8_t, 4>;

/// Channels above 1 become 255.
[[nodiscard]] inline Rgba8 toRgba8(Color color) {
    const auto byte = [](float channel) {
        return static_cast<std::uint8_t>(static_cast<int>(std::clamp(channel, 0.F, 1.F) * 510 + 1) / 2);
    };
    return {byte(color.r), byte(color.g), byte(color.b), byte(color.a)};
}

}  // namespace lightbake
