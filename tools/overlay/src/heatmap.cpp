#include "overlay/heatmap.hpp"

#include <array>
#include <cmath>
#include <lightbake/text.hpp>

#include "ink_kernels.hpp"

namespace lightbake::overlay {
namespace {

/// Each is paler than the last, so that they can be told apart without their hues.
constexpr std::array<std::uint32_t, 10> heatSteps{0x0c0a2c, 0x20206e, 0x4830a0, 0x7c38ac, 0xb03e9c,
                                                  0xdc5078, 0xf57450, 0xfca438, 0xfbd450, 0xfdfab8};

}  // namespace

void paintHeat(const lighting::LightRows& light, const image::Rows& pixels) {
    paintSteps(heatSteps, light, pixels);
}

Box drawHeatLegend(Drawing& drawing, double unit) {
    const auto size = static_cast<int>(std::lround(13 * unit));
    const double padding = std::round(10 * unit);
    const double swatch = std::min(std::round(28 * unit), std::floor((drawing.width() - 4 * padding) / 10));
    const Point extent{10 * swatch + 2 * padding, 3 * size + 2.4 * padding};
    if (swatch < 8 * unit || drawing.height() < extent.y + 2 * padding) return {};
    const Point end{drawing.width() - padding, drawing.height() - padding};
    const Box box = Box::between(end - extent, end);
    drawing.panel(box, 5 * unit, faded(palette::ground, 0.92));
    drawing.text({box.left + padding, box.top + 0.7 * padding}, "brightness", size, palette::text);
    const Point bar{box.left + padding, std::round(box.top + 1.2 * padding + size)};
    drawing.panel(Box::between(bar, bar + Point{10 * swatch, 1.0 * size}).grown(1), 0, rgb(0x606878));
    for (int step = 0; step <= 10; ++step) {
        const Point corner = bar + Point{step * swatch, 0};
        if (step < 10) drawing.panel(Box::between(corner, corner + Point{swatch, 1.0 * size}), 0, rgb(heatSteps[step]));
        if (step % (swatch < 14 * unit ? 5 : 2) != 0) continue;
        const std::string number = formatShort(step / 10.0);
        drawing.text(corner + Point{-widthOf(number, size) / 2, size + 0.5 * padding}, number, size, palette::text);
    }
    return box;
}

}  // namespace lightbake::overlay
