#include "flashing/footprint.hpp"

#include <algorithm>
#include <array>

#include "flashing/meter.hpp"

namespace lightbake::check::flashing {
namespace {

/// Fills the first plane of `rows` with the pose's shape times its visibility.
void shadeShape(lighting::Pose pose, const geometry::Walls& walls, ShadowTracker& shadows, const Region& region,
                SearchContext& context, lighting::LightRows& rows) {
    pose.strength = 1;
    pose.blend = Blend::Add;
    context.work.spend(2 * stepsToShade(region));
    const lighting::Lamp lamp = shadows.lampOf(pose, walls, context.shadows);
    lighting::shade({.mode = Mode::Reveal}, {&lamp, 1}, region, rows);
}

bool meetsDoor(const lighting::Pose& pose, const SearchContext& context) {
    return pose.shadows && !context.doors.all().empty() &&
           !context.doors.touching(lighting::boundsOf(pose).grown(pose.softness + 1)).empty();
}

/// Whether the light passes three or more doors within a second, so that some of them could form a grille.
bool passesDenseDoors(const TimedLight& timed, SearchContext& context) {
    if (!timed.light->shadows || !lighting::moves(*timed.light)) return false;
    double speed = 0;
    for (const AnimationTiming& animation : timed.animations) speed += animation.speed;
    return std::ranges::any_of(context.doors.touching(lighting::boundsOverTime(*timed.light)), [&](std::uint32_t door) {
        const std::size_t near = context.doors.touching(context.doors.all()[door].bounds.grown(speed / 2)).size();
        context.work.spend(100 + 20 * static_cast<double>(near));
        return near >= 3;
    });
}

/// The total variation of a value over the last three half seconds, which cover any whole second.
class Variation {
public:
    /// Returns the variation up to this sample. A `halfSecond` of -1 resets it.
    float add(int halfSecond, float value) {
        if (halfSecond < 0) {
            *this = {};
            m_last = value;
        }
        for (int passed = std::min(halfSecond - m_halfSecond, 3); passed > 0; --passed)
            m_sums = {0, m_sums[0], m_sums[1]};
        m_halfSecond = std::max(halfSecond, 0);
        m_sums[0] += std::abs(value - m_last);
        m_last = value;
        return m_sums[0] + m_sums[1] + m_sums[2];
    }

private:
    std::array<float, 3> m_sums{};
    float m_last = 0;
    int m_halfSecond = 0;
};

struct History {
    TurnCounter turns;
    Variation variation;
};

/// Plays a light's motion, with every door open and with every door shut.
class Sweep {
public:
    Sweep(const TimedLight& timed, SearchContext& context, Footprint& footprint)
        : m_timed(timed), m_context(context), m_footprint(footprint), m_histories(footprint.cells.size()) {}

    void play(const TimeRange& range, double rate) {
        bool isFirst = true;
        forEachFrame(range, rate, [&](double time) {
            const double clock = m_played + time - range.start;
            addFrame(time, static_cast<float>(clock), isFirst ? -1 : static_cast<int>(2 * clock));
            isFirst = false;
            return true;
        });
        m_played += range.end - range.start + 1;
    }

private:
    void addFrame(double time, float clock, int halfSecond) {
        m_context.work.spend(m_timed.stepsToPose());
        lighting::Pose pose = m_timed.poseAt(time);
        pose.softness = 0;  // Hard shadows turn at least as often, and cost far less.
        // The cells that it has just left go dark.
        const Box bounds = lighting::boundsOf(pose);
        const Region region = Region::within(bounds.joined(m_last), m_context.coarseStep).clipped(m_footprint.region);
        m_last = bounds;
        if (region.empty()) return;
        shadeShape(pose, m_context.doors.allOpen(), m_shadows[0], region, m_context, m_rows[0]);
        const bool hasDoor = meetsDoor(pose, m_context);
        if (hasDoor) shadeShape(pose, m_context.doors.allShut(), m_shadows[1], region, m_context, m_rows[1]);

        // A smaller change cannot be a transition, whatever other light there is.
        const float minChange = 0.02F / std::max(m_timed.light->intensity, 0.02F);
        const int passes = m_context.doors.all().empty() ? 1 : 2;
        for (int y = 0; y < region.height; ++y) {
            const std::size_t first = cellIndexIn(m_footprint.region, region.x, region.y + y);
            for (int pass = 0; pass < passes; ++pass) {
                const float* shape = m_rows[hasDoor ? pass : 0].row(0, y);
                for (int x = 0; x < region.width; ++x) {
                    Footprint::Cell& cell = m_footprint.cells[first + x];
                    History& history = m_histories[first + x][pass];
                    cell.peak = std::max(cell.peak, shape[x]);
                    if (pass == 1 && shape[x] != m_rows[0].row(0, y)[x]) cell.behindDoor = true;
                    if (history.turns.add(clock, shape[x], true, minChange) && history.turns.spanOf(5) < 1)
                        cell.nearlyFlashes = true;
                    cell.travel = std::max(cell.travel, history.variation.add(halfSecond, shape[x]));
                }
            }
        }
    }

    const TimedLight& m_timed;
    SearchContext& m_context;
    Footprint& m_footprint;
    std::vector<std::array<History, 2>> m_histories;
    std::array<ShadowTracker, 2> m_shadows;
    std::array<lighting::LightRows, 2> m_rows;
    Box m_last;
    double m_played = 0;
};

}  // namespace

Footprint stillFootprint(const TimedLight& timed, const Region& area, SearchContext& context) {
    const lighting::Pose pose = timed.poseAt(0);
    const Region region = cellsUnder(pose, area);
    if (region.empty()) return {};
    Footprint footprint{region, std::vector<Footprint::Cell>(static_cast<std::size_t>(region.width) * region.height)};
    context.work.spend(12 * static_cast<double>(footprint.cells.size()));  // It is kept, and read several times.
    thread_local lighting::LightRows rows;
    for (const bool shut : {false, true}) {
        if (shut && !meetsDoor(pose, context)) break;
        ShadowTracker shadows;
        shadeShape(pose, shut ? context.doors.allShut() : context.doors.allOpen(), shadows, region, context, rows);
        auto cell = footprint.cells.begin();
        for (int y = 0; y < region.height; ++y) {
            for (const float shape : std::span(rows.row(0, y), region.width)) {
                cell->behindDoor = shut && shape != cell->peak;
                cell->peak = std::max(cell->peak, shape);
                ++cell;
            }
        }
    }
    return footprint;
}

Footprint sweptFootprint(const TimedLight& timed, SearchContext& context) {
    const Region region = Region::within(lighting::boundsOverTime(*timed.light), context.coarseStep);
    if (region.empty()) return {};
    const double cells = static_cast<double>(region.width) * region.height;
    context.work.expect(1000 * cells);  // Bounds the memory.
    context.work.spend(30 * cells);
    Footprint footprint{region, std::vector<Footprint::Cell>(static_cast<std::size_t>(cells))};

    std::vector<AnimationTiming> motions = timed.animations;
    std::erase_if(motions,
                  [](const AnimationTiming& animation) { return animation.kind != AnimationTiming::Kind::Motion; });
    const bool inStep =
        std::ranges::all_of(motions, [&](const auto& each) { return each.period == motions[0].period; });
    for (AnimationTiming& motion : motions) {
        // Motions with periods of their own meet differently on each lap.
        constexpr int laps = 4;
        motion.period *= inStep ? 1 : laps;
        motion.phases *= inStep ? 1 : laps;
    }
    Sweep sweep(timed, context, footprint);
    const double rate = context.motionFrameRateOf(timed);
    for (const TimeRange& range : timeRangesOf(motions, context.work)) sweep.play(range, rate);

    const bool nearlyFlashes = passesDenseDoors(timed, context);
    for (Footprint::Cell& cell : footprint.cells) {
        cell.peak = std::min(1.1F * cell.peak, 1.0F);  // The true peak may fall between frames.
        cell.nearlyFlashes = cell.nearlyFlashes || nearlyFlashes;
        // Some doors open and some shut can show the changes of both.
        cell.travel = cell.nearlyFlashes ? 6 * cell.peak : cell.travel * (cell.behindDoor ? 2.0F : 1.0F);
    }
    return footprint;
}

}  // namespace lightbake::check::flashing
