#pragma once

#include <algorithm>
#include <array>
#include <lightbake/lighting/pose.hpp>
#include <vector>

namespace lightbake::lighting {

/// A closed interval.
struct Interval {
    double low = 0;
    double high = 0;

    [[nodiscard]] double width() const { return high - low; }
    [[nodiscard]] Interval joined(Interval other) const {
        return {std::min(low, other.low), std::max(high, other.high)};
    }
};

/// For red, green and blue.
using ChannelIntervals = std::array<Interval, 3>;

/// The values that a cosine takes over an interval of radians.
[[nodiscard]] Interval cosineOver(Interval radians);

/// The shapes and the cone of `shade` in interval arithmetic, for proofs about many points or moments at once.
class ShapeBounds {
public:
    /// For lights with this image, which is null for other shapes.
    explicit ShapeBounds(const LightImage* image);

    /// Whether the image's channels differ.
    [[nodiscard]] bool isColored() const;

    /// Bounds shape times cone over all points whose distance from the source, in pixels, and bearing, in radians
    /// clockwise from the pose's angle, are in these intervals. Converges to the true value as they shrink.
    [[nodiscard]] ChannelIntervals over(const Pose& pose, Interval distance, Interval bearing) const;

private:
    struct Mipmap {
        int width = 0;
        std::vector<ChannelIntervals> cells;
    };

    [[nodiscard]] ChannelIntervals imageOver(Interval u, Interval w) const;

    const LightImage* m_image;
    std::vector<Mipmap> m_mipmaps;  ///< A min/max pyramid over squares of 4 texels a side, then 8, and so on.
};

}  // namespace lightbake::lighting
