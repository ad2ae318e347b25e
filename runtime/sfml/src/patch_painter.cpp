#include "patch_painter.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace lightbake::runtime {

void copyRedToAlpha(std::span<std::uint8_t> rgba) {
    for (std::size_t red = 0; red < rgba.size(); red += 4) rgba[red + 3] = rgba[red];
}

PatchPainter::PatchPainter(Upload upload) : m_upload(std::move(upload)), m_pixels(tileSide * tileSide) {}

void PatchPainter::paintTile(Patch& patch, const lighting::Surround& surround, std::span<const lighting::Lamp> lamps,
                             const geometry::Region& cells) {
    paint(patch, surround, lamps, cells);
    patch.lit = cells;
    upload(patch, surround.mode);
}

void PatchPainter::paintPiece(Patch& patch, Mode mode, lighting::Lamp lamp, const geometry::Region& cells) {
    lamp.pose.red = lamp.pose.green = lamp.pose.blue = lamp.pose.strength = 1;
    lamp.pose.blend = Blend::Add;
    paint(patch, {.mode = mode}, {&lamp, 1}, cells);
    patch.lit = litPartOf(cells);
    if (!patch.lit.empty()) upload(patch, mode);
}

void PatchPainter::paint(Patch& patch, const lighting::Surround& surround, std::span<const lighting::Lamp> lamps,
                         const geometry::Region& cells) {
    lighting::shade(surround, lamps, cells, m_rows);
    lighting::packRgba(m_rows, scaleOf(surround), bytes(), std::size_t{4} * cells.width);
    patch.painted = cells;
}

void PatchPainter::upload(const Patch& patch, Mode mode) {
    if (mode == Mode::Reveal) copyRedToAlpha({bytes(), std::size_t{4} * patch.painted.width * patch.painted.height});
    m_upload(patch, bytes());
}

geometry::Region PatchPainter::litPartOf(const geometry::Region& cells) const {
    constexpr auto colorBits = std::bit_cast<std::uint32_t>(std::array<std::uint8_t, 4>{255, 255, 255, 0});
    std::array<std::uint32_t, tileSide> columns{};
    int top = cells.height;
    int bottom = 0;
    for (int y = 0; y < cells.height; ++y) {
        const std::uint32_t* row = &m_pixels[y * cells.width];
        std::uint32_t any = 0;
        for (int x = 0; x < cells.width; ++x) {
            columns[x] |= row[x];
            any |= row[x];
        }
        if ((any & colorBits) == 0) continue;
        top = std::min(top, y);
        bottom = y + 1;
    }
    const auto isLit = [](std::uint32_t column) { return (column & colorBits) != 0; };
    const auto left = static_cast<int>(std::find_if(columns.begin(), columns.end(), isLit) - columns.begin());
    const auto right = static_cast<int>(columns.rend() - std::find_if(columns.rbegin(), columns.rend(), isLit));
    return {cells.x + left, cells.y + top, right - left, bottom - top, cells.step};
}

}  // namespace lightbake::runtime
