#include "zones/sun_sweep.hpp"

#include <algorithm>
#include <cassert>
#include <lightbake/conditions.hpp>
#include <lightbake/fields.hpp>

namespace lightbake::check {
namespace {

/// A path of up to this many places is tried at all of them, so halving a stretch of the day ends in an exact bound.
constexpr std::size_t maxExactPlaces = 256;

/// A disc that moves by a sixteenth of its radius changes 0.04 of its area. The rest allows for the grid of samples.
constexpr float softStepInRadii = 0.125F;
constexpr float softStepSlack = 0.08F;

/// In degrees, as `geometry::SunShadows` has it from above. Side view has too few samples to count as soft.
float softRadiusOf(const Sun& sun) {
    return std::min(sun.softness, 0.75F * sun.elevation);
}

bool isWithinSoftStep(const Sun& from, const Sun& to) {
    const float moved = std::abs(turnBetween(from.angle, to.angle)) + std::abs(to.elevation - from.elevation);
    const float grown = std::abs(softRadiusOf(to) - softRadiusOf(from));
    return moved + 4 * grown < softStepInRadii * softRadiusOf(from);
}

/// The share that cannot get worse.
float worstShareFor(Extreme extreme) {
    return extreme == Extreme::Darkest ? 0.F : 1.F;
}

/// Returns whether any share can still get worse.
bool keepWorseShares(lighting::LightRows& kept, lighting::LightRows& seen, const Region& region, Extreme extreme) {
    const float worst = worstShareFor(extreme);
    bool mayGetWorse = false;
    for (int line = 0; line < 3 * region.height; ++line) {
        float* const shares = kept.row(line % 3, line / 3);
        const float* const now = seen.row(line % 3, line / 3);
        for (int x = 0; x < region.width; ++x) {
            shares[x] = extreme == Extreme::Darkest ? std::min(shares[x], now[x]) : std::max(shares[x], now[x]);
            mayGetWorse |= shares[x] != worst;
        }
    }
    return mayGetWorse;
}

/// Leaves alone a cell that always saw all of the sun, or for `Brightest` none: the discs that were tried overlap, so
/// they cover those in between.
void widenShares(lighting::LightRows& kept, const Region& region, Extreme extreme, float slack) {
    const float best = 1 - worstShareFor(extreme);
    const float change = extreme == Extreme::Darkest ? -slack : slack;
    for (int line = 0; line < 3 * region.height; ++line) {
        for (float& share : std::span(kept.row(line % 3, line / 3), static_cast<std::size_t>(region.width))) {
            if (std::abs(share - best) > 1e-5F) share = std::clamp(share + change, 0.F, 1.F);
        }
    }
}

}  // namespace

SunSweep::SunSweep(const Level& level, const geometry::Walls& walls, std::span<const Sun> path, Extreme extreme,
                   WorkBudget& work)
    : m_settings(level.settings), m_sky(level, walls), m_walls(walls.seenFrom(0)), m_extreme(extreme), m_work(work) {
    assert(!path.empty());
    for (std::uint32_t index = 0; index < level.areas.size(); ++index) {
        if (level.areas[index].roof) m_roofs.set(index, extentOf(level.areas[index].outline).grown(1));
    }
    const bool maySkip = path.size() > maxExactPlaces;
    for (const Sun& sun : path) {
        if (maySkip && !m_suns.empty() && &sun != &path.back() && isWithinSoftStep(m_suns.back(), sun)) {
            m_slack = softStepSlack;
        } else {
            m_suns.push_back({.angle = sun.angle, .elevation = sun.elevation, .softness = sun.softness});
        }
    }
}

bool SunSweep::mayBeShaded(const Region& region) {
    if (m_settings.sun.elevation == 0) return true;
    const Box sunward = m_sky.sunShadows()->sweep(region.box());
    if (m_roofs.touches(sunward)) return true;
    m_prisms.clear();
    m_walls.findPrisms(sunward, m_prisms);
    return !m_prisms.empty();
}

lighting::LightRows SunSweep::sweep(const Region& region) {
    lighting::LightRows kept;
    lighting::LightRows seen;
    for (const Sun& sun : m_suns) {
        const bool isFirst = &sun == m_suns.data();
        m_settings.sun = sun;
        m_sky.setSettings(m_settings);
        m_work.spend(2);
        if (!isFirst && m_extreme == Extreme::Darkest && !mayBeShaded(region)) continue;
        m_work.spend(16 + static_cast<std::uint64_t>(m_sky.sunShadows()->costOf(region) / 256));
        seen.reset(region.width, region.height);
        m_sky.addSun(region, seen, geometry::Viewing::Floor, geometry::Casters::none);
        if (isFirst) {
            std::swap(kept, seen);
        } else if (!keepWorseShares(kept, seen, region, m_extreme)) {
            break;
        }
    }
    if (m_slack > 0) widenShares(kept, region, m_extreme, m_slack);
    return kept;
}

void SunSweep::addTo(Color light, const Region& region, lighting::LightRows& rows) {
    const std::scoped_lock lock(m_mutex);
    auto swept =
        std::ranges::find_if(m_swept, [&](const auto& known) { return known.first.clipped(region) == region; });
    if (swept == m_swept.end()) {
        constexpr std::size_t maxKept = 16;
        if (m_swept.size() == maxKept) m_swept.clear();
        swept = m_swept.emplace(m_swept.end(), region, sweep(region));
    }
    const std::array channels{light.r, light.g, light.b};
    for (int line = 0; line < 3 * region.height; ++line) {
        const float* shares =
            swept->second.row(line % 3, line / 3 + region.y - swept->first.y) + (region.x - swept->first.x);
        for (int x = 0; x < region.width; ++x) rows.row(line % 3, line / 3)[x] += channels[line % 3] * shares[x];
    }
}

}  // namespace lightbake::check
