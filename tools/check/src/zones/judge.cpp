#include "check/zones/judge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/diagnostic.hpp>
#include <lightbake/lighting/obstacles.hpp>
#include <lightbake/limits.hpp>
#include <tuple>

#include "check/words.hpp"
#include "render/parallel.hpp"

namespace lightbake::check {
namespace {

constexpr int zoneTileSide = 256;

/// Periods are related if they repeat together within this many turns of the shortest.
constexpr int relatedTurns = 1024;

/// Treating related periods as unrelated only adds moments, so most zones are proved with these shorter sweeps.
constexpr int quickTurns = 16;

/// The budget for finding the worst moment of a zone that is already known to fail.
constexpr std::uint64_t stepsAfterBreach = 1 << 20;

/// A still `max` light is searched along with any that is animated.
bool mayNeedBounds(const Light& light) {
    return lighting::isAnimated(light) || light.blend == Blend::Max;
}

/// Orders lights by their properties, not by their position in the level's list.
auto sortKeyOf(const LoadedLight& loaded) {
    const Light& light = *loaded.light;
    return std::tie(light.position.x, light.position.y, light.radius, light.intensity, light.color.r, light.color.g,
                    light.color.b, light.color.a, light.angle, light.spread, light.stretch, light.shape, light.blend,
                    light.softness, light.height, light.spin, light.orbit.radius, light.orbit.period,
                    light.route.period, light.cycle.period, light.pulse.amount, light.pulse.period,
                    light.flicker.amount, light.core, light.falloff, light.shadowStrength, light.id);
}

}  // namespace

ZoneJudge::ZoneJudge(const LitLevel& lit, Extreme extreme, Cancellation cancellation, ZoneWorkLimits workLimits)
    : m_level(lit.level),
      m_walls(lit.walls),
      m_lights(lit.lights),
      m_bounce(lit.bounce),
      m_extreme(extreme),
      m_cancellation(std::move(cancellation)),
      m_workLimits(workLimits),
      m_stillShadows(lit.shadows ? *lit.shadows : m_ownShadows) {
    for (const Light& light : m_level.lights) {
        const lighting::LightImage* image = m_images.emplace_back(lit.imageOf(light));
        if (mayNeedBounds(light)) m_shapes.try_emplace(image, image);
    }
}

Region ZoneJudge::cellsOf(const geometry::Obstacle& outline) const {
    const Box box = Box::holding(outline.points);
    return Region::within(box.grown(m_level.settings.pixelSize), m_level.settings.pixelSize);
}

std::vector<LoadedLight> ZoneJudge::lightsIn(const Box& box) const {
    std::vector<std::uint32_t> found;
    m_lights.find(box, found);
    std::vector<LoadedLight> lights;
    for (const std::uint32_t index : found) {
        const Light& light = m_level.lights[index];
        if (!light.enabled) continue;
        const lighting::LightImage* image = m_images[index];
        lights.push_back({index, &light, image, mayNeedBounds(light) ? &m_shapes.at(image) : nullptr});
    }
    return lights;
}

void ZoneJudge::checkLimits(const std::vector<std::size_t>& zones) const {
    constexpr double minPerLight = 1 << 14;  // Casting a light's shadows costs about as much as this many pixels.
    double pixels = 0;
    double work = 0;
    for (const std::size_t zone : zones) {
        m_cancellation.throwIfRequested();
        const Region cells = cellsOf(lighting::obstacleOf(m_level.zones[zone].outline));
        if (m_bounce) m_bounce->checkLimits(cells);
        const Box box = cells.box();
        pixels += box.width() * box.height();
        work += m_sky.cellsToPaint(cells);
        for (const LoadedLight& loaded : lightsIn(box)) {
            const Box lit = lighting::boundsOverTime(*loaded.light).clipped(box);
            work += std::max(lit.width() * lit.height(), minPerLight);
            work += lighting::cellsForSource(lighting::poseAtRest(*loaded.light), cells);
        }
        if (pixels > limits::pixelsWritten || work > limits::lightPixels) {
            throw Failure(codes::limitExceeded, {},
                          pixels > limits::pixelsWritten ? "the zones span more than 2^32 pixels"
                                                         : "judging the zones would shade more than 2^40 light-pixels",
                          fmt::format("make {} or another smaller", nameOf(m_level.zones[zone])));
        }
    }
}

std::optional<Breach> ZoneJudge::worstIn(const std::vector<OpenPixel>& pixels, float toBeat, WorkBudget& budget) const {
    const Settings& settings = m_level.settings;
    const auto search = [&](const std::vector<OpenPixel>& among, int maxTurns, const Breach* toConfirm) {
        LightSum still(settings, m_sky, m_stillShadows, cellsHolding(among, settings.pixelSize), m_bounce);
        std::vector<LoadedLight> lights = lightsIn(still.region().box());
        std::ranges::sort(lights, {}, sortKeyOf);
        Schedule schedule(lights, settings.mode, m_extreme, maxTurns, budget);
        still.add(schedule.stillPoses(), m_cancellation);
        const SearchGoal goal{m_extreme, toBeat, toConfirm && !schedule.isOnePeriod() ? 0 : stepsAfterBreach,
                              toConfirm};
        return findBreach(settings, m_walls, std::move(schedule), still, among, goal, budget);
    };
    std::optional<Breach> suspected = search(pixels, quickTurns, nullptr);
    if (!suspected || suspected->seconds || suspected->poses.empty()) return suspected;
    std::optional<Breach> confirmed = search({suspected->pixel}, relatedTurns, &*suspected);
    if (!confirmed) return search(pixels, relatedTurns, nullptr);
    return confirmed->seconds ? std::move(confirmed) : std::move(suspected);
}

Verdict ZoneJudge::judgeTile(const std::vector<OpenPixel>& pixels, float toBeat, bool isBroken) const {
    WorkBudget budget(isBroken ? stepsAfterBreach : m_workLimits.perTile, m_cancellation);
    Verdict verdict{true};
    try {
        verdict.breach = worstIn(pixels, toBeat, budget);
    } catch (const OutOfWork&) {
        if (!isBroken) throw;
    }
    verdict.steps = budget.spent();
    return verdict;
}

Verdict ZoneJudge::judgeTiles(const Zone& zone) const {
    const float threshold = *(m_extreme == Extreme::Darkest ? zone.min : zone.max);
    const geometry::Obstacle outline = lighting::obstacleOf(zone.outline);
    geometry::Walls shape;
    shape.add(outline);
    const Region cells = cellsOf(outline);
    if (cells.empty()) return {};

    const int side = std::max(zoneTileSide / m_level.settings.pixelSize, 1);
    const Region tiles{0, 0, (cells.width + side - 1) / side, (cells.height + side - 1) / side};
    const std::size_t count = static_cast<std::size_t>(tiles.width) * tiles.height;

    // Once the zone has failed, only worse breaches matter. Waves of a fixed size keep the result the same for any
    // number of threads.
    constexpr std::size_t wave = 32;
    Verdict whole;
    for (std::size_t first = 0; first < count; first += wave) {
        const float toBeat = whole.breach ? whole.breach->brightness : threshold;
        const bool beatable = excess(m_extreme == Extreme::Darkest ? 0 : 1, toBeat) > zoneTolerance;
        if (!beatable && whole.hasOpenPixel) break;
        std::vector<Verdict> parts(std::min(wave, count - first));
        render::forEachInParallel(parts.size(), {.minParallelItems = 8}, [&](std::size_t index) {
            m_cancellation.throwIfRequested();
            const Region tile = cellOf(tiles, first + index);
            const Region part{cells.x + tile.x * side, cells.y + tile.y * side, side, side, cells.step};
            const std::vector<OpenPixel> pixels = openPixels(shape, m_walls, part.clipped(cells));
            if (!pixels.empty())
                parts[index] = beatable ? judgeTile(pixels, toBeat, whole.breach.has_value()) : Verdict{true};
        });
        for (Verdict& part : parts) {
            whole.hasOpenPixel |= part.hasOpenPixel;
            whole.steps += part.steps;
            if (part.breach && (!whole.breach || excess(part.breach->brightness, whole.breach->brightness) > 0)) {
                whole.breach = std::move(part.breach);
            }
        }
        if (m_steps + whole.steps <= m_workLimits.total) continue;
        if (whole.breach && m_steps <= m_workLimits.total) break;
        throw Failure(codes::limitExceeded, {},
                      "following the lights of all the zones through time takes more than the limit of 2^30 steps",
                      "use fewer or smaller zones under moving lights, or split the level");
    }
    return whole;
}

Verdict ZoneJudge::judge(const Zone& zone) {
    try {
        Verdict verdict = judgeTiles(zone);
        m_steps += verdict.steps;
        return verdict;
    } catch (const OutOfWork&) {
        throw Failure(codes::limitExceeded, {},
                      fmt::format("following the lights of {} through time takes more than the limit of 2^26 steps",
                                  nameOf(zone)),
                      "leave more room between the promise and the light, or give its lights fewer different periods");
    }
}

std::vector<ZoneJudge::Share> ZoneJudge::sharesIn(const Breach& breach) const {
    const Region cell = cellsHolding({&breach.pixel, 1}, m_level.settings.pixelSize);
    std::vector<Share> shares;
    for (const LoadedLight& loaded : lightsIn(cell.box())) {
        m_cancellation.throwIfRequested();
        const auto pose = breach.poses.find(loaded.index);
        const float share =
            shareOf(pose != breach.poses.end() ? pose->second : lighting::poseAtRest(*loaded.light, loaded.image),
                    m_stillShadows, m_level.settings.mode, cell);
        if (std::abs(share) > zoneTolerance) shares.push_back({loaded.index, share});
    }
    std::ranges::stable_sort(shares, std::greater{}, [](const Share& share) { return std::abs(share.brightness); });
    return shares;
}

}  // namespace lightbake::check
