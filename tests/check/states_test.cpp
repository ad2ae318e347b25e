// Zones and the other rules, through a level's day and states.
#include <gmock/gmock.h>

#include <lightbake/export.hpp>
#include <lightbake/moment.hpp>
#include <regex>

#include "rule_cases.hpp"
#include "support/random_day.hpp"
#include "support/reference_time.hpp"
#include "zone_fixtures.hpp"

namespace lightbake::test {
namespace {

using testing::HasSubstr;

constexpr Region zonePixels{144, 147, 10, 6};

void sample(const Level& level, const std::string& state, double hour, SeenRange& seen) {
    const Level plain = writtenOut(level, state, hour);
    engine::Scene scene(plain, {});
    scene.setBounce(engine::solveBounce(plain, {}));
    for (int y = zonePixels.y; y < zonePixels.bottom(); ++y) {
        for (int x = zonePixels.x; x < zonePixels.right(); ++x) {
            if (!scene.walls().isSolid({x + 0.5, y + 0.5})) seen.take(scene.brightnessAt({x + 0.5, y + 0.5}));
        }
    }
}

/// Nullopt if the zone passes.
std::optional<Moment> worstMomentOf(Level level, bool isMin, float promise) {
    level.zones = {{.outline = Rect{zonePixels.x, zonePixels.y, zonePixels.width, zonePixels.height}}};
    (isMin ? level.zones[0].min : level.zones[0].max) = promise;
    for (const check::Finding& finding : findingsIn(exportLevel(level, {}))) {
        const Diagnostic& found = finding.diagnostic;
        EXPECT_NE(found.code, "limit-exceeded") << found.message;
        if (!found.code.starts_with("zone-too-")) continue;
        const auto flag = [&found](const std::string& name) {
            std::smatch match;
            return std::regex_search(found.message, match, std::regex(name + " (\\S+)")) ? match.str(1) : "";
        };
        return parseMoment(flag("--state"), flag("--hour"));
    }
    return std::nullopt;
}

/// A promise just inside what was seen must fail, at a moment that does break it. One just outside must pass, unless
/// it fails at such a moment between the samples.
void expectVerdictsOfSampling(const Level& level, int samplesAnHour) {
    SeenRange seen;
    for (const char* state : {"", "one", "two", "three"}) {
        for (int step = 0; step < (level.day.empty() ? 1 : 24 * samplesAnHour); ++step)
            sample(level, state, 1.0 * step / samplesAnHour, seen);
    }
    for (const bool isMin : {true, false}) {
        for (const float inwards : {0.001F, -0.001F}) {
            const float promise = isMin ? seen.least + inwards : seen.most - inwards;
            if (promise <= 0 || promise >= 1) continue;
            const std::optional<Moment> moment = worstMomentOf(level, isMin, promise);
            EXPECT_TRUE(moment || inwards < 0) << "a false pass of " << promise;
            if (!moment) continue;
            SeenRange then;
            sample(level, moment->state.value_or(""), moment->hour.value_or(0), then);
            EXPECT_TRUE(isMin ? then.least < promise : then.most > promise)
                << "a false failure of " << promise << " with " << flagsOf(*moment);
        }
    }
}

TEST(ZonesThroughADay, AgreeWithDenseSampling) {
    for (unsigned seed = 0; seed < 16; ++seed) {
        SCOPED_TRACE(seed);
        expectVerdictsOfSampling(randomLevelWithStates(seed), 10);
    }
}

TEST(ZonesThroughADay, AgreeWithSamplingUnderBounce) {
    for (const unsigned seed : {20, 21, 24}) {
        SCOPED_TRACE(seed);
        Level level = randomLevelWithStates(seed);
        level.settings.bounce = 0.6F;
        expectVerdictsOfSampling(level, 1);
    }
}

TEST(ZonesThroughADay, AThinShadowThatPassesBetweenKeyframesIsFound) {
    const std::string level = R"({"size": [400, 400], "ambient": "black", "wall_height": 200,
        "sun": {"elevation": 30, "intensity": 0.8}, "day": [{"hour": 6, "sun": {"angle": 0}}, {"hour": 18, "sun": {"angle": 170}}],
        "walls": [{"circle": [200, 100, 1.5]}], "zones": [{"rect": [199, 300, 2, 2], "min": 0.5, "hours": )";
    const check::Findings findings = findingsIn(level + "[6, 18]}]}");
    ASSERT_EQ(findings.size(), 1);
    EXPECT_THAT(findings[0].diagnostic.message, HasSubstr("with --hour 12.3"));
    EXPECT_TRUE(findingsIn(level + "[6, 12.2]}]}").empty());
}

/// The codes and messages of the zones that fail.
std::string zoneFaultsIn(const std::string& level) {
    std::string faults;
    for (const check::Finding& finding : findingsIn(level)) {
        const Diagnostic& found = finding.diagnostic;
        if (found.severity == Severity::Error) faults += found.code + ": " + found.message + "\n";
    }
    return faults;
}

TEST(ZonesThroughADay, AShadowOfLessThanHalfAPixelIsFound) {
    const std::string level = R"({"size": [200, 200], "ambient": "#202020", "sun": {"intensity": 0.6, "elevation": 30},
        "day": [{"hour": 6, "sun": {"angle": 0}}, {"hour": 18, "sun": {"angle": 90}}],
        "walls": [{"line": [[50, 50], [50.2, 49.8]]}], "zones": [{"rect": [120, 120, 1, 1], "min": 0.5, "hours": )";
    EXPECT_THAT(zoneFaultsIn(level + "[6, 18]}]}"), HasSubstr("zone-too-dark"));
    EXPECT_EQ(zoneFaultsIn(level + "[6, 11.98]}]}"), "");
}

TEST(ZonesThroughADay, ASunbeamOfLessThanHalfAPixelIsFound) {
    const std::string level = R"({"size": [200, 200], "ambient": "#202020", "sun": {"intensity": 0.6, "elevation": 30},
        "day": [{"hour": 6, "sun": {"angle": 10}}, {"hour": 18, "sun": {"angle": 100}}],
        "walls": [{"line": [[-200, 50], [50, 50]]}, {"line": [[50.2, 50], [300, 50]]}],
        "zones": [{"rect": [100, 100, 1, 1], "max": 0.3, "hours": )";
    EXPECT_THAT(zoneFaultsIn(level + "[9, 18]}]}"), HasSubstr("zone-too-bright"));
    EXPECT_EQ(zoneFaultsIn(level + "[10.7, 18]}]}"), "");
}

TEST(ZonesThroughADay, ASoftSunIsJudgedAtEveryThousandthOfAnHour) {
    const std::string level = R"({"size": [200, 200], "ambient": "#202020",
        "sun": {"intensity": 0.6, "elevation": 30, "softness": 3},
        "day": [{"hour": 6, "sun": {"angle": 0}}, {"hour": 18, "sun": {"angle": 90}}],
        "walls": [{"circle": [70, 70, 1.5]}], "zones": [{"rect": [120, 120, 1, 1], "hours": [6, 18], "min": )";
    const Workspace folder;
    const LoadedLevel loaded = loadLevel(folder.write("level.json", level + "0}]}"));
    SeenRange seen;
    for (int step = 11'500; step <= 12'500; ++step) {
        const Level plain = writtenOut(loaded.level, "", step / 1000.0);
        engine::Scene scene(plain, {});
        seen.take(scene.brightnessAt({120.5, 120.5}));
    }
    EXPECT_THAT(zoneFaultsIn(level + std::to_string(seen.least + 0.0015F) + "}]}"), HasSubstr("zone-too-dark"));
    EXPECT_EQ(zoneFaultsIn(level + std::to_string(seen.least - 0.0015F) + "}]}"), "");
}

TEST(RulesInStates, KnowEveryStateAndKeyframe) {
    const std::string lamp = light(R"("group": "lamps", "radius": 300)") + ", ";
    const std::string cut = R"("states": {"cut": {"groups": {"lamps": false}}}, )";
    const std::string zone = R"("zones": [{"rect": [500, 500, 4, 4], "min": 0.5)";
    const std::string strobe = light(R"("radius": 600, "pulse": {"amount": 1, "period": 0.1})") + ", ";
    expectCases({
        {"a zone holds in every state", lamp + cut + zone + "}]", "zone-too-dark!"},
        {"unless it names some", lamp + cut + zone + R"(, "states": ["default"]}])", ""},
        {"a lamp under a white sky", lamp + R"("ambient": "white", "rules": {"washed-out": "off"})", "invisible-light"},
        {"shows at night",
         lamp +
             R"("ambient": "white", "rules": {"washed-out": "off"}, "day": [{"hour": 12}, {"hour": 0, "ambient": "navy"}])",
         ""},
        {"a strobe that only shows in the dark",
         strobe + R"("ambient": "white", "rules": {"washed-out": "off"}, "states": {"night": {"ambient": "black"}})",
         "flashing"},
        {"an hour with no day", lamp + R"("hour": 3)", "no-effect"},
    });
}

TEST(RulesInStates, TheCommandChecksOneMomentIfAsked) {
    const Workspace folder;
    folder.write("level.json",
                 "{" + light(R"("group": "lamps")") + R"(, "states": {"power cut": {"groups": {"lamps": 0.1}}},
        "zones": [{"rect": [500, 500, 4, 4], "min": 0.5}]})");
    EXPECT_THAT(folder.run("lightbake validate level.json").out,
                HasSubstr(isPosix ? "with --state 'power cut'" : R"(with --state "power cut")"));
    EXPECT_EQ(folder.run("lightbake validate level.json --state 'power cut'").status, 1);
    EXPECT_EQ(folder.run("lightbake validate level.json --state default").status, 0);
}

TEST(RulesInStates, AStateAloneIsCheckedAllDayAndInTheLevelsThatHaveIt) {
    const Workspace folder;
    folder.write("levels/plain.lights.json", "{" + light(R"("id": "lamp")") + "}");
    folder.write("levels/level.json", "{" + light(R"("group": "lamps")") + R"(, "hour": 12, "ambient": "#909090",
        "day": [{"hour": 12}, {"hour": 23, "ambient": "black"}], "states": {"cut": {"groups": {"lamps": false}}},
        "zones": [{"rect": [500, 500, 4, 4], "min": 0.5, "hours": [20, 6]}]})");
    EXPECT_THAT(folder.run("lightbake validate levels --state cut").out, HasSubstr("with --state cut --hour 23"));
    EXPECT_EQ(folder.run("lightbake validate levels --state default").status, 0);
    EXPECT_EQ(folder.run("lightbake validate levels --state cat").status, 2);
    EXPECT_THAT(folder.run("lightbake validate levels --hour 21").out, testing::Not(HasSubstr("no-effect")));
}

TEST(RulesInStates, WhatShowsOnlyInAStateAtSomeHour) {
    const std::string strobe =
        R"("group": "strobe", "radius": 300, "intensity": 0.04, "pulse": {"amount": 1, "period": 0.2})";
    const auto report = [](const std::string& keys) {
        const Workspace folder;
        folder.write("level.json", "{" + keys + "}");
        return folder.run("lightbake validate level.json").out;
    };
    EXPECT_THAT(report(light(strobe) + R"(, "areas": [{"id": "club", "rect": [0, 0, 999, 999], "ambient": "white"}],
        "day": [{"hour": 12}, {"hour": 22, "areas": {"club": "#202020"}}], "states": {"party": {"groups": {"strobe": 8}}})"),
                HasSubstr("with --state party --hour 22 [flashing]"));
    EXPECT_THAT(report(light(R"("id": "lamp")") +
                       R"(, "walls": [{"id": "shutter", "rect": [400, 400, 200, 200], "enabled": false}],
        "states": {"lock": {"walls": {"shutter": true}}})"),
                HasSubstr("with --state lock [light-in-wall]"));
}

}  // namespace
}  // namespace lightbake::test
