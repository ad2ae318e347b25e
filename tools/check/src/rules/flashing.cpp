#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <lightbake/hash.hpp>

#include "check/inspection.hpp"
#include "flashing/search.hpp"
#include "rules/families.hpp"

namespace lightbake::check {
namespace {

/// The key to slow down. Shadows may turn far more often than the motion that sweeps them, so speed counts too.
std::string_view fastestKeyOf(const Light& light) {
    constexpr double pixelsPerTurn = 50;
    const std::vector<flashing::AnimationTiming> animations = flashing::animationsOf(light);
    const auto pace = [](const flashing::AnimationTiming& each) {
        return each.turnsPerSecond + each.speed / pixelsPerTurn;
    };
    return animations.empty() ? "" : std::ranges::max(animations, {}, pace).key;
}

void reportFlash(Inspection& inspection, const flashing::FlashVerdict& verdict, const std::string& switched) {
    const flashing::Flash& flash = verdict.flash;
    const flashing::TimedLight& cause = *verdict.causes.front();
    const std::string_view key = fastestKeyOf(*cause.light);
    const Point middle = flash.cells[flash.cells.size() / 2].box().middle();
    const Point place{std::floor(middle.x), std::floor(middle.y)};
    inspection.report(inspection.origins().lights[cause.index].spanOf(key), place, [&] {
        // Above this rate the frames show noise, not the light's real rate.
        constexpr double fastestMeasured = 40;
        const std::string rate = flash.rate > fastestMeasured ? "over " + formatShort(fastestMeasured)
                                                              : formatShort(flash.rate, flash.rate < 5 ? 1 : 0);
        return FindingText{
            fmt::format("{} flashes {} times a second over {}% of the player's focus{}, which can cause seizures",
                        nameOf(*cause.light), rate, formatShort(flash.share * 100, 0),
                        switched.empty() ? "" : " with " + switched),
            fmt::format("see {} in the second before {} s; change \"{}\" to give 3 flashes a second or fewer, or make "
                        "the change fainter or smaller",
                        formatShort(place), formatShort(flash.time, 1), key)};
    });
}

void reportUnjudged(Inspection& inspection, std::uint32_t index, double combinations) {
    const Light& light = inspection.level().lights[index];
    inspection.report(inspection.origins().lights[index].spanOf(fastestKeyOf(light)), light.position, [&] {
        const std::string start = "cannot tell whether the level flashes at " + nameOf(light);
        if (combinations > 0) {
            return FindingText{start + ": its groups and doors can be switched in too many ways to try",
                               "make the animation there fainter or slower, or use fewer groups and doors round it"};
        }
        return FindingText{start + " or beyond: that takes more than the limit of 2^31 steps",
                           "use fewer, smaller or fainter animated lights, or split the level"};
    });
}

/// Leaves out which lights and doors are on, since the search tries every combination of those.
std::uint64_t hashOfAllButSwitches(const Level& plain) {
    Hash hash;
    hash.add(hashOfSky(plain));
    for (const Light& light : plain.lights) hash.addNumber(light.intensity);
    return hash.value();
}

void findFlashing(Inspection& inspection) {
    if (std::ranges::none_of(inspection.level().lights, lighting::isAnimated)) return;
    inspection.lookAtMoments(Extreme::Darkest, hashOfAllButSwitches, [&inspection] {
        flashing::search(inspection, {std::bind_front(reportFlash, std::ref(inspection)),
                                      std::bind_front(reportUnjudged, std::ref(inspection))});
    });
}

}  // namespace

void addFlashingRule(Rules& table) {
    table.push_back({
        .name = "flashing",
        .summary = "A large area flashes more than three times a second.",
        .reason =
            "That can cause seizures. The rule plays the level's light, shadows included, and measures it by the "
            "thresholds of WCAG 2.1, criterion 2.3.1: relative luminance changes by 0.1 or more with the darker side "
            "under 0.8, or a saturated red comes and goes, more than six times in a second, over more than a quarter "
            "of 341 by 256 pixels. Groups and doors are switched every way, and lights that start off are switched on. "
            "A level that is too much work to judge gets a finding that says so. Passing does not make the whole game "
            "safe: zoom and its other effects are not seen. `docs/flashing.md` has the details.",
        .bad = {R"({ "lights": [{ "x": 300, "y": 300, "radius": 300, "pulse": { "amount": 0.8, "period": 0.3 } }] })"},
        .good =
            {R"({ "lights": [{ "x": 300, "y": 300, "radius": 300, "pulse": { "amount": 0.8, "period": 0.34 } }] })"},
        .run = findFlashing,
        .needs = Needs::WholeLevel,
    });
}

}  // namespace lightbake::check
