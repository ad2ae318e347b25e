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

/// Scans inwards from the border, so it reads few lit pixels.
Region litPartOf(const std::uint32_t* pixels, const Region& cells) {
    const auto rowAt = [&](int y) { return pixels + y * tileSide; };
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

constexpr std::size_t slotRowBytes = std::size_t{4} * tileSide;

}  // namespace

SlotPainter::SlotPainter(int pageHeight, Upload upload) : m_upload(std::move(upload)) {
    for (Strip& strip : m_strips) {
        // NOLINTNEXTLINE(modernize-avoid-c-arrays)
        strip.pixels = std::make_unique_for_overwrite<std::uint32_t[]>(std::size_t{tileSide} * pageHeight);
    }
}

void SlotPainter::paintTile(AtlasSlot& slot, Lifetime lifetime, const lighting::ShadeParams& params,
                            std::span<const lighting::Lamp> lamps, const Region& cells) {
    std::uint32_t* const pixels = pixelsFor(slot, lifetime, cells);
    lighting::paintTexels(params, lamps, cells, m_rows, reinterpret_cast<std::uint8_t*>(pixels), slotRowBytes);
    slot.painted = slot.lit = cells;
}

void SlotPainter::paintPiece(AtlasSlot& slot, Lifetime lifetime, Mode mode, const lighting::Lamp& lamp,
                             const Region& cells) {
    std::uint32_t* const pixels = pixelsFor(slot, lifetime, cells);
    lighting::paintSprite(mode, lamp, cells, m_rows, reinterpret_cast<std::uint8_t*>(pixels), slotRowBytes);
    slot.painted = cells;
    slot.lit = litPartOf(pixels, cells);
}

int SlotPainter::finish() {
    for (Strip& strip : m_strips) flush(strip);
    return std::exchange(m_uploads, 0);
}

std::uint32_t* SlotPainter::pixelsFor(const AtlasSlot& slot, Lifetime lifetime, const Region& cells) {
    assert(cells.width <= tileSide && cells.height <= tileSide);
    Strip& strip = m_strips[static_cast<std::size_t>(lifetime)];
    const int gap = slot.top - strip.texels.bottom();
    if (strip.texels.empty() || slot.page != strip.page || slot.left != strip.texels.x || gap < 0 || gap >= tileSide) {
        flush(strip);
        strip.page = slot.page;
        strip.texels = {slot.left, slot.top, tileSide, 0};
    }
    strip.texels.height = slot.top + cells.height - strip.texels.y;
    return &strip.pixels[std::size_t{tileSide} * (slot.top - strip.texels.y)];
}

void SlotPainter::flush(Strip& strip) {
    if (strip.texels.empty()) return;
    m_upload(strip.page, std::exchange(strip.texels, {}), reinterpret_cast<const std::uint8_t*>(strip.pixels.get()));
    ++m_uploads;
}

}  // namespace lightbake::engine
