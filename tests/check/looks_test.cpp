#include <gmock/gmock.h>

#include "rule_cases.hpp"

namespace lightbake::test {
namespace {

using testing::HasSubstr;

TEST(NormalMapRules, NameWhatIsWrong) {
    const auto reportOn = [](const std::string& name, const std::string& png) {
        const Workspace folder;
        folder.write("art.png", greyPng(64, 48));
        folder.write(name, png);
        folder.write("level.json", R"({"background": "art.png", "normals": true})");
        return folder.run("lightbake validate level.json").out;
    };
    image::Image bumps = bumpNormals({64, 48});
    const std::string good = image::encodePng(bumps.rows(), false);
    for (const char* name : {"art_n.png", "art-n.png", "art_normal.png", "art_normals.png"})
        EXPECT_EQ(reportOn(name, good), "");
    for (const char* name : {"art_nrm.png", "art.normal.png", "artNormal.png", "art_N.png", "art-normalmap.jpg"})
        EXPECT_THAT(reportOn(name, good), HasSubstr("is not found as the normal map of \"art.png\"")) << name;
    EXPECT_THAT(reportOn("art_night.png", good), HasSubstr("no image of the level has a normal map"));
    EXPECT_THAT(reportOn("art_n.png", greyPng(32, 24)), HasSubstr("is 32 by 24 pixels, and its art is 64 by 48"));
    EXPECT_THAT(reportOn("art_n.png", greyPng(64, 48, 0)), HasSubstr("is black"));
    EXPECT_THAT(reportOn("art_n.png", greyPng(64, 48, 60)), HasSubstr("does not hold normals"));
    EXPECT_THAT(reportOn("art_n.png", good.substr(0, 200)), HasSubstr("[bad-image]"));
    for (std::size_t green = 1; green < bumps.rgba.size(); green += 4) bumps.rgba[green] = 255 - bumps.rgba[green];
    EXPECT_THAT(reportOn("art_n.png", image::encodePng(bumps.rows(), false)), HasSubstr("green pointing down"));
}

TEST(NormalMapRules, InitSeesThem) {
    const Workspace folder;
    writeImages(folder);
    ASSERT_EQ(folder.run("lightbake init stones.png && lightbake init art.png").status, 0);
    EXPECT_TRUE(loadLevel(folder / "stones.lights.json").level.settings.normals);
    EXPECT_FALSE(loadLevel(folder / "art.lights.json").level.settings.normals);

    folder.write("map.tmx", R"(<map width="4" height="4" tilewidth="16" tileheight="16" orientation="orthogonal">
        <imagelayer name="floor"><image source="stones.png"/></imagelayer></map>)");
    ASSERT_EQ(folder.run("lightbake init map.tmx").status, 0);
    EXPECT_TRUE(loadLevel(folder / "map.lights.json").level.settings.normals);
}

TEST(LookRules, KeysThatDoNothing) {
    const std::string tube = R"("source": {"line": [[0, 0], [90, 0]]})";
    expectCases({
        {"a source turns", light(tube + R"(, "angle": 30, "radius": 2)"), ""},
        {"softness", light(tube + R"(, "softness": 3)"), "no-effect"},
        {"glow of max", light(R"("blend": "max", "glow": 0.2)"), "no-effect"},
        {"no shadows", light(R"("shadows": false, "shadow_strength": 0.5)"), "no-effect"},
        {"no normals", R"("normal_strength": 2)", "no-effect"},
        {"glow shows at noon", R"("ambient": "white", )" + light(R"("glow": 0.2)"), ""},
        {"reveal", R"("mode": "reveal", "bands": 4)", "no-effect"},
        {"the unlit image", R"("size": [9, 9], "unlit": "art.png")", "size-mismatch"},
    });
}

TEST(LookRules, GlowCountsAsFlashing) {
    const std::string strobe = R"("radius": 400, "intensity": 0.13, "pulse": {"amount": 1, "period": 0.1})";
    expectCases({{"faint", light(strobe), ""}, {"with glow", light(strobe + R"(, "glow": 1)"), "flashing"}});
}

TEST(LookRules, ZonesTakeTheGreatestOfMaxLightsAndNoBands) {
    const auto level = [](const std::string& promise) {
        return R"("ambient": "black", "bands": 1, "defaults": {"y": 0, "shape": "hard", "blend": "max"}, "lights": [
            {"x": 0, "intensity": 0.3}, {"x": 9, "intensity": 0.45, "pulse": {"amount": 1, "period": 4}, "orbit": 5}],
            "zones": [{"rect": [0, 0, 9, 9], )" +
               promise + "}]";
    };
    expectCases({
        {"holds", level(R"("min": 0.3, "max": 0.45)"), ""},
        {"dark", level(R"("min": 0.31)"), "zone-too-dark!"},
        {"bright", level(R"("max": 0.44)"), "zone-too-bright!"},
    });
}

}  // namespace
}  // namespace lightbake::test
