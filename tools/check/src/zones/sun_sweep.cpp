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

/// The worst share of the sun that each cell of a region has seen so far, by channel. It reads runs of cells, so a
/// place of the sun costs only the cells that it can make worse.
class WorstShares {
public:
    WorstShares(const Region& region, Extreme extreme)
        : m_region(region), m_isDarkest(extreme == Extreme::Darkest), m_worst(m_isDarkest ? 0.F : 1.F) {
        m_shares.resize(region.width, region.height);
        for (int line = 0; line < 3 * region.height; ++line) std::ranges::fill(lineAt(line), 1 - m_worst);
    }

    void add(const geometry::Visibility& visibility) {
        if (m_isDarkest) {
            geometry::BitRows::forEachRun(
                m_region, [&](int row, int word) { return ~visibility.litAt(row, word); },
                [this](int row, int begin, int end) {
                    makeWorst({row, begin, end});
                });
        }
        visibility.forEachChannel(m_region, m_runs, [this](const geometry::Runs& some, int channel) {
            for (const geometry::Run& run : some.runs) {
                if (run.shares != geometry::Run::whole) {
                    addPartial(run, some.shares.data() + run.shares, channel);
                } else if (!m_isDarkest) {
                    makeWorst(run);
                }
            }
        });
    }

    [[nodiscard]] bool mayGetWorse() {
        for (int line = 0; line < 3 * m_region.height; ++line) {
            if (std::ranges::any_of(lineAt(line), [this](float share) { return share != m_worst; })) return true;
        }
        return false;
    }

    /// The shares, made worse by `slack`. A cell that always saw all of the sun, or for `Brightest` none, needs no
    /// slack: the discs that were tried overlap, so they cover those in between.
    [[nodiscard]] lighting::LightRows finish(float slack) {
        const float change = m_isDarkest ? -slack : slack;
        for (int line = 0; line < 3 * m_region.height; ++line) {
            for (float& share : lineAt(line)) {
                if (std::abs(share - (1 - m_worst)) > 1e-5F) share = std::clamp(share + change, 0.F, 1.F);
            }
        }
        return std::move(m_shares);
    }

private:
    /// Lines count the three channels of each row.
    [[nodiscard]] std::span<float> lineAt(int line) {
        return {m_shares.row(line % 3, line / 3), static_cast<std::size_t>(m_region.width)};
    }

    [[nodiscard]] float* startOfRun(const geometry::Run& run, int channel) {
        return m_shares.row(channel, run.row - m_region.y) + (run.begin - m_region.x);
    }

    void makeWorst(const geometry::Run& run) {
        for (int channel = 0; channel < 3; ++channel)
            std::fill_n(startOfRun(run, channel), run.end - run.begin, m_worst);
    }

    void addPartial(const geometry::Run& run, const float* seen, int channel) {
        for (int each = 0; each < 3; ++each) {
            if (channel != geometry::Visibility::allChannels && channel != each) continue;
            float* const kept = startOfRun(run, each);
            for (int x = 0; x < run.end - run.begin; ++x)
                kept[x] = m_isDarkest ? std::min(kept[x], seen[x]) : std::max(kept[x], seen[x]);
        }
    }

    Region m_region;
    bool m_isDarkest;
    float m_worst;  ///< The share that cannot get worse.
    lighting::LightRows m_shares;
    geometry::Runs m_runs;
};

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
    constexpr std::size_t placesBetweenScans = 64;
    WorstShares worst(region, m_extreme);
    geometry::Visibility visibility;
    std::size_t filled = 0;
    for (const Sun& sun : m_suns) {
        m_settings.sun = sun;
        m_sky.setSettings(m_settings);
        m_work.spend(2);
        if (m_extreme == Extreme::Darkest && !mayBeShaded(region)) continue;
        m_work.spend(16 + static_cast<std::uint64_t>(m_sky.sunShadows()->costOf(region) / 256));
        m_sky.sunShadows()->fill(region, geometry::Viewing::Floor, geometry::Casters::none, visibility);
        worst.add(visibility);
        if (filled++ % placesBetweenScans == 0 && !worst.mayGetWorse()) break;
    }
    return worst.finish(m_slack);
}

void SunSweep::addTo(Color light, const Region& region, lighting::LightRows& rows) {
    if (region.empty()) return;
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
