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

SlotPainter::SlotPainter(int pageHeight, Upload upload) : m_upload(std::move(upload)), m_pageHeight(pageHeight) {
    for (const Lifetime lifetime : {Lifetime::Long, Lifetime::OneFrame})
        static_cast<void>(stripFor(Plane::Light, lifetime));
}

void SlotPainter::paintTile(AtlasSlot& slot, Lifetime lifetime, Planes planes, lighting::ShadeParams params,
                            std::span<const lighting::Lamp> lamps, const Region& cells) {
    const auto texelsOf = [&](Plane plane) {
        return reinterpret_cast<std::uint8_t*>(pixelsFor(plane, slot, lifetime, cells));
    };
    m_looks.wantsGlow = planes.glow;
    m_looks.wantsDirection = planes.direction;
    params.looks = &m_looks;
    lighting::paintTexels(params, lamps, cells, m_rows, texelsOf(Plane::Light), slotRowBytes);
    slot.painted = slot.lit = cells;
    slot.hasGlow = m_looks.hasGlow;
    if (m_looks.hasGlow) lighting::packRgba(m_looks.glow, 1, texelsOf(Plane::Glow), slotRowBytes);
    if (!m_looks.hasDirection) return;
    lighting::packDirection(m_looks.direction[0], texelsOf(Plane::DirectionX), slotRowBytes);
    lighting::packDirection(m_looks.direction[1], texelsOf(Plane::DirectionY), slotRowBytes);
}

void SlotPainter::paintPiece(AtlasSlot& slot, Lifetime lifetime, Mode mode, const lighting::Lamp& lamp,
                             const Region& cells) {
    std::uint32_t* const pixels = pixelsFor(Plane::Light, slot, lifetime, cells);
    lighting::paintSprite(mode, lamp, cells, m_rows, reinterpret_cast<std::uint8_t*>(pixels), slotRowBytes);
    slot.painted = cells;
    slot.hasGlow = false;
    slot.lit = litPartOf(pixels, cells);
}

int SlotPainter::finish() {
    for (Strip& strip : m_strips) flush(strip);
    return std::exchange(m_uploads, 0);
}

SlotPainter::Strip& SlotPainter::stripFor(Plane plane, Lifetime lifetime) {
    Strip& strip = m_strips[2 * static_cast<std::size_t>(plane) + static_cast<std::size_t>(lifetime)];
    strip.plane = plane;
    // NOLINTNEXTLINE(modernize-avoid-c-arrays)
    if (!strip.pixels) strip.pixels = std::make_unique_for_overwrite<std::uint32_t[]>(stripTexels());
    return strip;
}

std::uint32_t* SlotPainter::pixelsFor(Plane plane, const AtlasSlot& slot, Lifetime lifetime, const Region& cells) {
    assert(cells.width <= tileSide && cells.height <= tileSide);
    Strip& strip = stripFor(plane, lifetime);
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
    m_upload(strip.plane, strip.page, std::exchange(strip.texels, {}),
             reinterpret_cast<const std::uint8_t*>(strip.pixels.get()));
    ++m_uploads;
}

}  // namespace lightbake::engine
