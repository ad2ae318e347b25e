#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "map_samples.hpp"
#include "support/libpng.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

using testing::HasSubstr;

std::vector<int> rgbaAt(const image::Image& picture, int x, int y) {
    return {picture.at(x, y), picture.at(x, y) + 4};
}

TEST(MapBackground, TiledsColourLiesUnderAllOfThePicture) {
    const Workspace space;
    const image::Image set = decodeWithLibpng(readFile(space.write("set.png", noisePng(64, 32, 1))));
    const std::string chunk =
        R"(<layer width="1" height="1"><data encoding="csv"><chunk x="-16" y="-16" width="1" height="1">1</chunk></data></layer>)";
    const image::Image infinite =
        drawUnlit(loadLevel(space.write("a.tmx", tmx(chunk, "", R"(infinite="1" backgroundcolor="#102030")"))).level);
    EXPECT_FALSE(infinite.alpha);
    EXPECT_EQ(rgbaAt(infinite, 3, 3), rgbaAt(set, 3, 3));
    for (const int at : {16, 255}) EXPECT_EQ(rgbaAt(infinite, at, at), (std::vector{0x10, 0x20, 0x30, 255}));

    const auto cornerOf = [&](const std::string& color, const std::string& settings = {}) {
        space.write("b.tmj",
                    R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [], "backgroundcolor": ")" +
                        color + "\"}");
        return rgbaAt(
            drawUnlit(loadLevel(space.write("b.json", R"({"map": {"file": "b.tmj")" + settings + "}}")).level), 0, 0);
    };
    EXPECT_EQ(cornerOf("#80ff0000"), (std::vector{255, 0, 0, 128}));
    EXPECT_EQ(cornerOf("#ff0000", R"(, "hide": "@background")")[3], 0);
    EXPECT_EQ(cornerOf("no colour")[3], 0);
}

TEST(MapBackground, ShowsThroughASingleImageOnlyWhereThatIsClear) {
    const Workspace space;
    const auto map = space.write(
        "a.tmx", tmx(R"(<imagelayer><image source="a.png"/></imagelayer>)", "", R"(backgroundcolor="#102030")"));
    for (const unsigned clearOneIn : {0U, 3U}) {
        const image::Image art = decodeWithLibpng(readFile(space.write("a.png", noisePng(64, 48, 1, clearOneIn))));
        const image::Image drawn = drawUnlit(loadLevel(map).level);
        for (int x = 0; x < 64; ++x)
            EXPECT_EQ(rgbaAt(drawn, x, 9),
                      art.at(x, 9)[3] == 0 ? (std::vector{0x10, 0x20, 0x30, 255}) : rgbaAt(art, x, 9));
    }
}

TEST(MapBackground, WithNoneANoteSaysThatMostOfTheLightIsUnseen) {
    const Workspace space;
    space.write("ledge.png", noisePng(16, 48, 1));
    space.write("lace.png", noisePng(64, 48, 1, 1));
    const auto write = [&](int x, const std::string& attributes = {}) {
        space.write("map.tmx", tmx(R"(<imagelayer><image source="ledge.png"/></imagelayer>)" +
                                       objectLayer("lights", "<object y=\"24\" x=\"" + std::to_string(x) + "\">" +
                                                                 properties("radius=12") + "</object>"),
                                   "", attributes));
    };
    const auto notes = [&](const std::string& arguments) {
        const Outcome outcome = space.run("lightbake preview " + arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome.err.find("[transparent-art]") != std::string::npos;
    };
    write(45);
    EXPECT_THAT(space.run("lightbake preview map.tmx").err,
                HasSubstr("note: 100% of the light falls on transparent pixels"));
    EXPECT_TRUE(notes("map.tmx --overlay --scale 0.5"));
    EXPECT_FALSE(notes("map.tmx --light-only"));
    EXPECT_FALSE(notes("map.tmx --unlit"));
    EXPECT_FALSE(notes("map.tmx -q"));
    space.write("quiet.json", R"({"map": "map.tmx", "rules": {"transparent-art": "off"}})");
    EXPECT_FALSE(notes("quiet.json"));
    write(45, R"(backgroundcolor="#808080")");
    EXPECT_FALSE(notes("map.tmx"));
    write(8);
    EXPECT_FALSE(notes("map.tmx")) << "the ambient light does not count";
    EXPECT_TRUE(notes("map.tmx --background lace.png"));
    space.write("sunny.json", R"({"map": "map.tmx", "sun": {"elevation": 0, "angle": 90}})");
    EXPECT_TRUE(notes("sunny.json")) << "the sun does";
}

}  // namespace
}  // namespace lightbake::test
