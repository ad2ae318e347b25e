#pragma once

namespace lightbake {

/// Stored sRGB values from 0 to 1, not premultiplied.
struct Color {
    float r = 1;
    float g = 1;
    float b = 1;
    float a = 1;

    bool operator==(const Color&) const = default;
};

}  // namespace lightbake
