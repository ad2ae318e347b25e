#include <lightbake/lighting/shade.hpp>
#include <lightbake/lighting/texels.hpp>
#include <tuple>

#include "image_texels.hpp"
#include "row_kernels.hpp"
#include "shade_kernels.hpp"

namespace lightbake::lighting {
namespace {

constexpr std::size_t floatsPerCacheLine = 16;

// Bounds the scratch memory of a fill, however tall the region is.
constexpr int rowsPerFill = 64;

/// Taller regions do not share the surfaces of their cells between lamps.
constexpr int maxSharedRows = 128;

Pose inChannel(Pose pose, int channel) {
    const auto [red, green, blue] = geometry::inChannel({pose.red, pose.green, pose.blue}, channel);
    std::tie(pose.red, pose.green, pose.blue) = std::tie(red, green, blue);
    return pose;
}

void paintLamp(const ShadeParams& params, const Lamp& lamp, Mixing mixing, const Region& region, LightRows& rows) {
    if (!(lamp.pose.strength > 0 && lamp.pose.spread > 0)) return;
    const Region reached = region.clipped(Region::within(lamp.bounds(), region.step));
    if (reached.empty()) return;
    geometry::LampObstacles obstacles = lamp.obstacles();
    if (lamp.casters) {
        thread_local std::vector<geometry::CasterShadow> found;
        lamp.findCasterShadows(reached.box(), found, params.leftOut);
        obstacles.casters = found;
    }
    thread_local geometry::Runs scratch;
    geometry::Runs& runs = scratch;
    const bool needsHeights = obstacles.needHeights();
    const int stripRows = needsHeights ? maxSharedRows : rowsPerFill;
    for (Region strip = reached; strip.y < reached.bottom(); strip.y += stripRows) {
        strip.height = std::min(stripRows, reached.bottom() - strip.y);
        if (!needsHeights) {
            obstacles.fillFlat(strip, runs);
            if (!runs.runs.empty()) shadeRuns(lamp.pose, mixing, runs, region, rows);
            continue;
        }
        thread_local geometry::Visibility visibility;
        obstacles.fill(strip, region.height <= maxSharedRows ? region : strip, params.viewing, visibility);
        if (mixing == Mixing::Uncover) {
            visibility.findBrightestRuns(strip, runs);
            shadeRuns(lamp.pose, mixing, runs, region, rows);
            continue;
        }
        visibility.forEachChannel(strip, runs, [&](const geometry::Runs& some, int channel) {
            shadeRuns(inChannel(lamp.pose, channel), mixing, some, region, rows);
        });
    }
}

void paintLamps(const ShadeParams& params, std::span<const Lamp> lamps, Blend blend, const Region& region,
                LightRows& rows) {
    const Mixing mixing = params.mode == Mode::Reveal ? Mixing::Uncover : Mixing::Add;
    for (const Lamp& lamp : lamps) {
        if (lamp.pose.blend == blend) paintLamp(params, lamp, mixing, region, rows);
    }
}

void clipRows(const ShadeParams& params, LightRows& rows) {
    if (params.clip == Clip::Hue) return clipKeepingHue(params.top, rows);
    clampRows(params.top, rows);
}

/// Leaves unclipped light in `rows`, or in `Mode::Reveal` the cover in the first plane.
void sumLamps(const ShadeParams& params, std::span<const Lamp> lamps, const Region& region, LightRows& rows) {
    rows.resize(region.width, region.height);
    if (region.empty()) return;
    if (params.mode == Mode::Reveal) {
        fillPlane(0, params.darkness, rows);
        return paintLamps(params, lamps, Blend::Add, region, rows);
    }
    if (params.sky) {
        params.sky->fill(region, rows, params.viewing, params.leftOut);
    } else {
        rows.reset(region.width, region.height);
    }
    if (params.bounce) params.bounce->addTo(region, rows);
    if (params.base) addRows(*params.base, rows);
    paintLamps(params, lamps, Blend::Add, region, rows);
    if (std::ranges::none_of(lamps, [](const Lamp& lamp) { return lamp.pose.blend == Blend::Subtract; })) return;
    clipRows(params, rows);
    paintLamps(params, lamps, Blend::Subtract, region, rows);
}

}  // namespace

void LightRows::resize(int width, int height) {
    m_width = std::max(width, 0);
    m_height = std::max(height, 0);
    // An odd number of cache lines avoids cache conflicts between a pixel's planes.
    m_stride = ((m_width + floatsPerCacheLine - 1) / floatsPerCacheLine | 1) * floatsPerCacheLine;
    const std::size_t size = m_stride * 3 * m_height + padding + floatsPerCacheLine;
    if (m_values.size() < size) m_values.resize(size);
    m_start = -(reinterpret_cast<std::uintptr_t>(m_values.data()) / sizeof(float)) % floatsPerCacheLine;
}

void LightRows::reset(int width, int height) {
    resize(width, height);
    for (int channel = 0; channel < 3; ++channel) fillPlane(channel, 0, *this);
}

Box Lamp::bounds() const {
    if (!coverage) return boundsOf(pose);
    Box seen = coverage->bounds();
    seen.top -= front();
    return boundsOf(pose).clipped(seen);
}

void Lamp::findCasterShadows(Box area, std::vector<geometry::CasterShadow>& shadows,
                             geometry::Casters::Id leftOut) const {
    if (!casters) return shadows.clear();
    const Point center = coverage ? coverage->origin() : relief ? relief->origin() : pose.center;
    const Circle disc = coverage ? coverage->clearDisc() : Circle{center, pose.softness};
    area.bottom += front();
    casters->findShadows({center, disc, reachOf(pose) + front() + length(center - pose.center), {owner, leftOut}}, area,
                         shadows);
}

ShadeParams shadeParamsOf(const Settings& settings, const Sky* sky, const Bounce* bounce) {
    return {settings.mode, sky, topOf(settings), settings.darkness.a, bounce, settings.clip};
}

void shade(const ShadeParams& params, std::span<const Lamp> lamps, const Region& region, LightRows& rows) {
    sumLamps(params, lamps, region, rows);
    if (params.mode == Mode::Reveal) return invertCover(rows);
    clipRows(params, rows);
}

Color contributionOf(Lamp lamp, Mode mode, const Region& cell, geometry::Casters::Id leftOut) {
    if (mode == Mode::Multiply) lamp.pose.blend = Blend::Add;
    thread_local LightRows rows;
    shade({.mode = mode, .top = unclipped, .leftOut = leftOut}, {&lamp, 1}, cell, rows);
    return rows.at(0, 0);
}

void paintTexels(const ShadeParams& params, std::span<const Lamp> lamps, const Region& region, LightRows& scratch,
                 std::uint8_t* texels, std::size_t stride) {
    sumLamps(params, lamps, region, scratch);
    if (params.mode == Mode::Reveal) return packUncovered(scratch, texels, stride);
    if (params.clip == Clip::Hue) clipKeepingHue(params.top, scratch);
    packRgba(scratch, 1 / params.top, texels, stride);
}

void paintSprite(Mode mode, Lamp lamp, const Region& region, LightRows& scratch, std::uint8_t* texels,
                 std::size_t stride) {
    Pose& pose = lamp.pose;
    pose.red = pose.green = pose.blue = pose.strength = 1;
    pose.blend = Blend::Add;
    // A white light is the same as the hole that it would cut, which takes one plane in place of three.
    const bool mayBeTinted = (lamp.relief && lamp.walls->hasGlass()) || (lamp.casters && lamp.casters->hasGlass());
    const bool isWhite = !mayBeTinted && (pose.shape != Shape::Image || !pose.image || pose.image->grey);
    paintTexels({.mode = isWhite ? Mode::Reveal : mode, .viewing = Viewing::Tops}, {&lamp, 1}, region, scratch, texels,
                stride);
}

float lumaOf(const Color& light) {
    return lumaWeights[0] * light.r + lumaWeights[1] * light.g + lumaWeights[2] * light.b;
}

float brightnessOf(const Color& light) {
    return std::min(1.F, lumaOf(light));
}

}  // namespace lightbake::lighting
