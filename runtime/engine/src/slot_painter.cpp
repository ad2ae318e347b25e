#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <lightbake/engine/slot_painter.hpp>
#include <lightbake/lighting/texels.hpp>
#include <numeric>
#include <utility>

namespace lightbake::engine {
namespace {

bool isDark(std::uint32_t pixel) {
    return (pixel & std::bit_cast<std::uint32_t>(std::array<std::uint8_t, 4>{255, 255, 255, 0})) == 0;
}

bool areDark(const std::uint32_t* pixels, int count) {
    return isDark(std::reduce(pixels, pixels + count, 0U, std::bit_or()));
}

}  // namespace

SlotPainter::SlotPainter(Upload upload) : m_upload(std::move(upload)), m_pixels(tileSide * tileSide) {}

void SlotPainter::paintTile(AtlasSlot& slot, const lighting::ShadeParams& params, std::span<const lighting::Lamp> lamps,
                            const Region& cells) {
    assert(cells.width <= tileSide && cells.height <= tileSide);
    lighting::paintTexels(params, lamps, cells, m_rows, bytes(), std::size_t{4} * cells.width);
    slot.painted = slot.lit = cells;
    m_upload(slot, bytes());
}

void SlotPainter::paintPiece(AtlasSlot& slot, Mode mode, const lighting::Lamp& lamp, const Region& cells) {
    assert(cells.width <= tileSide && cells.height <= tileSide);
    lighting::paintSprite(mode, lamp, cells, m_rows, bytes(), std::size_t{4} * cells.width);
    slot.painted = cells;
    slot.lit = litPartOf(cells);
    if (!slot.lit.empty()) m_upload(slot, bytes());
}

/// Scans inwards from the border, so it reads few lit pixels.
Region SlotPainter::litPartOf(const Region& cells) const {
    const auto rowAt = [&](int y) { return m_pixels.data() + y * cells.width; };
    int top = 0;
    int bottom = cells.height;
    while (top < bottom && areDark(rowAt(top), cells.width)) ++top;
    while (top < bottom && areDark(rowAt(bottom - 1), cells.width)) --bottom;
    int left = cells.width;
    int right = 0;
    for (int y = top; y < bottom; ++y) {
        const std::uint32_t* row = rowAt(y);
        if (!areDark(row, left)) left = static_cast<int>(std::find_if_not(row, row + left, isDark) - row);
        if (areDark(row + right, cells.width - right)) continue;
        right = cells.width;
        while (isDark(row[right - 1])) --right;
    }
    return {cells.x + left, cells.y + top, right - left, bottom - top, cells.step};
}

}  // namespace lightbake::engine
