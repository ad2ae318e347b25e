#include <gmock/gmock.h>

#include "rule_cases.hpp"

namespace lightbake::test {
namespace {

/// An area that holds all that `light` reaches.
std::string room(const std::string& ambient) {
    return R"("areas": [{"rect": [0, 0, 1000, 1000], "ambient": ")" + ambient + R"("}], )";
}

TEST(AreaRules, AnAreaThatChangesNothing) {
    const std::string under = R"("areas": [{"rect": [0, 0, 50, 50], "ambient": "red"}, {"rect": [0, 0, 50, 50], )";
    expectCases({
        {"covered", under + R"("ambient": "blue"}])", "invisible-area"},
        {"shows through a feather", under + R"("ambient": "blue", "feather": 2}])", ""},
        {"no ambient", under + R"("feather": 2}])", "invisible-area"},
        {"for the game to colour", under + R"("id": "alarm"}])", ""},
        {"ignored", under + R"("ignore": "invisible-area"}])", ""},
        {"flat", R"("areas": [{"rect": [0, 0, 0, 50], "ambient": "red"}])", "invisible-area"},
        {"reveal", room("red") + R"("mode": "reveal")", "invisible-area"},
        {"alpha", room("#ff000080"), "no-effect"},
        {"a line", R"("areas": [{"line": [[0, 0], [9, 9]]}])", "missing-key! unknown-key"},
        {"one id", R"("areas": [{"id": "a", "rect": [0, 0, 5, 5]}, {"id": "A", "circle": [0, 0, 5]}])",
         "duplicate-id!"},
    });
}

TEST(AreaRules, LightsAreJudgedUnderTheirOwnSky) {
    const std::string noon = R"("ambient": "white", )";
    const std::string glare = light(R"("radius": 400, "intensity": 4)");
    const std::string shade = R"("ambient": "black", )" + light(R"("blend": "subtract")");
    const std::string strobe = light(R"("radius": 300, "pulse": {"amount": 1, "period": 0.1})");
    expectCases({
        {"a dark room at noon", noon + room("black") + light(R"("radius": 99)"), ""},
        {"a white room", room("white") + light(R"("radius": 99)"), "invisible-light"},
        {"glare in a dark room", noon + room("black") + glare, "washed-out"},
        {"glare in a white room", room("white") + glare, "invisible-light"},
        {"an area to subtract from", room("gray") + shade, ""},
        {"a strobe in a dark room", noon + room("black") + strobe, "flashing"},
        {"a strobe in a pale room", room("#fafafa") + strobe, ""},
    });
}

TEST(AreaRules, ZonesUnderAnimatedLightSeeTheAreas) {
    const auto level = [](const std::string& zone) {
        return R"("ambient": "#808080", "areas": [{"rect": [500, 0, 500, 1000], "ambient": "#101010"}], )" +
               light(R"("intensity": 0.3, "pulse": {"amount": 1, "period": 4})") + R"(, "zones": [{"rect": )" + zone +
               "}]";
    };
    expectCases({
        {"outside", level(R"([480, 490, 20, 20], "min": 0.5)"), ""},
        {"a pixel inside", level(R"([480, 490, 21, 20], "min": 0.07)"), "zone-too-dark!"},
        {"inside", level(R"([500, 490, 20, 20], "min": 0.06, "max": 0.37)"), ""},
        {"a pixel outside", level(R"([499, 490, 20, 20], "max": 0.79)"), "zone-too-bright!"},
    });
}

TEST(AreaCommands, IncludesProbeAndDiff) {
    const Workspace folder;
    const std::string hut = R"({"id": "hut", "rect": [0, 0, 10, 10], "ambient": "black", "feather": 2})";
    const std::string pit = R"({"id": "pit", "circle": [9, 9, 2], "ambient": "red"})";
    folder.write("hut.json", R"({"areas": [)" + hut + ", " + pit + "]}");
    folder.write("swapped.json", R"({"areas": [)" + pit + ", " + hut + "]}");
    const auto path =
        folder.write("level.json", R"({"include": {"file": "hut.json", "scale": 10, "offset": [100, 0]}})");
    EXPECT_EQ(loadLevel(path).level.areas.at(0), (Area{Rect{100, 0, 100, 100}, Color{0, 0, 0, 1}, 20, "hut"}));
    EXPECT_THAT(folder.run("lightbake probe level.json 109 50").out,
                testing::HasSubstr("0.105 0.105 0.105  ambient\n    in area \"hut\"  hut.json:1\n  no light"));
    EXPECT_THAT(folder.run("lightbake probe level.json 109 50 --format json").out, testing::HasSubstr("\"hut\""));
    EXPECT_THAT(folder.run("lightbake diff hut.json swapped.json").out,
                testing::HasSubstr("now comes after area \"pit\""));
}

}  // namespace
}  // namespace lightbake::test
