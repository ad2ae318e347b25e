#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <lightbake/lighting/bake_inputs.hpp>

#include "check/inspection.hpp"
#include "check/zones/judge.hpp"
#include "rules/families.hpp"
#include "zones/day_search.hpp"

namespace lightbake::check {
namespace {

std::string lightsReaching(const Inspection& inspection, const std::vector<ZoneJudge::Share>& shares, Span from) {
    constexpr std::size_t maxNamed = 4;
    if (shares.empty()) {
        const Settings& settings = inspection.level().settings;
        if (hasSun(settings)) return "no lamp reaches that point; `lightbake probe` gives the sun's share there";
        return lighting::hasBounce(settings) ? "no light reaches that point, unless by bounce"
                                             : "no light reaches that point";
    }
    std::string text = "it is reached by ";
    for (std::size_t at = 0; at < std::min(shares.size(), maxNamed); ++at) {
        const ZoneJudge::Share& share = shares[at];
        if (at > 0) text += at + 1 == shares.size() ? " and " : ", ";
        text += fmt::format("{} ({}{}, {})", nameOf(inspection.level().lights[share.light]),
                            share.brightness > 0 ? "+" : "", formatShort(share.brightness, 3),
                            inspection.lineOf(inspection.origins().lights[share.light].span, from));
    }
    if (shares.size() > maxNamed) text += fmt::format(" and {} more", shares.size() - maxNamed);
    return text;
}

std::string describeBreach(const Zone& zone, Extreme extreme, const Breach& breach, Point place) {
    const bool dark = extreme == Extreme::Darkest;
    const float promise = *(dark ? zone.min : zone.max);
    const int decimals = std::abs(breach.brightness - promise) < 0.01F ? 4 : 2;
    return fmt::format("{}{}{} at {}{}{}{}", nameOf(zone), dark ? " falls to " : " rises to ",
                       formatShort(breach.brightness, decimals), formatShort(place),
                       breach.seconds ? fmt::format(" after {} s", formatShort(*breach.seconds)) : "",
                       dark ? ", below its min of " : ", above its max of ", formatShort(promise, 4));
}

void judgeZones(Inspection& inspection, Extreme extreme) {
    const std::vector<Zone>& zones = inspection.level().zones;
    const bool dark = extreme == Extreme::Darkest;
    std::vector<std::size_t> promising;
    for (std::size_t index = 0; index < zones.size(); ++index) {
        const bool promises = (dark ? zones[index].min : zones[index].max).has_value();
        if (promises && !inspection.skips(inspection.origins().zones[index])) promising.push_back(index);
    }
    if (promising.empty()) return;

    const bool isTimed = hasMoments(inspection.level());
    ZoneJudge judge(
        {inspection.level(), inspection.walls(), inspection.lightIndex(), isTimed ? nullptr : inspection.bounce(),
         [&](const Light& light) { return inspection.imageOf(light); }},
        extreme, inspection.cancellation());
    judge.checkLimits(promising);
    std::optional<DaySearch> day;
    if (isTimed) day.emplace(inspection, extreme);
    const auto reportOn = [&](const Zone& zone) -> ZoneReport {
        if (day) return day->judge(zone);
        const Verdict verdict = judge.judge(zone);
        return {verdict.hasOpenPixel, verdict.breach,
                verdict.breach ? judge.sharesIn(*verdict.breach) : std::vector<ZoneJudge::Share>()};
    };
    for (const std::size_t index : promising) {
        const Zone& zone = zones[index];
        const Span span = inspection.origins().zones[index].spanOf(dark ? "min" : "max");
        ZoneReport report;
        try {
            report = reportOn(zone);
        } catch (const Failure& failure) {
            return inspection.reportFault(failure.diagnostic(), span);
        }
        if (!report.hasOpenPixel) inspection.emptyZones.insert(index);
        if (!report.breach) continue;
        const Point place{static_cast<double>(report.breach->pixel.x), static_cast<double>(report.breach->pixel.y)};
        inspection.report(span, place, [&] {
            std::string message = describeBreach(zone, extreme, *report.breach, place);
            if (report.moment != Moment()) {
                message += ", with " + flagsOf(report.moment);
                if (report.breach->seconds) message += " --time " + formatShort(*report.breach->seconds);
            }
            return FindingText{message, lightsReaching(inspection, report.shares, span)};
        });
    }
}

}  // namespace

void addZoneRules(Rules& table) {
    table.push_back({
        .name = "zone-too-dark",
        .severity = Severity::Error,
        .summary = "Some pixel of a zone is at some moment darker than its `min`.",
        .reason = "A zone records what the design relies on, such as that the way out can be seen. Moving a lamp or "
                  "adding a wall can break that far from the edit. The finding gives the worst pixel, its brightness "
                  "and the lights that reach it, and the state and the hour as flags for `preview`.",
        .bad = {R"({
  "lights": [{ "id": "hall", "x": 100, "y": 100, "radius": 150, "flicker": { "amount": 0.7 } }],
  "zones": [{ "id": "spawn", "rect": [80, 80, 80, 40], "min": 0.5 }]
})"},
        .good = {R"({
  "lights": [{ "id": "hall", "x": 100, "y": 100, "radius": 150, "flicker": { "amount": 0.5 } }],
  "zones": [{ "id": "spawn", "rect": [80, 80, 80, 40], "min": 0.5 }]
})"},
        .run = [](Inspection& inspection) { judgeZones(inspection, Extreme::Darkest); },
        .needs = Needs::WholeLevel,
    });
    table.push_back({
        .name = "zone-too-bright",
        .severity = Severity::Error,
        .summary = "Some pixel of a zone is at some moment brighter than its `max`.",
        .reason = "An alcove that must hide the player stops doing so if a searchlight crosses it once a minute, which "
                  "no still picture shows. The finding gives the worst pixel, the moment and the lights that reach it.",
        .bad = {R"({
  "lights": [{ "id": "searchlight", "x": 100, "y": 100, "radius": 300, "spread": 30, "spin": 20 }],
  "zones": [{ "id": "alcove", "rect": [80, 240, 40, 40], "max": 0.25 }]
})"},
        .good = {R"({
  "lights": [{ "id": "searchlight", "x": 100, "y": 100, "radius": 300, "spread": 30, "spin": 20 }],
  "walls": [{ "line": [[70, 230], [130, 230]] }],
  "zones": [{ "id": "alcove", "rect": [80, 240, 40, 40], "max": 0.25 }]
})"},
        .run = [](Inspection& inspection) { judgeZones(inspection, Extreme::Brightest); },
        .needs = Needs::WholeLevel,
    });
}

}  // namespace lightbake::check
