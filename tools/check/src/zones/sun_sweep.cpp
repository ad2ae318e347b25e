#include "zones/sun_sweep.hpp"

#include <algorithm>
#include <lightbake/conditions.hpp>
#include <numbers>

namespace lightbake::check {

SunSweep::SunSweep(const Level& level, const geometry::Walls& walls, const Sun& from, const Sun& to, Extreme extreme,
                   WorkBudget& work)
    : m_settings(level.settings),
      m_sky(level, walls),
      m_tallest(walls.empty() ? 0 : walls.tallest()),
      m_from(from),
      m_to(to),
      m_extreme(extreme),
      m_work(work) {
    for (const Area& area : level.areas) {
        if (area.roof)
            m_tallest =
                std::max<double>(m_tallest, *area.roof == Area::atWallHeight ? m_settings.wallHeight : *area.roof);
    }
}

Sun SunSweep::sunAt(double share) const {
    const auto part = static_cast<float>(share);
    return {.angle = share == 1 ? m_to.angle : m_from.angle + turnBetween(m_from.angle, m_to.angle) * part,
            .elevation = std::lerp(m_from.elevation, m_to.elevation, part),
            .softness = std::lerp(m_from.softness, m_to.softness, part)};
}

lighting::LightRows SunSweep::sweep(const Region& region) {
    constexpr double maxShadowStep = 0.5;
    constexpr double minDegrees = 0.05;
    const double turn = std::abs(turnBetween(m_from.angle, m_to.angle));
    const double swell = std::abs(m_to.softness - m_from.softness);
    const double rise = std::abs(m_to.elevation - m_from.elevation);
    lighting::LightRows worst;
    lighting::LightRows seen;
    for (double share = 0;;) {
        m_settings.sun = sunAt(share);
        m_sky.setSettings(m_settings);
        m_work.spend(16 + static_cast<std::uint64_t>(m_sky.sunShadows()->costOf(region) / 256));
        seen.reset(region.width, region.height);
        m_sky.addSun(region, seen, geometry::Viewing::Floor, geometry::Casters::none);
        if (share == 0) std::swap(worst, seen);
        bool mayGetWorse = false;
        for (int line = 0; line < 3 * region.height; ++line) {
            float* const kept = worst.row(line % 3, line / 3);
            const float* const now = share == 0 ? kept : seen.row(line % 3, line / 3);
            for (int x = 0; x < region.width; ++x) {
                kept[x] = m_extreme == Extreme::Darkest ? std::min(kept[x], now[x]) : std::max(kept[x], now[x]);
                mayGetWorse |= kept[x] != (m_extreme == Extreme::Darkest ? 0.F : 1.F);
            }
        }
        if (share == 1 || !mayGetWorse) return worst;

        // The tip of the longest shadow is at tallest / tan(elevation).
        const Point up = headingOf(std::max<double>(m_settings.sun.elevation, minDegrees));
        const double pixels =
            m_tallest * std::numbers::pi / 180 * (turn * up.x / up.y + (rise + swell) / (up.y * up.y));
        const double step =
            std::max(maxShadowStep / std::max(pixels, 1e-9), minDegrees / std::max({turn, rise, swell, 1e-9}));
        share = std::min(share + step, 1.0);
    }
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
