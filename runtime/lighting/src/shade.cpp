#include <lightbake/lighting/shade.hpp>
#include <lightbake/lighting/texels.hpp>

#include "image_texels.hpp"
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

void paintLamps(std::span<const Lamp> lamps, Blend blend, Mixing mixing, const Region& region, LightRows& rows) {
    for (const Lamp& lamp : lamps) {
        if (lamp.pose.blend == blend) paintLamp(lamp, mixing, region, rows);
    }
}

void clipRows(const Surround& surround, LightRows& rows) {
    if (surround.clip == Clip::Hue) return clipKeepingHue(surround.top, rows);
    clampRows(surround.top, rows);
}

/// Leaves light that is yet to be kept between 0 and the top, or in `Mode::Reveal` the cover in the first plane.
void sumLamps(const Surround& surround, std::span<const Lamp> lamps, const Region& region, LightRows& rows) {
    rows.resize(region.width, region.height);
    if (region.empty()) return;
    if (surround.mode == Mode::Reveal) {
        fillPlane(0, surround.darkness, rows);
        return paintLamps(lamps, Blend::Add, Mixing::Uncover, region, rows);
    }
    fillPlane(0, surround.ambient.r, rows);
    fillPlane(1, surround.ambient.g, rows);
    fillPlane(2, surround.ambient.b, rows);
    if (surround.bounce) surround.bounce->addTo(region, rows);
    paintLamps(lamps, Blend::Add, Mixing::Add, region, rows);
    if (std::ranges::none_of(lamps, [](const Lamp& lamp) { return lamp.pose.blend == Blend::Subtract; })) return;
    clipRows(surround, rows);
    paintLamps(lamps, Blend::Subtract, Mixing::Add, region, rows);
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
    return {settings.mode,       settings.ambient, settings.overbright ? 2.F : 1.F,
            settings.darkness.a, bounce,           settings.clip};
}

void shade(const Surround& surround, std::span<const Lamp> lamps, const Region& region, LightRows& rows) {
    sumLamps(surround, lamps, region, rows);
    if (surround.mode == Mode::Reveal) return invertCover(rows);
    clipRows(surround, rows);
}

void paintTexels(const Surround& surround, std::span<const Lamp> lamps, const Region& region, LightRows& scratch,
                 std::uint8_t* texels, std::size_t stride) {
    sumLamps(surround, lamps, region, scratch);
    if (surround.mode == Mode::Reveal) return packUncovered(scratch, texels, stride);
    if (surround.clip == Clip::Hue) clipKeepingHue(surround.top, scratch);
    packRgba(scratch, 1 / surround.top, texels, stride);
}

void paintSprite(Mode mode, Lamp lamp, const Region& region, LightRows& scratch, std::uint8_t* texels,
                 std::size_t stride) {
    Pose& pose = lamp.pose;
    pose.red = pose.green = pose.blue = pose.strength = 1;
    pose.blend = Blend::Add;
    // A white light is the same as the hole that it would cut, which takes one plane in place of three.
    const bool isWhite = pose.shape != Shape::Image || !pose.image || pose.image->grey;
    paintTexels({.mode = isWhite ? Mode::Reveal : mode}, {&lamp, 1}, region, scratch, texels, stride);
}

float brightnessOf(const Color& light) {
    return std::min(1.F, lumaWeights[0] * light.r + lumaWeights[1] * light.g + lumaWeights[2] * light.b);
}

}  // namespace lightbake::lighting
