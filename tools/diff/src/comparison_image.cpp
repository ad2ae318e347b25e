#include <algorithm>
#include <array>
#include <cmath>

#include "diff/picture.hpp"
#include "overlay/drawing.hpp"

namespace lightbake::diff {
namespace {

using Rgb = std::array<float, 3>;

constexpr Rgb paper{22, 24, 29};
constexpr Rgb brighter{255, 176, 48};
constexpr Rgb darker{72, 152, 255};
constexpr int gutter = 12;
constexpr int titleSize = 18;
constexpr int titleHeight = 26;
constexpr int minColumnWidth = 260;  ///< Fits the longest title.

void setPixel(std::uint8_t* pixel, const Rgb& color) {
    for (int channel = 0; channel < 3; ++channel)
        pixel[channel] = static_cast<std::uint8_t>(std::lround(color[channel]));
    pixel[3] = 255;
}

Rgb mixed(const Rgb& from, const Rgb& to, float share) {
    return {std::lerp(from[0], to[0], share), std::lerp(from[1], to[1], share), std::lerp(from[2], to[2], share)};
}

Rgb rgbOf(const std::uint8_t* pixel) {
    return {static_cast<float>(pixel[0]), static_cast<float>(pixel[1]), static_cast<float>(pixel[2])};
}

float lumaOf(const Rgb& color) {
    return 255 * lighting::brightnessOf({color[0] / 255, color[1] / 255, color[2] / 255, 1});
}

void fillRows(const image::Rows& rows, const Rgb& color) {
    for (int y = 0; y < rows.height; ++y) {
        for (int x = 0; x < rows.width; ++x) setPixel(rows.at(x, y), color);
    }
}

/// The bounds of all changes, plus a margin for context.
Region areaToShow(const PictureDiff& diff) {
    Region changed;
    for (const PictureDiff::Change& change : diff.changes) changed = joined(changed, change.area);
    if (changed.empty()) return diff.whole;
    const auto margin = [](int side) { return std::max(48, (480 - side) / 2); };
    const int x = margin(changed.width);
    const int y = margin(changed.height);
    return Region{changed.x - x, changed.y - y, changed.width + 2 * x, changed.height + 2 * y}.clipped(diff.whole);
}

/// `panel` shows `shown`, of which the level may cover only a part.
void drawLevel(const engine::Scene& scene, render::Look look, const Region& shown, double scale,
               const image::Rows& panel) {
    const Region part = render::frameOf(scene.level(), {.look = look}).area.clipped(shown);
    if (part.empty()) return;
    image::Budget budget;
    const image::Image picture = render::renderToImage(scene, {.crop = part, .scale = scale, .look = look}, budget);
    const Region placed = Region{static_cast<int>((part.x - shown.x) * scale),
                                 static_cast<int>((part.y - shown.y) * scale), picture.width, picture.height}
                              .clipped({0, 0, panel.width, panel.height});
    for (int y = 0; y < placed.height; ++y) {
        for (int x = 0; x < placed.width; ++x) {
            const std::uint8_t* pixel = picture.at(x, y);
            setPixel(panel.at(placed.x + x, placed.y + y),
                     mixed(paper, rgbOf(pixel), static_cast<float>(pixel[3]) / 255));
        }
    }
}

/// The new picture in dim grey, tinted where it is brighter or darker than the old.
void drawDifference(const image::Rows& before, const image::Rows& after, const image::Rows& panel) {
    for (int y = 0; y < panel.height; ++y) {
        for (int x = 0; x < panel.width; ++x) {
            const Rgb old = rgbOf(before.at(x, y));
            const Rgb now = rgbOf(after.at(x, y));
            const float change =
                std::max({std::abs(now[0] - old[0]), std::abs(now[1] - old[1]), std::abs(now[2] - old[2])});
            const float grey = 16 + lumaOf(now) * 0.4F;
            const float share =
                change <= 1 ? 0 : std::min(std::sqrt(change / 96), 1.0F);  // Faint changes must show too.
            setPixel(panel.at(x, y), mixed({grey, grey, grey}, lumaOf(now) >= lumaOf(old) ? brighter : darker, share));
        }
    }
}

void outline(const image::Rows& panel, const Region& area) {
    const Region box = area.clipped({0, 0, panel.width, panel.height});
    if (box.empty()) return;
    for (const Region& side : {Region{box.x, box.y, box.width, 1}, Region{box.x, box.bottom() - 1, box.width, 1},
                               Region{box.x, box.y, 1, box.height}, Region{box.right() - 1, box.y, 1, box.height}}) {
        fillRows(panel.part(side), {220, 220, 220});
    }
}

void drawTitle(overlay::Drawing& drawing, int panel, Point corner) {
    const auto write = [&](std::string_view text, Color color) {
        drawing.text(corner, text, titleSize, color);
        corner.x += overlay::widthOf(text, titleSize) + gutter;
    };
    const auto colorOf = [](const Rgb& rgb) { return Color{rgb[0] / 255, rgb[1] / 255, rgb[2] / 255, 1}; };
    write(std::array{"Before", "After", "Difference"}.at(panel), overlay::palette::text);
    if (panel != 2) return;
    write("brighter", colorOf(brighter));
    write("darker", colorOf(darker));
}

}  // namespace

image::Image drawComparison(const engine::Scene& before, const engine::Scene& after, render::Look look,
                            const PictureDiff& diff) {
    const Region shown = areaToShow(diff);
    const bool stacked = shown.width > 2 * shown.height;
    const double scale = std::min({1.0, (stacked ? 1600.0 : 800.0) / shown.width, 1000.0 / shown.height});
    const auto scaled = [scale](int length) { return static_cast<int>(std::lround(length * scale)); };
    const int width = std::max(scaled(shown.width), 1);
    const int height = std::max(scaled(shown.height), 1);
    const int across = std::max(width, minColumnWidth) + gutter;
    const int down = height + titleHeight + gutter;

    image::Image sheet{gutter + across * (stacked ? 1 : 3), gutter + down * (stacked ? 3 : 1)};
    sheet.rgba.resize(std::size_t{4} * sheet.width * sheet.height);
    fillRows(sheet.rows(), paper);
    overlay::Drawing titles(sheet.width, sheet.height);
    std::array<image::Rows, 3> panels;
    for (int at = 0; at < 3; ++at) {
        const int x = gutter + (stacked ? 0 : at * across);
        const int y = gutter + (stacked ? at * down : 0);
        drawTitle(titles, at, {1.0 * x, 1.0 * y});
        panels[at] = sheet.rows().part({x, y + titleHeight, width, height});
    }
    titles.paint(0, sheet.rows());
    drawLevel(before, look, shown, scale, panels[0]);
    drawLevel(after, look, shown, scale, panels[1]);
    drawDifference(panels[0], panels[1], panels[2]);
    for (const PictureDiff::Change& change : diff.changes) {
        const Region& area = change.area;
        outline(panels[2], {scaled(area.x - shown.x) - 3, scaled(area.y - shown.y) - 3, scaled(area.width) + 6,
                            scaled(area.height) + 6});
    }
    return sheet;
}

}  // namespace lightbake::diff
