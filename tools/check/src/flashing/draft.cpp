#include "flashing/draft.hpp"

#include <algorithm>
#include <set>

namespace lightbake::check::flashing {

Draft::Draft(std::span<const TimedLight* const> lights, SearchContext& context) : m_context(context) {
    const bool anyMotion = std::ranges::any_of(lights, &TimedLight::movesOrTurns);
    for (const TimedLight* timed : lights) {
        m_animations.insert(m_animations.end(), timed->animations.begin(), timed->animations.end());
        m_rate = std::max(m_rate, (anyMotion ? 3 : 6) * shimmerTurnsOf(timed->animations));
        if (timed->movesOrTurns()) m_rate = std::max(m_rate, context.motionFrameRateOf(*timed));
    }
    m_rate = std::min(m_rate, maxFrameRate);
    // Frames of still lights are cheap and smooth, so they miss little. With motion, a whole flash may fall between
    // two.
    m_lenient = anyMotion ? Criterion{5, 1, 0.75F, suspectShare}
                          : Criterion{7, static_cast<float>(1 + 2 / m_rate), 0.9F, suspectShare};
}

double Draft::conjunctionPeriod() const {
    std::set<double> slowPeriods;
    double fastest = 0;
    for (const AnimationTiming& animation : m_animations) {
        if (animation.turnsPerSecond * rangeSeconds < safeTurnsPerSecond) slowPeriods.insert(animation.period);
        fastest = std::max(fastest, animation.turnsPerSecond);
    }
    if (slowPeriods.size() < 2 || fastest <= safeTurnsPerSecond) return 0;
    const double longest = *slowPeriods.rbegin();
    const auto dividesLongest = [&](double period) { return std::fmod(longest, period) == 0; };
    constexpr double playedWhole = 30;
    return longest <= playedWhole && std::ranges::all_of(slowPeriods, dividesLongest) ? 0 : longest;
}

bool Draft::screen(const TimeRange& range, const Region& grid, std::span<const Probe> probes, const Frames& frameAt,
                   const Suspect& suspect) const {
    constexpr double before = 1.75;
    constexpr double after = 1;
    constexpr double longest = 8;
    FlashMeter meter(m_context.level.settings, grid, probes, m_lenient);
    TimeRange stretch;
    Box area;
    bool goOn = true;
    const auto passOn = [&] {
        if (goOn && !area.empty()) goOn = suspect(stretch, area.clipped(grid.box()));
        area = {};
    };
    double nextLook = 0;
    forEachFrame(range, m_rate, [&](double time) {
        m_context.work.spend(meter.steps());
        const auto clock = static_cast<float>(time - range.start);
        if (meter.add(clock, frameAt(time)) && time >= nextLook) {
            nextLook = time + 0.03;
            m_context.work.spend(2 * stepsToShade(grid));
            if (const Flash flash = meter.flash(clock); flash.share > 0) {
                if (area.empty()) stretch.start = std::max(time - before, 0.0);
                stretch.end = time + after;
                area = area.joined(flash.bounds);
            }
        }
        if (time > stretch.end + before || stretch.end > stretch.start + longest) passOn();
        return goOn;
    });
    passOn();
    return goOn;
}

}  // namespace lightbake::check::flashing
