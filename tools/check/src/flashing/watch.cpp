#include "flashing/watch.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "flashing/draft.hpp"
#include "flashing/playback.hpp"

namespace lightbake::check::flashing {
namespace {

/// Each turn's time is known to within a frame, and exactly three flashes a second must pass.
constexpr Criterion wcagCriterion{.seconds = static_cast<float>(1 - 2 / maxFrameRate)};

class Watch {
public:
    Watch(const Situation& situation, SearchContext& context)
        : m_situation(situation),
          m_context(context),
          m_draft(situation.lights, context),
          m_playback(situation.lights, situation.walls, situation.bounce, situation.grid, Playback::Quality::Draft,
                     context),
          m_probes(probesAt(situation.suspects, situation.grid)) {}

    std::optional<FlashVerdict> run() {
        for (const TimeRange& range : m_situation.times ? *m_situation.times : m_draft.timeRanges()) {
            if (std::optional<FlashVerdict> verdict = screen(range)) return verdict;
        }
        for (const double time : conjunctions()) {
            if (std::optional<FlashVerdict> verdict =
                    screen({std::max(time - rangeSeconds / 2, 0.0), time + rangeSeconds}))
                return verdict;
        }
        return std::nullopt;
    }

private:
    /// Moments, over many periods, when slow animations together hide the least of a fast one.
    std::vector<double> conjunctions() {
        const double span = 256 * m_draft.conjunctionPeriod();
        if (span == 0) return {};
        const auto moment = [&](int number) { return span * std::fmod(number * std::numbers::phi, 1.0); };
        std::vector<std::pair<double, double>> ranked;
        for (int number = 1; number <= 512; ++number) ranked.emplace_back(-changeNear(moment(number)), moment(number));
        std::ranges::sort(ranked);
        std::vector<double> times{ranked[0].second, ranked[1].second, ranked[2].second, ranked[3].second};

        // Strengths alone are cheap enough to find the rare moment when many slow lights are all dim.
        constexpr int tries = 1 << 14;
        m_context.work.spend(30.0 * tries * static_cast<double>(m_situation.lights.size()));
        ranked.clear();
        for (int number = 1; number <= tries; ++number)
            ranked.emplace_back(slowLightAt(moment(number)), moment(number));
        times.push_back(std::ranges::min(ranked).second);
        return times;
    }

    /// The sum, over the suspect cells, of how far their light ranges in a third of a second.
    double changeNear(double time) {
        std::vector<std::pair<float, float>> ranges(m_probes.size(), {1, 0});
        forEachFrame({time, time + 0.3}, minFrameRate, [&](double now) {
            const lighting::LightRows& frame = m_playback.frameAt(now);
            m_context.work.spend(2 * static_cast<double>(m_probes.size()));
            for (std::size_t at = 0; at < m_probes.size(); ++at) {
                const float value = luminanceOf(frame.at(m_probes[at].x, m_probes[at].y));
                ranges[at] = {std::min(ranges[at].first, value), std::max(ranges[at].second, value)};
            }
            return true;
        });
        double sum = 0;
        for (const auto& [low, high] : ranges) sum += std::min(high - low, 3 * luminanceChange);
        return sum;
    }

    [[nodiscard]] double slowLightAt(double time) const {
        double sum = 0;
        for (const TimedLight* timed : m_situation.lights) {
            if (timed->movesOrTurns() || shimmerTurnsOf(timed->animations) > safeTurnsPerSecond) continue;
            for (const float channel : timed->colorAt(time)) sum += channel;
        }
        return sum;
    }

    std::optional<FlashVerdict> screen(const TimeRange& range) {
        std::optional<FlashVerdict> verdict;
        m_draft.screen(
            range, m_situation.grid, m_probes,
            [&](double seconds) -> const lighting::LightRows& { return m_playback.frameAt(seconds); },
            [&](const TimeRange& stretch, const Box& area) {
                verdict = judge(stretch, area);
                return !verdict;
            });
        return verdict;
    }

    std::optional<FlashVerdict> judge(const TimeRange& range, const Box& area) {
        const Region grid = Region::within(area.grown(m_context.coarseStep / 2), m_context.fineStep);
        std::vector<std::size_t> cells(static_cast<std::size_t>(grid.width) * grid.height);
        std::iota(cells.begin(), cells.end(), 0);
        Playback playback(m_situation.lights, m_situation.walls, m_situation.bounce, grid, Playback::Quality::Exact,
                          m_context);
        FlashMeter meter(m_context.level.settings, grid, probesAt(cells, grid), wcagCriterion);
        Flash worst;
        double stop = range.end;
        double nextLook = 0;
        forEachFrame(range, maxFrameRate, [&](double time) {
            m_context.work.spend(meter.steps());
            const auto clock = static_cast<float>(time - range.start);
            if (meter.add(clock, playback.frameAt(time)) && time >= nextLook) {
                m_context.work.spend(4 * stepsToShade(grid));
                Flash flash = meter.flash(clock);
                if (flash.share > 0) {
                    // A little longer shows how large it gets.
                    stop = std::min(stop, time + 0.35);
                    nextLook = time + 0.05;
                }
                flash.time = time;
                if (flash.share > worst.share) worst = std::move(flash);
            }
            return time < stop;
        });
        if (worst.share == 0) return std::nullopt;
        return FlashVerdict{worst, causesOf(worst)};
    }

    /// The total variation of one light on the cells, in the second before the flash.
    double variationOf(const TimedLight& timed, const Flash& flash, const Region& grid) {
        ShadowTracker shadows;
        lighting::LightRows rows;
        std::vector<Color> last;
        double sum = 0;
        forEachFrame({std::max(flash.time - 1, 0.0), flash.time}, 48, [&](double time) {
            lighting::Pose pose = timed.poseAt(time);
            pose.softness = 0;
            pose.blend = Blend::Add;
            m_context.work.spend(2 * stepsToShade(grid) + timed.stepsToPose());
            const lighting::Lamp lamp = shadows.lampOf(pose, m_situation.walls, m_context.shadows);
            lighting::shade({.mode = m_context.level.settings.mode}, {&lamp, 1}, grid, rows);
            for (std::size_t at = 0; at < flash.cells.size(); ++at) {
                const Color now = rows.at(flash.cells[at].x - grid.x, flash.cells[at].y - grid.y);
                if (last.size() == at) last.push_back(now);
                sum += std::abs(now.r - last[at].r) + std::abs(now.g - last[at].g) + std::abs(now.b - last[at].b);
                last[at] = now;
            }
            return true;
        });
        return sum;
    }

    std::vector<const TimedLight*> causesOf(const Flash& flash) {
        Box box;
        for (const Region& cell : flash.cells) box = box.joined(cell.box());
        const Region grid = Region::within(box, m_context.fineStep);
        std::vector<std::pair<double, const TimedLight*>> ranked;
        for (const TimedLight* timed : m_situation.lights) {
            if (timed->canBeBlamed() && lighting::boundsOverTime(*timed->light).touches(box))
                ranked.emplace_back(variationOf(*timed, flash, grid), timed);
        }
        std::ranges::stable_sort(ranked, std::greater<>(), [](const auto& entry) { return entry.first; });
        std::vector<const TimedLight*> causes;
        for (const auto& [variation, timed] : ranked) {
            if (variation > ranked[0].first / 5) causes.push_back(timed);
        }
        return causes;
    }

    const Situation& m_situation;
    SearchContext& m_context;
    Draft m_draft;
    Playback m_playback;
    std::vector<Probe> m_probes;
};

}  // namespace

std::optional<FlashVerdict> watch(const Situation& situation, SearchContext& context) {
    if (std::ranges::none_of(situation.lights, &TimedLight::canBeBlamed)) return std::nullopt;
    return Watch(situation, context).run();
}

}  // namespace lightbake::check::flashing
