#include "check/flashing/watch.hpp"

#include <algorithm>
#include <lightbake/lighting/bake_inputs.hpp>
#include <numeric>
#include <set>

#include "check/flashing/playback.hpp"

namespace lightbake::check::flashing {
namespace {

/// Each turn's time is known to within a frame, and exactly three flashes a second must pass.
constexpr Criterion wcagCriterion{.seconds = static_cast<float>(1 - 2 / maxFrameRate)};

class Watch {
public:
    Watch(const Situation& situation, Stage& stage)
        : m_situation(situation),
          m_stage(stage),
          m_draft(situation.lights, situation.walls, nullptr, situation.grid, Playback::Quality::Draft, stage) {
        // Bounce, which the draft lacks, lifts light to where the same change is a larger one in luminance.
        m_nearly = {
            .turns = 6, .change = lighting::hasBounce(stage.level.settings) ? 0.5F : 0.8F, .share = suspectShare};
        for (const TimedLight* timed : situation.lights) {
            m_animations.insert(m_animations.end(), timed->animations.begin(), timed->animations.end());
            m_rate = std::max(m_rate, 4 * shimmerTurnsOf(timed->animations));
            if (!timed->movesOrTurns()) continue;
            m_rate = std::max(m_rate, stage.motionFrameRateOf(*timed));
            m_nearly.turns = 5;  // A sliver of light can fall between frames.
        }
        m_rate = std::min(m_rate, maxFrameRate);
    }

    std::optional<Verdict> run() {
        for (const Clip& clip : clipsOf(m_animations, m_stage.work)) {
            if (std::optional<Verdict> verdict = screen(clip)) return verdict;
        }
        for (const double time : conjunctions()) {
            if (std::optional<Verdict> verdict = screen({std::max(time - clipSeconds / 2, 0.0), time + clipSeconds}))
                return verdict;
        }
        return std::nullopt;
    }

private:
    /// Moments, over many periods, when slow animations together hide the least of a fast one.
    std::vector<double> conjunctions() {
        std::set<double> slowPeriods;
        double fastest = 0;
        for (const Animation& animation : m_animations) {
            const bool isSlow = animation.turnsPerSecond * clipSeconds < safeTurnsPerSecond;
            if (isSlow) slowPeriods.insert(animation.period);
            fastest = std::max(fastest, animation.turnsPerSecond);
        }
        if (slowPeriods.size() < 2 || fastest <= safeTurnsPerSecond) return {};
        const auto moment = [span = 256 * *slowPeriods.rbegin()](int number) {
            return span * std::fmod(number * std::numbers::phi, 1.0);
        };
        std::vector<std::pair<double, double>> ranked;
        for (int number = 1; number <= 512; ++number) ranked.emplace_back(-changeNear(moment(number)), moment(number));
        std::ranges::sort(ranked);
        std::vector<double> times{ranked[0].second, ranked[1].second, ranked[2].second, ranked[3].second};

        // Strengths alone are cheap enough to find the rare moment when many slow lights are all dim.
        constexpr int tries = 1 << 14;
        m_stage.work.spend(30.0 * tries * static_cast<double>(m_situation.lights.size()));
        ranked.clear();
        for (int number = 1; number <= tries; ++number)
            ranked.emplace_back(slowLightAt(moment(number)), moment(number));
        times.push_back(std::ranges::min(ranked).second);
        return times;
    }

    /// The sum, over the suspect cells, of how far their light ranges in a third of a second.
    double changeNear(double time) {
        const std::span<const std::size_t> cells = m_situation.suspects;
        const int width = m_situation.grid.width;
        std::vector<std::pair<float, float>> ranges(cells.size(), {1, 0});
        forEachFrame({time, time + 0.3}, minFrameRate, [&](double now) {
            const lighting::LightRows& frame = m_draft.frameAt(now);
            m_stage.work.spend(2 * static_cast<double>(cells.size()));
            for (std::size_t at = 0; at < cells.size(); ++at) {
                const float value =
                    luminanceOf(frame.at(static_cast<int>(cells[at] % width), static_cast<int>(cells[at] / width)));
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
            const lighting::Pose pose = timed->poseAt(time);
            sum += pose.strength * lighting::brightnessOf({pose.red, pose.green, pose.blue, 1});
        }
        return sum;
    }

    std::optional<Verdict> screen(const Clip& clip) {
        constexpr double before = 1.75;
        constexpr double after = 1;
        constexpr double longest = 8;
        FlashMeter meter(m_stage.level.settings, m_situation.grid, m_situation.suspects, m_nearly);
        std::optional<Verdict> verdict;
        Clip suspect;
        geometry::Box area;
        const auto judgeSuspect = [&] {
            if (!area.empty()) verdict = judge(suspect, area.clipped(m_situation.grid.box()));
            area = {};
        };
        double nextLook = 0;
        forEachFrame(clip, m_rate, [&](double time) {
            m_stage.work.spend(meter.steps());
            const auto clock = static_cast<float>(time - clip.start);
            if (meter.add(clock, m_draft.frameAt(time)) && time >= nextLook) {
                nextLook = time + 0.03;
                m_stage.work.spend(4 * stepsToShade(m_situation.grid));
                if (const Flash flash = meter.flash(clock); flash.share > 0) {
                    if (area.empty()) suspect.start = std::max(time - before, 0.0);
                    suspect.end = time + after;
                    area = area.joined(flash.bounds);
                }
            }
            if (time > suspect.end + before || suspect.end > suspect.start + longest) judgeSuspect();
            return !verdict;
        });
        if (!verdict) judgeSuspect();
        return verdict;
    }

    std::optional<Verdict> judge(const Clip& clip, const geometry::Box& area) {
        const Region grid = Region::within(area.grown(m_stage.coarseStep / 2), m_stage.fineStep);
        std::vector<std::size_t> cells(static_cast<std::size_t>(grid.width) * grid.height);
        std::iota(cells.begin(), cells.end(), 0);
        Playback playback(m_situation.lights, m_situation.walls, m_situation.bounce(), grid, Playback::Quality::Exact,
                          m_stage);
        FlashMeter meter(m_stage.level.settings, grid, cells, wcagCriterion);
        Flash worst;
        double stop = clip.end;
        double nextLook = 0;
        forEachFrame(clip, maxFrameRate, [&](double time) {
            m_stage.work.spend(meter.steps());
            const auto clock = static_cast<float>(time - clip.start);
            if (meter.add(clock, playback.frameAt(time)) && time >= nextLook) {
                m_stage.work.spend(4 * stepsToShade(grid));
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
        return Verdict{worst, causesOf(worst)};
    }

    /// How much one light alone goes up and down on the cells, in the second before the flash.
    double variationOf(const TimedLight& timed, const Flash& flash, const Region& grid) {
        Shadows shadows;
        lighting::LightRows rows;
        std::vector<Color> last;
        double sum = 0;
        forEachFrame({std::max(flash.time - 1, 0.0), flash.time}, 48, [&](double time) {
            lighting::Pose pose = timed.poseAt(time);
            pose.softness = 0;
            pose.blend = Blend::Add;
            m_stage.work.spend(2 * stepsToShade(grid));
            const lighting::Lamp lamp = shadows.lampOf(pose, m_situation.walls, m_stage.shadows);
            lighting::shade({.mode = m_stage.level.settings.mode}, {&lamp, 1}, grid, rows);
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
        geometry::Box box;
        for (const Region& cell : flash.cells) box = box.joined(cell.box());
        const Region grid = Region::within(box, m_stage.fineStep);
        std::vector<std::pair<double, const TimedLight*>> ranked;
        for (const TimedLight* timed : m_situation.lights) {
            if (!timed->animations.empty() && !timed->ignored && lighting::boundsOverTime(*timed->light).touches(box))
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
    Stage& m_stage;
    Playback m_draft;
    Criterion m_nearly;
    std::vector<Animation> m_animations;
    double m_rate = minFrameRate;
};

}  // namespace

std::optional<Verdict> watch(const Situation& situation, Stage& stage) {
    const auto canBeBlamed = [](const TimedLight* timed) { return !timed->animations.empty() && !timed->ignored; };
    if (std::ranges::none_of(situation.lights, canBeBlamed)) return std::nullopt;
    return Watch(situation, stage).run();
}

}  // namespace lightbake::check::flashing
