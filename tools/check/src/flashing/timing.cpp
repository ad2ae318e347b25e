#include "flashing/timing.hpp"

#include <algorithm>
#include <lightbake/lighting/pose.hpp>
#include <map>
#include <numbers>

#include "flashing/meter.hpp"

namespace lightbake::check::flashing {
namespace {

using Kind = AnimationTiming::Kind;

AnimationTiming motionOf(std::string_view key, double period, double lap, double turnsPerLap) {
    constexpr double pixelsPerPhase = 32;
    return {key, Kind::Motion, period, turnsPerLap / period, lap / period, std::max(lap / pixelsPerPhase, 16.0)};
}

/// How many bright arms may pass a point in one turn.
double armsOf(const Light& light) {
    if (light.shape == Shape::Image) return 8;
    if (light.shape == Shape::Star) return 4;
    return light.stretch == 1 ? 1 : 2;
}

}  // namespace

std::vector<AnimationTiming> animationsOf(const Light& light) {
    std::vector<AnimationTiming> all;
    if (const double speed = light.flicker.speed; light.flicker.amount != 0 && speed > 0) {
        const double watched = speed > safeTurnsPerSecond ? 60 : std::min(std::max(20.0, 20 / speed), 1e6);
        all.push_back({"flicker.speed", Kind::Flicker, watched, speed, 0, 4 * speed * watched});
    }
    if (light.pulse.amount != 0)
        all.push_back({"pulse.period", Kind::Shimmer, light.pulse.period, 2.0 / light.pulse.period, 0, 32});
    if (const auto colors = static_cast<double>(light.cycle.colors.size()); colors > 1) {
        // Luminance can dip between two colours, as from red to green.
        all.push_back(
            {"cycle.period", Kind::Shimmer, light.cycle.period, 2 * colors / light.cycle.period, 0, 8 * colors});
    }
    if (light.orbit.radius != 0)
        all.push_back(
            motionOf("orbit.period", std::abs(light.orbit.period), 2 * std::numbers::pi * light.orbit.radius, 2));
    if (const std::vector<Point>& points = light.route.points; points.size() > 1) {
        double lap = 0;
        Point last = points.back();
        for (const Point& point : points) {
            lap += std::hypot(point.x - last.x, point.y - last.y);
            last = point;
        }
        all.push_back(motionOf("route.period", light.route.period, lap, static_cast<double>(points.size())));
    }
    if (lighting::turns(light)) {
        const double halfwayOut = std::numbers::pi * lighting::reachOf(lighting::poseAtRest(light));
        all.push_back(motionOf("spin", std::min(360.0 / std::abs(light.spin), 1e9), halfwayOut, 2 * armsOf(light)));
    }
    return all;
}

double shimmerTurnsOf(std::span<const AnimationTiming> animations) {
    double turns = 0;
    for (const AnimationTiming& animation : animations)
        turns += animation.kind == Kind::Motion ? 0 : animation.turnsPerSecond;
    return turns;
}

double motionFrameRate(const Light& light, double thinnestWall) {
    constexpr double finestDetail = 16;  // In pixels. What is finer shows as noise.
    const double ownDetail = lighting::isRound(light) ? light.radius / 4 : finestDetail;
    const double detail = std::max(std::min(ownDetail, thinnestWall), finestDetail);
    double rate = 0;
    for (const AnimationTiming& animation : animationsOf(light)) {
        if (animation.kind == Kind::Motion) rate += 3 * (animation.speed / detail + animation.turnsPerSecond);
    }
    const bool hasFineDetail = !lighting::isRound(light) || (lighting::moves(light) && thinnestWall < finestDetail);
    return std::clamp(rate, hasFineDetail ? minFrameRate : 1, maxFrameRate);
}

std::vector<TimeRange> timeRangesOf(std::span<const AnimationTiming> animations, FlashBudget& work) {
    std::map<double, double> phasesByPeriod;
    for (const AnimationTiming& animation : animations)
        phasesByPeriod[animation.period] = std::max(phasesByPeriod[animation.period], animation.phases);
    std::vector<TimeRange> timeRanges;
    for (const auto& [period, phases] : phasesByPeriod) {
        if (period / phases <= rangeSeconds) {
            timeRanges.push_back({0, period + rangeSeconds});
            continue;
        }
        work.spend(1000 * phases);
        for (int phase = 0; phase < phases; ++phase) {
            const double middle = period * phase / phases + (phase == 0 ? period : 0);
            timeRanges.push_back({middle - rangeSeconds / 2, middle + rangeSeconds / 2});
        }
    }
    std::ranges::sort(timeRanges, {}, &TimeRange::start);
    std::vector<TimeRange> merged;
    for (const TimeRange& range : timeRanges) {
        if (merged.empty() || range.start > merged.back().end) merged.push_back(range);
        merged.back().end = std::max(merged.back().end, range.end);
    }
    return merged;
}

}  // namespace lightbake::check::flashing
