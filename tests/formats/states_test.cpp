#include <gtest/gtest.h>

#include <lightbake/export.hpp>
#include <lightbake/moment.hpp>

#include "loading.hpp"
#include "support/failure.hpp"
#include "support/random_day.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

const std::string things = R"("lights": [{"x": 1, "y": 1, "group": "lamps", "intensity": 0.5, "enabled": false}],
    "walls": [{"id": "door", "rect": [5, 5, 1, 1]}], "areas": [{"id": "room", "rect": [0, 0, 9, 9], "ambient": "red"}], )";

LoadedLevel loadWithThings(const std::string& keys) {
    return loadJson("{" + things + keys + "}");
}

TEST(States, ADayBlendsRoundMidnightAndAStateLiesOverIt) {
    const LoadedLevel loaded = loadWithThings(R"("ambient": [0.5, 0.5, 0.5], "sun": {"angle": 350},
        "day": [{"hour": "22:00", "groups": {"Lamps": 2}, "walls": {"door": false}},
                {"hour": 2, "ambient": "black", "sun": {"angle": 30}, "areas": {"room": "blue"}}],
        "states": {"Cut": {"groups": {"lamps": false}, "sun": false}})");
    ASSERT_EQ(faultsOf(loaded), "");
    const Level night = levelAt(loaded.level, {.hour = 1});
    EXPECT_FLOAT_EQ(night.settings.ambient.g, 0.125F);
    EXPECT_FLOAT_EQ(night.settings.sun.angle, 380);
    EXPECT_EQ(night.areas[0].ambient, (Color{0.25F, 0, 0.75F}));
    EXPECT_TRUE(night.lights[0].enabled && !night.walls[0].enabled);
    EXPECT_FLOAT_EQ(night.lights[0].intensity, 0.25F);
    EXPECT_TRUE(levelAt(loaded.level, {.hour = 2}).walls[0].enabled);

    const Level cut = levelAt(loaded.level, {"cut", 1});
    EXPECT_TRUE(!cut.lights[0].enabled && cut.settings.sun.intensity == 0);
    EXPECT_EQ(cut.settings.ambient, night.settings.ambient);
    EXPECT_EQ(failureOf([&] { static_cast<void>(levelAt(loaded.level, {"cat"})); }).find("usage"), 0);
}

TEST(States, EachSlipIsNamedWhereItIs) {
    for (const auto& [keys, faults] : std::initializer_list<std::pair<std::string, std::string>>{
             {R"("day": [{"ambient": "red"}])", R"(missing-key<{"ambient": "red"}>)"},
             {R"("day": [{"hour": 25}])", "bad-value<25>"},
             {R"("day": [{"hour": 6}, {"hour": "6:00"}])", R"(duplicate-key<"6:00">)"},
             {R"("states": {"default": {}})", R"(bad-value<"default">)"},
             {R"("states": {"cut": {}, "CUT": {}})", R"(duplicate-key<"CUT">)"},
             {R"("states": {"cut": {"gruops": {}}})", R"(unknown-key<"gruops">)"},
             {R"("states": {"cut": {"groups": {"lamps": 9}}})", "bad-value<9>"},
             {R"("states": {"cut": {"groups": {"lmaps": true}}})", R"(unknown-name?<"lmaps">)"},
             {R"("states": {"cut": {"walls": {"dor": true}}})", R"(unknown-name?<"dor">)"},
             {R"("states": {"cut": {"areas": {"rom": "red"}}})", R"(unknown-name?<"rom">)"},
             {R"("zones": [{"rect": [0, 0, 1, 1], "min": 0, "states": ["cut"]}])", R"(unknown-name<"cut">)"}}) {
        EXPECT_EQ(faultsOf(loadWithThings(keys)), faults) << keys;
    }
}

TEST(States, AZoneHoldsOnlyWhenItSays) {
    const Level level = loadWithThings(R"("day": [{"hour": 0}], "states": {"cut": {}}, "zones": [
        {"id": "n", "rect": [0, 0, 1, 1], "min": 0, "hours": [22, "5:30"]},
        {"id": "c", "rect": [0, 0, 1, 1], "min": 0, "states": ["CUT"]},
        {"id": "d", "rect": [0, 0, 1, 1], "min": 0, "states": "default"}])")
                            .level;
    for (const auto& [moment, wanted] : std::initializer_list<std::pair<Moment, std::string>>{
             {{}, "d"}, {{.hour = 5.5F}, "nd"}, {{.hour = 5.6F}, "d"}, {{"cut", 23}, "nc"}}) {
        std::string ids;
        for (const Zone& zone : levelAt(level, moment).zones) ids += zone.id;
        EXPECT_EQ(ids, wanted) << flagsOf(moment);
    }
}

TEST(States, AnExportHoldsThemAll) {
    for (unsigned seed = 0; seed < 20; ++seed) {
        const Level level = randomLevelWithStates(seed);
        const LoadedLevel read = loadJson(exportLevel(level, {}));
        EXPECT_EQ(faultsOf(read), "");
        EXPECT_TRUE(read.level.day == level.day && read.level.states == level.states) << seed;
    }
}

TEST(States, TheirNumberIsLimited) {
    const auto faultsWith = [](std::size_t count) {
        std::string states;
        std::string day;
        for (std::size_t index = 0; index < count; ++index) {
            states += "\"s" + std::to_string(index) + "\": {},";
            day += "{\"hour\": " + std::to_string(0.01 * static_cast<double>(index)) + "},";
        }
        return loadJson("{\"states\": {" + states + "}, \"day\": [" + day + "]}").diagnostics.size();
    };
    EXPECT_EQ(faultsWith(1024), 0);
    EXPECT_EQ(faultsWith(1025), 2);
}

TEST(States, FlagsSurviveAShell) {
    EXPECT_EQ(flagsOf({"it's $dark", 18.5F}),
              isPosix ? R"(--state 'it'\''s $dark' --hour 18.5)" : R"(--state "it's $dark" --hour 18.5)");
    EXPECT_EQ(parseMoment("", "18:30"), Moment{.hour = 18.5F});
    for (const char* hour : {"25", "-1", "18:75", "noon", "nan"})
        EXPECT_EQ(failureOf([&] { static_cast<void>(parseMoment("", hour)); }).find("usage"), 0) << hour;
}

TEST(States, AnAreaWithNoAmbientBlendsInAStraightLineFromTheSky) {
    const LoadedLevel loaded =
        loadJson(R"({"ambient": "white", "areas": [{"id": "shop", "rect": [0, 0, 9, 9], "roof": true}],
        "day": [{"hour": 12}, {"hour": 0, "ambient": "black", "areas": {"shop": "white"}}]})");
    EXPECT_EQ(levelAt(loaded.level, {.hour = 18}).areas[0].ambient, (Color{1, 1, 1}));
}

TEST(States, ASunriseIsNoSideView) {
    const auto elevationAtSix = [](const std::string& noon) {
        const std::string day = R"("day": [{"hour": 6, "sun": {"elevation": 0}}, {"hour": 12, "sun": {"elevation": )";
        return levelAt(loadWithThings(day + noon + "}}]").level, {.hour = 6}).settings.sun.elevation;
    };
    EXPECT_GT(elevationAtSix("60"), 0);
    EXPECT_EQ(elevationAtSix("0"), 0);
}

}  // namespace
}  // namespace lightbake::test
