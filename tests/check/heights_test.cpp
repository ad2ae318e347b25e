#include <gmock/gmock.h>

#include "rule_cases.hpp"

namespace lightbake::test {
namespace {

using testing::HasSubstr;

std::string wallBeside(const std::string& keys) {
    return walls(R"({"rect": [400, 540, 200, 8], )" + keys + "}") + ", ";
}

TEST(HeightRules, BlindWindows) {
    const std::string window = wallBeside(R"("opening": [16, 48])");
    expectCases({
        {"at the sill", window + light(R"("height": 16)"), "blind-window"},
        {"too flat to come down", window + light(R"("height": 17)"), "blind-window"},
        {"above it", window + light(R"("height": 30)"), ""},
        {"too steep", window + light(R"("height": 220)"), "blind-window"},
        {"out of reach", window + light(R"("radius": 20)"), ""},
        {"a doorway", wallBeside(R"("opening": [0, 48])") + light(R"("height": 0)"), ""},
        {"in the sun", window + R"("sun": 0.3, )" + light(R"("height": 0)"), ""},
        {"above what the sun finds", window + R"("sun": 0.3, "wall_height": 16)", "blind-window"},
    });
}

TEST(HeightRules, MismatchedHeights) {
    const std::string crown = walls(R"({"circle": [500, 500, 30], "base": 40, "height": 70})") + ", ";
    expectCases({
        {"upside down", wallBeside(R"("base": 40, "height": 30)") + light(R"("height": 9)"), "height-mismatch"},
        {"in a crown", crown + light(R"("height": 50)"), "height-mismatch"},
        {"under it", crown + light(R"("height": 40)"), ""},
        {"over it", crown + light(R"("height": 71)"), ""},
        {"above the sun's top", wallBeside(R"("base": 64)") + R"("sun": 0.3)", "height-mismatch"},
        {"low in the sun", wallBeside(R"("height": 9)") + R"("sun": 0.3, )" + light(R"("height": 0)"), ""},
    });
}

TEST(HeightRules, SunLeaks) {
    const std::string roof = R"("sun": 0.5, "areas": [{"rect": [0, 0, 200, 50], "roof": 40}])";
    const auto room = [](const std::string& rest) {
        return walls(R"({"line": [[0, 0], [200, 0], [200, 50], [0, 50], [0, 0]], )" + rest) + ", ";
    };
    expectCases({
        {"a gap", room(R"("height": 39})") + roof, "sun-leak"},
        {"with a pillar", room(R"("height": 39}, {"rect": [90, 20, 8, 8]})") + roof, "sun-leak"},
        {"flush", room(R"("height": 40})") + roof, ""},
        {"over a table", walls(R"({"rect": [90, 20, 30, 20], "height": 12})") + ", " + roof, ""},
        {"an awning", roof, ""},
        {"reveal", R"("sun": 0.5, "mode": "reveal")", "no-effect"},
    });
}

TEST(HeightCommands, ZonesAndProbeSeeTheSunAndTheFloorUnderACrown) {
    const std::string level = R"("ambient": "black", "sun": {"angle": 0, "intensity": 0.5},
        "walls": [{"rect": [0, 0, 100, 100], "base": 10, "height": 20}], "zones": [{"rect": )";
    expectCases({
        {"lit under the edge", level + R"([0, 0, 10, 100], "min": 0.5}])", ""},
        {"a pixel more", level + R"([0, 0, 11, 100], "min": 0.01}])", "zone-too-dark!"},
        {"the shadow", level + R"([10, 0, 110, 100], "max": 0}])", ""},
        {"past its end", level + R"([10, 0, 111, 100], "max": 0.49}])", "zone-too-bright!"},
    });
    const Workspace folder;
    folder.write("level.json", "{" + level + R"([0, 0, 1, 1], "min": 0}]})");
    EXPECT_THAT(folder.run("lightbake probe level.json 9 50").out, HasSubstr("+ 0.500 0.500 0.500  sun\n"));
    EXPECT_THAT(folder.run("lightbake probe level.json 10 50").out, HasSubstr("  sun, in shadow\n"));
}

}  // namespace
}  // namespace lightbake::test
