#include "flashing/footprint.hpp"

#include <algorithm>
#include <array>

#include "flashing/meter.hpp"

namespace lightbake::check::flashing {
namespace {

/// Fills the first plane of `rows` with the pose's shape times its shadows: the hole that it cuts in full darkness.
void shadeShape(lighting::Pose pose, const geometry::Walls& walls, Shadows& shadows, const Region& region, Stage& stage,
                lighting::LightRows& rows) {
    pose.strength = 1;
    pose.blend = Blend::Add;
    stage.work.spend(2 * stepsToShade(region));
    const lighting::Lamp lamp = shadows.lampOf(pose, walls, stage.shadows);
    lighting::shade({.mode = Mode::Reveal}, {&lamp, 1}, region, rows);
}

bool meetsDoor(const lighting::Pose& pose, const Stage& stage) {
    return pose.shadows && !stage.doors.all().empty() &&
           !stage.doors.touching(lighting::boundsOf(pose).grown(pose.softness + 1)).empty();
}

/// Three doors or more lie so close that the light passes them in a second, and some of them could form a grille.
bool passesCrowdedDoors(const TimedLight& timed, Stage& stage) {
    if (!timed.light->shadows || !lighting::moves(*timed.light)) return false;
    double speed = 0;
    for (const Animation& animation : timed.animations) speed += animation.speed;
    return std::ranges::any_of(stage.doors.touching(lighting::boundsOverTime(*timed.light)), [&](std::uint32_t door) {
        const std::size_t near = stage.doors.touching(stage.doors.all()[door].bounds.grown(speed / 2)).size();
        stage.work.spend(100 + 20 * static_cast<double>(near));
        return near >= 3;
    });
}

/// The total variation of a value over the latest half seconds, three of which hold any whole second.
class Variation {
public:
    /// Gives the variation up to this sample. A `halfSecond` of -1 starts afresh.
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
    Sweep(const TimedLight& timed, Stage& stage, Footprint& footprint)
        : m_timed(timed), m_stage(stage), m_footprint(footprint), m_histories(footprint.cells.size()) {}

    void play(const Clip& clip, double rate) {
        bool isFirst = true;
        forEachFrame(clip, rate, [&](double time) {
            const double clock = m_played + time - clip.start;
            addFrame(time, static_cast<float>(clock), isFirst ? -1 : static_cast<int>(2 * clock));
            isFirst = false;
            return true;
        });
        m_played += clip.end - clip.start + 1;
    }

private:
    void addFrame(double time, float clock, int halfSecond) {
        m_stage.work.spend(m_timed.stepsToPose());
        lighting::Pose pose = m_timed.poseAt(time);
        pose.softness = 0;  // Hard shadows turn at least as often, and cost far less.
        // The cells that it has just left go dark.
        const Box bounds = lighting::boundsOf(pose);
        const Region region = Region::within(bounds.joined(m_last), m_stage.coarseStep).clipped(m_footprint.region);
        m_last = bounds;
        if (region.empty()) return;
        shadeShape(pose, m_stage.doors.allOpen(), m_shadows[0], region, m_stage, m_rows[0]);
        const bool hasDoor = meetsDoor(pose, m_stage);
        if (hasDoor) shadeShape(pose, m_stage.doors.allShut(), m_shadows[1], region, m_stage, m_rows[1]);

        // Less of a change than this is no transition, whatever else lights the place.
        const float least = 0.02F / std::max(m_timed.light->intensity, 0.02F);
        const int passes = m_stage.doors.all().empty() ? 1 : 2;
        for (int y = 0; y < region.height; ++y) {
            const std::size_t first = numberIn(m_footprint.region, region.x, region.y + y);
            for (int pass = 0; pass < passes; ++pass) {
                const float* shape = m_rows[hasDoor ? pass : 0].row(0, y);
                for (int x = 0; x < region.width; ++x) {
                    Footprint::Cell& cell = m_footprint.cells[first + x];
                    History& history = m_histories[first + x][pass];
                    cell.peak = std::max(cell.peak, shape[x]);
                    if (pass == 1 && shape[x] != m_rows[0].row(0, y)[x]) cell.behindDoor = true;
                    if (history.turns.add(clock, shape[x], true, least) && history.turns.spanOf(5) < 1)
                        cell.restless = true;
                    cell.travel = std::max(cell.travel, history.variation.add(halfSecond, shape[x]));
                }
            }
        }
    }

    const TimedLight& m_timed;
    Stage& m_stage;
    Footprint& m_footprint;
    std::vector<std::array<History, 2>> m_histories;
    std::array<Shadows, 2> m_shadows;
    std::array<lighting::LightRows, 2> m_rows;
    Box m_last;
    double m_played = 0;
};

}  // namespace

Footprint stillFootprint(const TimedLight& timed, const Region& area, Stage& stage) {
    const lighting::Pose pose = timed.poseAt(0);
    const Region region = cellsUnder(pose, area);
    if (region.empty()) return {};
    Footprint footprint{region, std::vector<Footprint::Cell>(static_cast<std::size_t>(region.width) * region.height)};
    stage.work.spend(12 * static_cast<double>(footprint.cells.size()));  // It is kept, and read several times.
    thread_local lighting::LightRows rows;
    for (const bool shut : {false, true}) {
        if (shut && !meetsDoor(pose, stage)) break;
        Shadows shadows;
        shadeShape(pose, shut ? stage.doors.allShut() : stage.doors.allOpen(), shadows, region, stage, rows);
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

Footprint sweptFootprint(const TimedLight& timed, Stage& stage) {
    const Region region = Region::within(lighting::boundsOverTime(*timed.light), stage.coarseStep);
    if (region.empty()) return {};
    const double cells = static_cast<double>(region.width) * region.height;
    stage.work.expect(1000 * cells);  // Bounds the memory.
    stage.work.spend(30 * cells);
    Footprint footprint{region, std::vector<Footprint::Cell>(static_cast<std::size_t>(cells))};

    std::vector<Animation> motions = timed.animations;
    std::erase_if(motions, [](const Animation& animation) { return animation.kind != Animation::Kind::Motion; });
    const bool inStep =
        std::ranges::all_of(motions, [&](const auto& each) { return each.period == motions[0].period; });
    for (Animation& motion : motions) {
        // Motions with periods of their own meet differently on each lap.
        constexpr int laps = 4;
        motion.period *= inStep ? 1 : laps;
        motion.phases *= inStep ? 1 : laps;
    }
    Sweep sweep(timed, stage, footprint);
    const double rate = stage.motionFrameRateOf(timed);
    for (const Clip& clip : clipsOf(motions, stage.work)) sweep.play(clip, rate);

    const bool restless = passesCrowdedDoors(timed, stage);
    for (Footprint::Cell& cell : footprint.cells) {
        cell.peak = std::min(1.1F * cell.peak, 1.0F);  // The true peak may fall between frames.
        cell.restless = cell.restless || restless;
        // Some doors open and some shut can show the changes of both.
        cell.travel = cell.restless ? 6 * cell.peak : cell.travel * (cell.behindDoor ? 2.0F : 1.0F);
    }
    return footprint;
}

}  // namespace lightbake::check::flashing
