#include <lightbake/lighting/shade.hpp>

#include "shade_kernels.hpp"

namespace lightbake::lighting {
namespace {

constexpr std::size_t floatsPerCacheLine = 16;

// Bounds the scratch memory of a fill, however tall the region is.
constexpr int rowsPerFill = 64;

void paintLamp(const Lamp& lamp, Mixing mixing, const Region& region, LightRows& rows) {
    if (!(lamp.pose.strength > 0 && lamp.pose.spread > 0)) return;
    const Region reached = region.clipped(Region::within(boundsOf(lamp.pose), region.step));
    if (reached.empty()) return;
    thread_local geometry::Runs scratch;
    geometry::Runs& runs = scratch;
    for (Region strip = reached; strip.y < reached.bottom(); strip.y += rowsPerFill) {
        strip.height = std::min(rowsPerFill, reached.bottom() - strip.y);
        if (lamp.coverage && !lamp.coverage->unobstructed()) {
            lamp.coverage->fill(strip, runs);
        } else {
            runs.runs.resize(strip.height);
            for (int i = 0; i < strip.height; ++i) runs.runs[i] = {strip.y + i, strip.x, strip.right()};
        }
        if (!runs.runs.empty()) shadeRuns(lamp.pose, mixing, runs, region, rows);
    }
}

/// False if no lamp has that blend.
bool paintLamps(std::span<const Lamp> lamps, Blend blend, Mixing mixing, const Region& region, LightRows& rows) {
    bool any = false;
    for (const Lamp& lamp : lamps) {
        if (lamp.pose.blend != blend) continue;
        paintLamp(lamp, mixing, region, rows);
        any = true;
    }
    return any;
}

}  // namespace

void LightRows::resize(int width, int height) {
    m_width = std::max(width, 0);
    m_height = std::max(height, 0);
    // An odd number of cache lines keeps the planes of a pixel out of each other's way in the cache.
    m_stride = ((m_width + floatsPerCacheLine - 1) / floatsPerCacheLine | 1) * floatsPerCacheLine;
    const std::size_t size = m_stride * 3 * m_height + padding + floatsPerCacheLine;
    if (m_values.size() < size) m_values.resize(size);
    m_start = -(reinterpret_cast<std::uintptr_t>(m_values.data()) / sizeof(float)) % floatsPerCacheLine;
}

Surround surroundOf(const Settings& settings, const Bounce* bounce) {
    return {settings.mode, settings.ambient, settings.overbright ? 2.F : 1.F, settings.darkness.a, bounce};
}

void shade(const Surround& surround, std::span<const Lamp> lamps, const Region& region, LightRows& rows) {
    rows.resize(region.width, region.height);
    if (region.empty()) return;
    if (surround.mode == Mode::Reveal) {
        fillRows({surround.darkness, 0, 0}, rows);
        paintLamps(lamps, Blend::Add, Mixing::Uncover, region, rows);
        invertCover(rows);
        return;
    }
    fillRows(surround.ambient, rows);
    if (surround.bounce) surround.bounce->addTo(region, rows);
    paintLamps(lamps, Blend::Add, Mixing::Add, region, rows);
    clampRows(surround.top, rows);
    if (paintLamps(lamps, Blend::Subtract, Mixing::Add, region, rows)) clampRows(surround.top, rows);
}

float brightnessOf(const Color& light) {
    return std::min(1.F, 0.2126F * light.r + 0.7152F * light.g + 0.0722F * light.b);
}

}  // namespace lightbake::lighting
