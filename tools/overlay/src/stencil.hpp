#pragma once

#include <vector>

#include "ink_kernels.hpp"
#include "overlay/figures.hpp"

namespace lightbake::overlay {

/// The pixel that contains a coordinate, clamped to `low`..`high`. Neither may be negative.
[[nodiscard]] inline int pixelAt(double coordinate, int low, int high) {
    return static_cast<int>(std::min<double>(high, std::max<double>(low, coordinate)));
}

/// Gathers all of a figure's coverage before any is blended, so that a line is no darker where it joins itself.
class Stencil {
public:
    /// For the rows from `top` to `bottom` of the picture. It must be clear.
    void cover(int width, int top, int bottom);

    void operator()(const figure::Stroke& stroke);
    void operator()(const figure::Fill& fill);
    void operator()(const figure::Panel& panel);
    void operator()(const figure::Text& text);

    /// Leaves the stencil clear. `rows` are those that it covers.
    void blend(const Color& color, const image::Rows& rows);

private:
    struct Crossing {
        int y;
        int x;
        int turn;
    };

    [[nodiscard]] int rowAt(double y) const { return pixelAt(y, m_mask.top, m_bottom); }
    [[nodiscard]] int columnAt(double x) const { return pixelAt(x, 0, m_mask.width); }

    template <typename Share>
    void mark(PixelRun run, Share shareAt);
    void addSegment(const figure::Stroke& stroke, Point from, Point to, double walked);

    Mask m_mask;
    int m_bottom = 0;
    std::vector<std::uint8_t> m_memory;
    std::vector<PixelRun> m_runs;
    std::vector<Crossing> m_crossings;
};

}  // namespace lightbake::overlay
