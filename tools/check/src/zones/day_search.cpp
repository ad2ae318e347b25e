#include "zones/day_search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <lightbake/bounce/reach.hpp>
#include <lightbake/codes.hpp>
#include <lightbake/fields.hpp>
#include <lightbake/lighting/bake_inputs.hpp>
#include <lightbake/lighting/obstacles.hpp>
#include <numeric>
#include <queue>

#include "render/scene.hpp"
#include "zones/sun_sweep.hpp"

namespace lightbake::check {
namespace {

constexpr int stepsAnHour = 1000;

/// Once a zone has failed, a moment must be this much worse to be worth finding, and only so many cases are tried.
constexpr float worthFinding = 0.002F;
constexpr int casesAfterBreach = 300;

/// A range of states and a range of hours, by their indices. Both ends are included.
struct Case {
    std::size_t firstState = 0;
    std::size_t lastState = 0;
    std::size_t firstHour = 0;
    std::size_t lastHour = 0;
    float badness = HUGE_VALF;  ///< Of its bound.

    /// Of equally bad ones, the earliest comes first.
    bool operator<(const Case& other) const {
        return std::tie(badness, other.firstState, other.firstHour) < std::tie(other.badness, firstState, firstHour);
    }
};

/// Light that a `ZoneJudge` adds to the level's own: bounce, and the bound on a moving sun.
class ExtraLight final : public lighting::Bounce {
public:
    void addTo(const Region& region, lighting::LightRows& rows) const override {
        if (bounce) bounce->addTo(region, rows);
        if (sweep) sweep->addTo(sunlight, region, rows);
    }
    void checkLimits(const Region& region) const override {
        if (bounce) bounce->checkLimits(region);
    }

    std::shared_ptr<const lighting::Bounce> bounce;
    std::shared_ptr<SunSweep> sweep;
    Color sunlight;
};

Color sunlightOf(const Settings& settings) {
    const float strength = hasSun(settings) ? settings.sun.intensity * settings.sun.color.a : 0;
    return {settings.sun.color.r * strength, settings.sun.color.g * strength, settings.sun.color.b * strength};
}

using SunPlace = std::array<float, 3>;

SunPlace placeOf(const Sun& sun) {
    return {sun.angle, sun.elevation, sun.softness};
}

/// The cached value of `key`, made if there is none. A full cache is emptied.
template <typename Map, typename Make>
auto remembered(Map& known, const typename Map::key_type& key, const Make& make) {
    constexpr std::size_t maxKept = 32;
    if (const auto found = known.find(key); found != known.end()) return found->second;
    if (known.size() == maxKept) known.clear();
    return known[key] = make();
}

}  // namespace

/// The walls, with some of them switched from how the level has them, and their shadows.
struct DaySearch::WallSet {
    WallSet(std::vector<std::uint32_t> indices, geometry::Walls joined, float wallLightDepth)
        : switched(std::move(indices)), walls(std::move(joined)), shadows(walls, wallLightDepth) {}

    std::vector<std::uint32_t> switched;
    geometry::Walls walls;
    ShadowCache shadows;
};

class DaySearch::ZoneSearch {
public:
    ZoneSearch(DaySearch& day, const Zone& zone) : m_day(day), m_level(day.m_level), m_zone(zone) {
        if (holdsIn(zone, nullptr)) m_states.push_back(nullptr);
        for (const State& state : m_level.states) {
            if (holdsIn(zone, &state)) m_states.push_back(&state);
        }
        takeWhatIsNear();
    }

    ZoneReport run() {
        const std::vector<float>& hours = m_day.m_hours;
        const auto holds = [&](float hour) { return m_level.day.empty() || holdsAt(m_zone, hour); };
        for (auto first = hours.begin();
             !m_states.empty() && (first = std::find_if(first, hours.end(), holds)) != hours.end();) {
            const auto end = std::find_if_not(first, hours.end(), holds);
            consider({0, m_states.size() - 1, static_cast<std::size_t>(first - hours.begin()),
                      static_cast<std::size_t>(end - hours.begin()) - 1});
            first = end;
        }
        for (int left = casesAfterBreach; !m_open.empty() && m_open.top().badness > toBeat() && left > 0;
             left -= m_report.breach ? 1 : 0) {
            const Case next = m_open.top();
            m_open.pop();
            branch(next);
        }
        return std::move(m_report);
    }

private:
    [[nodiscard]] float badnessOf(float brightness) const {
        return m_day.m_extreme == Extreme::Darkest ? -brightness : brightness;
    }

    [[nodiscard]] float toBeat() const {
        if (m_report.breach) return badnessOf(m_report.breach->brightness) + worthFinding;
        return badnessOf(*(m_day.m_extreme == Extreme::Darkest ? m_zone.min : m_zone.max));
    }

    /// Copies what can affect the zone into `m_near`, so that the cost of a bound does not grow with the level.
    void takeWhatIsNear() {
        const Settings& settings = m_level.settings;
        const bool bounces = lighting::hasBounce(settings);
        const Box own = extentOf(m_zone.outline).grown(2.0 * settings.pixelSize);
        const Box box = own.grown(bounces ? bounce::spreadOf(settings.wallLightDepth) : 0);
        m_near = {.path = m_level.path, .size = m_level.size, .origin = m_level.origin, .settings = settings};
        m_day.m_inspection.lightIndex().find(box, m_lights);
        Box reach = box;
        for (const std::uint32_t index : m_lights) {
            const Light& light = m_near.lights.emplace_back(m_level.lights[index]);
            const Box bounds = lighting::boundsOverTime(light);
            m_lightIndex.set(static_cast<std::uint32_t>(m_near.lights.size() - 1), bounds);
            reach =
                reach.joined(bounds.grown(std::max(bounds.width(), bounds.height()) + light.softness + light.radius));
        }
        std::ranges::copy_if(m_level.areas, std::back_inserter(m_near.areas),
                             [&](const Area& area) { return area.roof || extentOf(area.outline).touches(own); });
        const auto isNear = [&](const Wall& wall) { return extentOf(wall.outline).touches(reach); };
        if (bounces) std::ranges::copy_if(m_level.walls, std::back_inserter(m_near.walls), isNear);
        const bool isEverSunny = hasSun(m_day.m_inspection.level().settings);
        std::ranges::copy_if(m_day.m_timedWalls, std::back_inserter(m_timedWalls),
                             [&](std::uint32_t wall) { return isEverSunny || isNear(m_level.walls[wall]); });
    }

    [[nodiscard]] Conditions conditionsAt(const State* state, std::size_t hour) const {
        return {m_level.day, m_day.m_hours[hour], state};
    }

    /// The hours of the keyframes after its first hour.
    [[nodiscard]] std::vector<std::size_t> keyframesIn(const Case& some) const {
        const std::vector<float>& hours = m_day.m_hours;
        std::vector<std::size_t> found;
        for (auto keyframe = std::ranges::upper_bound(m_level.day, hours[some.firstHour], {}, &State::hour);
             keyframe != m_level.day.end() && keyframe->hour <= hours[some.lastHour]; ++keyframe) {
            found.push_back(std::ranges::lower_bound(hours, keyframe->hour) - hours.begin());
        }
        return found;
    }

    /// Every value in the case lies between those that this and `acrossHours` give.
    [[nodiscard]] std::vector<Conditions> acrossStates(const Case& some) const {
        std::vector<Conditions> all;
        for (std::size_t state = some.firstState; state <= some.lastState; ++state)
            all.push_back(conditionsAt(m_states[state], some.firstHour));
        return all;
    }
    [[nodiscard]] std::vector<Conditions> acrossHours(const Case& some) const {
        const State* state = some.firstState == some.lastState ? m_states[some.firstState] : nullptr;
        std::vector<Conditions> all;
        if (some.firstHour == some.lastHour) return all;
        all = {conditionsAt(state, some.firstHour), conditionsAt(state, some.lastHour)};
        for (const std::size_t hour : keyframesIn(some)) all.push_back(conditionsAt(state, hour));
        return all;
    }

    [[nodiscard]] std::vector<std::uint32_t> switchedIn(const Conditions& conditions) const {
        std::vector<std::uint32_t> switched;
        std::ranges::copy_if(m_timedWalls, std::back_inserter(switched), [&](std::uint32_t index) {
            const Wall& wall = m_level.walls[index];
            return conditions.stands(wall.id, wall.enabled) != wall.enabled;
        });
        return switched;
    }

    [[nodiscard]] bool haveSameWalls(std::span<const Conditions> all) const {
        const std::vector<std::uint32_t> first = switchedIn(all.front());
        return std::ranges::all_of(all, [&](const Conditions& each) { return switchedIn(each) == first; });
    }

    /// How much halving these would tighten a bound.
    [[nodiscard]] float spreadOf(std::span<const Conditions> all) const {
        if (all.size() < 2) return 0;
        const Bound bound = boundOver(m_near, all, m_day.m_extreme);
        return bound.spread + (bound.sunMoves ? 0.01F : 0) + (haveSameWalls(all) ? 0 : 100.F);
    }

    /// Queues the case, unless its bound clears it.
    void consider(Case some) {
        std::vector<Conditions> all = acrossStates(some);
        std::ranges::move(acrossHours(some), std::back_inserter(all));
        m_day.m_work.spend(all.size() * (8 + m_timedWalls.size()));
        if (haveSameWalls(all)) {
            Bound bound = boundOver(m_near, all, m_day.m_extreme);
            const std::optional<float> badness = badnessWith(bound, all.front(), some);
            if (!badness) return;
            some.badness = *badness;
        }
        m_open.push(some);
    }

    /// Nullopt if the bound clears the case.
    std::optional<float> badnessWith(Bound& bound, const Conditions& first, const Case& some) {
        const std::shared_ptr<WallSet> wallSet = m_day.wallSetWith(switchedIn(first));
        Settings& settings = bound.level.settings;
        ExtraLight extra;
        extra.bounce = bounceOf(bound.level);
        const auto judged = [&]() -> std::optional<float> {
            const Verdict verdict = judgeWith(bound.level, *wallSet, extra, false);
            return verdict.breach ? std::optional(badnessOf(verdict.breach->brightness)) : std::nullopt;
        };
        if (!bound.sunMoves || !hasSun(settings)) return judged();

        // First with the sun hidden everywhere, or nowhere.
        const Level sunny = bound.level;
        const Color sunlight = sunlightOf(settings);
        settings.sun.intensity = 0;
        if (m_day.m_extreme == Extreme::Brightest) {
            const auto brighten = [sunlight](Color& sky) {
                sky = {sky.r + sunlight.r, sky.g + sunlight.g, sky.b + sunlight.b};
            };
            brighten(settings.ambient);
            for (Area& area : bound.level.areas) {
                if (area.ambient) brighten(*area.ambient);
            }
        }
        const std::optional<float> rough = judged();
        if (!rough || !keyframesIn(some).empty()) return rough;
        extra.sweep = sweepOver(some, sunny, wallSet);
        if (!extra.sweep) return rough;
        extra.sunlight = sunlight;
        bound.level = sunny;
        bound.level.settings.sun.intensity = 0;
        return judged();
    }

    /// Null unless the sun takes the same path in all of the case's states.
    std::shared_ptr<SunSweep> sweepOver(const Case& some, const Level& level, const std::shared_ptr<WallSet>& wallSet) {
        const auto sunAt = [&](std::size_t state, std::size_t hour) {
            return conditionsAt(m_states[state], hour).over(m_level.settings).sun;
        };
        const auto endsIn = [&](std::size_t state) {
            return std::pair(placeOf(sunAt(state, some.firstHour)), placeOf(sunAt(state, some.lastHour)));
        };
        const std::pair<SunPlace, SunPlace> ends = endsIn(some.firstState);
        for (std::size_t state = some.firstState + 1; state <= some.lastState; ++state) {
            if (endsIn(state) != ends) return nullptr;
        }
        return remembered(m_sweeps, {wallSet->switched, some.firstHour, some.lastHour, ends}, [&] {
            std::vector<Sun> path;
            for (std::size_t hour = some.firstHour; hour <= some.lastHour; ++hour)
                path.push_back(sunAt(some.firstState, hour));
            m_day.m_work.spend(path.size());
            return std::make_shared<SunSweep>(level, wallSet->walls, path, m_day.m_extreme, m_day.m_work);
        });
    }

    std::shared_ptr<const lighting::Bounce> bounceOf(const Level& level) {
        if (!lighting::hasBounce(level.settings)) return nullptr;
        return remembered(m_bounces, hashOfLightsAndWalls(level), [&]() -> std::shared_ptr<const lighting::Bounce> {
            m_day.m_work.spend(1 << 17);
            m_budgets.emplace_back();
            return engine::solveBounce(level, render::imageLoader(m_budgets.back()));
        });
    }

    /// With `isOneMoment`, the level is no mere bound, so a breach goes into the report.
    Verdict judgeWith(const Level& level, WallSet& wallSet, const ExtraLight& extra, bool isOneMoment) {
        Zone zone = m_zone;
        (m_day.m_extreme == Extreme::Darkest ? zone.min : zone.max) = badnessOf(toBeat());
        const auto imageOf = [this](const Light& light) { return m_day.m_inspection.imageOf(light); };
        ZoneJudge judge({level, wallSet.walls, m_lightIndex, &extra, imageOf, &wallSet.shadows}, m_day.m_extreme,
                        m_day.m_inspection.cancellation());
        const Box box = extentOf(zone.outline).grown(1);
        if (!std::exchange(m_hasCheckedLimits, true)) extra.checkLimits(Region::within(box, 1));
        Verdict verdict = judge.judge(zone);
        m_day.m_work.spend(verdict.steps + 256 + static_cast<std::uint64_t>(box.width() * box.height() / 16));
        m_report.hasOpenPixel |= verdict.hasOpenPixel;
        if (!isOneMoment || !verdict.breach) return verdict;
        m_report.shares = judge.sharesIn(*verdict.breach);
        for (ZoneJudge::Share& share : m_report.shares) share.light = m_lights[share.light];
        m_report.breach = verdict.breach;
        return verdict;
    }

    void judgeMoment(std::size_t state, std::size_t hour) {
        if (!m_judged.emplace(state, hour).second) return;
        const Conditions conditions = conditionsAt(m_states[state], hour);
        const Level level = boundOver(m_near, {&conditions, 1}, m_day.m_extreme).level;
        ExtraLight extra;
        extra.bounce = bounceOf(level);
        if (!judgeWith(level, *m_day.wallSetWith(switchedIn(conditions)), extra, true).breach) return;
        m_report.moment = {};
        if (m_states[state]) m_report.moment.state = m_states[state]->name;
        if (!m_level.day.empty()) m_report.moment.hour = m_day.m_hours[hour];
    }

    void branch(const Case& some) {
        const float byState = spreadOf(acrossStates(some));
        const float byHour = spreadOf(acrossHours(some));
        const std::vector<std::size_t> keyframes = keyframesIn(some);
        if (byState == 0 && keyframes.empty()) {
            judgeMoment(some.firstState, some.firstHour);
            judgeMoment(some.firstState, some.lastHour);
            if (some.firstHour == some.lastHour || some.badness <= toBeat()) return;
        }
        Case first = some;
        Case second = some;
        if (some.firstState < some.lastState &&
            (byState > byHour || (byHour == 0 && keyframes.empty()) || some.firstHour == some.lastHour)) {
            first.lastState = std::midpoint(some.firstState, some.lastState);
            second.firstState = first.lastState + 1;
        } else {
            second.firstHour =
                keyframes.empty() ? std::midpoint(some.firstHour, some.lastHour) + 1 : keyframes[keyframes.size() / 2];
            first.lastHour = second.firstHour - 1;
        }
        consider(first);
        consider(second);
    }

    DaySearch& m_day;
    const Level& m_level;
    const Zone& m_zone;
    std::vector<const State*> m_states;  ///< Null is none.
    Level m_near;
    std::vector<std::uint32_t> m_lights;  ///< The level's index of each of its lights.
    geometry::BoxIndex m_lightIndex;
    std::vector<std::uint32_t> m_timedWalls;
    std::priority_queue<Case> m_open;
    std::set<std::pair<std::size_t, std::size_t>> m_judged;
    std::deque<image::Budget> m_budgets;
    std::map<std::uint64_t, std::shared_ptr<const lighting::Bounce>> m_bounces;
    std::map<std::tuple<std::vector<std::uint32_t>, std::size_t, std::size_t, std::pair<SunPlace, SunPlace>>,
             std::shared_ptr<SunSweep>>
        m_sweeps;
    bool m_hasCheckedLimits = false;
    ZoneReport m_report;
};

DaySearch::DaySearch(Inspection& inspection, Extreme extreme)
    : m_inspection(inspection),
      m_level(inspection.loaded().level),
      m_extreme(extreme),
      m_work(ZoneWorkLimits().total, inspection.cancellation()) {
    for (int step = 0; step < (m_level.day.empty() ? 1 : 24 * stepsAnHour); ++step)
        m_hours.push_back(static_cast<float>(1.0 * step / stepsAnHour));
    if (!m_level.day.empty()) {
        for (const State& keyframe : m_level.day) m_hours.push_back(keyframe.hour);
        for (const Zone& zone : m_level.zones)
            m_hours.insert(m_hours.end(), {zone.hours.value_or(Hours()).from, zone.hours.value_or(Hours()).to});
    }
    std::erase(m_hours, 24.F);
    std::ranges::sort(m_hours);
    m_hours.erase(std::unique(m_hours.begin(), m_hours.end()), m_hours.end());

    const std::vector<Conditions> corners = extremeConditionsOf(m_level);
    for (std::uint32_t index = 0; index < m_level.walls.size(); ++index) {
        const Wall& wall = m_level.walls[index];
        const auto switches = [&wall](const Conditions& each) {
            return each.stands(wall.id, wall.enabled) != wall.enabled;
        };
        if (!wall.id.empty() && std::ranges::any_of(corners, switches)) m_timedWalls.push_back(index);
    }
}

DaySearch::~DaySearch() = default;

std::shared_ptr<DaySearch::WallSet> DaySearch::wallSetWith(const std::vector<std::uint32_t>& switched) {
    const auto known = std::ranges::find(m_wallSets, switched, &WallSet::switched);
    if (known != m_wallSets.end()) return *known;
    constexpr std::size_t maxKept = 16;
    if (m_wallSets.size() == maxKept) m_wallSets.pop_front();
    m_work.spend(16 * m_level.walls.size());
    geometry::Walls walls = lighting::emptyWallsOf(m_level);
    for (std::uint32_t index = 0; index < m_level.walls.size(); ++index) {
        if (m_level.walls[index].enabled != std::ranges::binary_search(switched, index))
            walls.add(lighting::obstacleOf(m_level.walls[index]));
    }
    lighting::checkLimits(walls, m_level.path);
    return m_wallSets.emplace_back(
        std::make_shared<WallSet>(switched, std::move(walls), m_level.settings.wallLightDepth));
}

ZoneReport DaySearch::judge(const Zone& zone) {
    try {
        return ZoneSearch(*this, zone).run();
    } catch (const OutOfWork&) {
        throw Failure(
            codes::limitExceeded, {},
            fmt::format(
                "following the zones up to {} through every state and hour takes more than the limit of 2^30 steps",
                nameOf(zone)),
            R"(leave more room between the promise and the light, or give zones "states" and "hours")");
    }
}

}  // namespace lightbake::check
