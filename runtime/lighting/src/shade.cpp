#include <lightbake/lighting/shade.hpp>
#include <lightbake/lighting/texels.hpp>
#include <tuple>

#include "image_texels.hpp"
#include "row_kernels.hpp"
#include "shade_kernels.hpp"

namespace lightbake::lighting {
namespace {

constexpr std::size_t floatsPerCacheLine = 16;

Pose inChannel(Pose pose, int channel) {
    const auto [red, green, blue] = geometry::inChannel({pose.red, pose.green, pose.blue}, channel);
    std::tie(pose.red, pose.green, pose.blue) = std::tie(red, green, blue);
    return pose;
}

void paintLamp(const ShadeParams& params, const Lamp& lamp, const Canvas& canvas) {
    if (!(lamp.pose.strength > 0 && lamp.pose.spread > 0)) return;
    const Region reached = canvas.region.clipped(Region::within(lamp.bounds(), canvas.region.step));
    if (reached.empty()) return;
    lamp.forEachSeen(reached, {canvas.region, params.viewing, params.leftOut, canvas.mixing == Mixing::Uncover},
                     [&lamp, &canvas](const geometry::Runs& runs, int channel) {
                         if (channel == geometry::Visibility::allChannels) return shadeRuns(lamp.pose, runs, canvas);
                         shadeRuns(inChannel(lamp.pose, channel), runs, canvas);
                     });
}

bool anyHas(std::span<const Lamp> lamps, Blend blend) {
    return std::ranges::any_of(lamps, [blend](const Lamp& lamp) { return lamp.pose.blend == blend; });
}

void paintLamps(const ShadeParams& params, std::span<const Lamp> lamps, Blend blend, const Canvas& canvas) {
    for (const Lamp& lamp : lamps) {
        if (lamp.pose.blend == blend) paintLamp(params, lamp, canvas);
    }
}

void startLooks(const ShadeParams& params, std::span<const Lamp> lamps, const Region& region) {
    LookRows& looks = *params.looks;
    const auto glows = [](const Lamp& lamp) { return lamp.pose.glow > 0 && lamp.pose.blend == Blend::Add; };
    looks.hasGlow = looks.wantsGlow && params.mode == Mode::Multiply && std::ranges::any_of(lamps, glows);
    looks.hasDirection = looks.wantsDirection && params.mode == Mode::Multiply;
    if (looks.hasGlow) looks.glow.reset(region.width, region.height);
    if (!looks.hasDirection) return;
    for (LightRows& axis : looks.direction) axis.reset(region.width, region.height);
}

void fillSky(const ShadeParams& params, const Region& region, LightRows& rows) {
    if (!params.sky) return rows.reset(region.width, region.height);
    params.sky->fillAmbient(region, rows);
    params.sky->addSun(region, rows, params.viewing, params.leftOut, params.looks);
}

/// The sky, the bounce and the lights that do not subtract.
void addLight(const ShadeParams& params, std::span<const Lamp> lamps, const Region& region, LightRows& rows) {
    thread_local LightRows apart;
    if (params.bands > 0) {
        rows.reset(region.width, region.height);
    } else {
        fillSky(params, region, rows);
    }
    if (params.bounce) params.bounce->addTo(region, rows);
    if (params.base) addRows(*params.base, rows);
    paintLamps(params, lamps, Blend::Add, {Mixing::Add, region, &rows, params.looks});
    if (anyHas(lamps, Blend::Max)) {
        apart.reset(region.width, region.height);
        paintLamps(params, lamps, Blend::Max, {Mixing::Max, region, &apart});
        addRows(apart, rows);
    }
    if (params.bands > 0) {
        bandRows(params.bands, params.dither, region, rows);
        fillSky(params, region, apart);
        addRows(apart, rows);
    }
    if (!params.looks) return;
    if (params.looks->hasGlow) clampRows(1, params.looks->glow);
    if (params.looks->hasDirection) normalizeDirection(rows, params.looks->direction);
}

void clipRows(const ShadeParams& params, LightRows& rows) {
    if (params.clip == Clip::Hue) return clipKeepingHue(params.top, rows);
    clampRows(params.top, rows);
}

/// Leaves unclipped light in `rows`, or in `Mode::Reveal` the cover in the first plane.
void sumLamps(const ShadeParams& params, std::span<const Lamp> lamps, const Region& region, LightRows& rows) {
    rows.resize(region.width, region.height);
    if (params.looks) startLooks(params, lamps, region);
    if (region.empty()) return;
    if (params.mode == Mode::Reveal) {
        fillPlane(0, params.darkness, rows);
        for (const Lamp& lamp : lamps) {
            if (lamp.pose.blend != Blend::Subtract) paintLamp(params, lamp, {Mixing::Uncover, region, &rows});
        }
        return;
    }
    addLight(params, lamps, region, rows);
    if (!anyHas(lamps, Blend::Subtract)) return;
    clipRows(params, rows);
    paintLamps(params, lamps, Blend::Subtract, {Mixing::Add, region, &rows});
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
    if (params.dither && params.bands == 0) addDither(params.top / 255, region, scratch);
    packRgba(scratch, 1 / params.top, texels, stride);
}

void paintSprite(Mode mode, Lamp lamp, const Region& region, LightRows& scratch, std::uint8_t* texels,
                 std::size_t stride) {
    Pose& pose = lamp.pose;
    pose.red = pose.green = pose.blue = pose.strength = 1;
    pose.blend = Blend::Add;
    // A white light is the same as the hole that it would cut, which takes one plane in place of three.
    const bool mayBeTinted =
        ((lamp.relief || lamp.source) && lamp.walls->hasGlass()) || (lamp.casters && lamp.casters->hasGlass());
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
