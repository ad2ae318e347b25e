#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "check/fixtures.hpp"

namespace lightbake::test {
namespace {

using testing::HasSubstr;

std::string lightInWall(const std::string& wall, const std::string& light, const std::string& size = "[900, 600]") {
    std::string messages;
    const std::string level = R"({"size": )" + size + R"(, "walls": [{)" + wall + R"(}], "lights": [{)" + light + "}]}";
    for (const check::Finding& finding : findingsIn(level)) {
        EXPECT_NE(finding.diagnostic.severity, Severity::Error) << finding.diagnostic;
        if (finding.diagnostic.code == "light-in-wall") messages += finding.diagnostic.message;
    }
    return messages;
}

TEST(LightInWall, SuggestsAPositionInTheNumbersOfTheLightsOwnFile) {
    const Workspace workspace;
    workspace.write("room.json", R"({"walls": [{"rect": [0, 0, 100, 100]}], "lights": [{"x": 50, "y": 70}]})");
    const auto level =
        workspace.write("level.json", R"({"include": [{"file": "room.json", "scale": 2, "offset": [400, 9]}]})");
    EXPECT_THAT(check::checkLevel(loadLevel(level)).at(0).diagnostic.help, HasSubstr("move it to 50,100,"));
}

TEST(LightInWall, FollowsRoutesAndOrbits) {
    const std::string patrol = R"("x": 100, "y": 300, "route": [[0, 0], [700, 0]])";
    EXPECT_THAT(lightInWall(R"("rect": [300, 0, 300, 600])", patrol), HasSubstr("runs through a wall at 32"));
    EXPECT_THAT(lightInWall(R"("rect": [300, 0, 32, 600])", patrol), HasSubstr("runs through a wall at 31"));
    EXPECT_EQ(lightInWall(R"("rect": [300, 0, 32, 600], "id": "gate")", patrol), "");
    EXPECT_NE(lightInWall(R"("rect": [300, 0, 300, 600], "id": "mountain")", patrol), "");
    EXPECT_EQ(lightInWall(R"("rect": [300, 290, 300, 300])", patrol), "") << "along a face";
    EXPECT_THAT(lightInWall(R"("rect": [300, 250, 100, 100])",
                            R"("x": 200, "y": 150, "route": [[0, 0], [300, 0], [300, 300]])"),
                HasSubstr("route"))
        << "on the leg that closes the loop";

    EXPECT_THAT(lightInWall(R"("rect": [0, 0, 300, 600])", R"("x": 350, "y": 300, "orbit": 100)"), HasSubstr("orbit"));
    EXPECT_EQ(lightInWall(R"("rect": [0, 0, 300, 600])", R"("x": 350, "y": 300, "orbit": 60)"), "");
    EXPECT_NE(lightInWall(R"("rect": [300, 340, 300, 200])", patrol + R"(, "orbit": {"radius": 80, "period": 1.3})"),
              "");
}

TEST(LightInWall, SaysWhenNothingChoosesBetweenTwoSides) {
    const std::string across = R"("rect": [0, 92, 900, 16])";
    const std::string upright = R"("rect": [92, 0, 16, 600])";
    const std::string torch = R"("x": 100, "y": 100)";
    EXPECT_THAT(lightInWall(across, torch), HasSubstr("shines down and not up"));
    EXPECT_THAT(lightInWall(upright, torch), HasSubstr("shines right and not left"));
    EXPECT_NE(lightInWall(R"("line": [[0, 100], [900, 100]])", torch), "");
    EXPECT_NE(lightInWall(across, torch + R"(, "angle": 180)"), "");
    EXPECT_EQ(lightInWall(across, torch + R"(, "angle": 90)"), "");
    EXPECT_EQ(lightInWall(across, torch + R"(, "angle": 270)"), "");
    EXPECT_EQ(lightInWall(upright, torch + R"(, "angle": 0)"), "");
    EXPECT_EQ(lightInWall(across, R"("x": 100, "y": 101)"), "");
    EXPECT_EQ(lightInWall(across, torch, "[900, 108]"), "") << "the other side is off the map";
}

TEST(LightInWall, FollowingTheHelpLeavesNoFinding) {
    EXPECT_THAT(
        findingsIn(R"({"walls": [{"rect": [0, 192, 400, 16]}], "lights": [{"x": 200, "y": 200, "angle": 270}]})"),
        testing::IsEmpty());
    const std::string atTheEdge =
        R"("background": "art.png", "walls": [{"rect": [0, 32, 64, 16]}], "lights": [{"x": 30, "y": 40, "intensity": 0.5}]})";
    EXPECT_THAT(findingsIn("{" + atTheEdge).at(0).diagnostic.message, HasSubstr("shines out of it"));
    EXPECT_THAT(findingsIn(R"({"size": [64, 48], )" + atTheEdge), testing::IsEmpty());
}

}  // namespace
}  // namespace lightbake::test
