// The game with a bake.
#include <sstream>

#include "bake/baked_level.hpp"
#include "stage.hpp"

namespace lightbake::test {
namespace {

class WithABake : public BakedLevel {
protected:
    /// Gives what the load reported.
    std::string load() {
        const Result result = lights.loadFromFile(folder / "level.json");
        EXPECT_TRUE(result) << result;
        std::ostringstream text;
        text << result;
        return text.str();
    }

    [[nodiscard]] bool hasBounce() const {
        Level direct = lights.getSnapshot();
        direct.settings.bounce = 0;
        return lights.lightAt({255, 200}).b > managerOf(direct).lightAt({255, 200}).b + 0.05F;
    }

    LightManager lights;
};

TEST_F(WithABake, FramesAreThePreview) {
    const std::string level = folder.read("level.json");
    for (const char* settings : {"", R"("pixel_size": 3,)", R"("overbright": true,)"}) {
        folder.write("level.json", std::string(level).insert(1, settings));
        bake("--bounce-only && lightbake preview level.json --crop 0,0,600,300 -o preview.png");
        sf::Image preview;
        ASSERT_TRUE(preview.loadFromFile(folder / "preview.png"));
        EXPECT_EQ(load(), "");
        Stage stage({600, 300});
        EXPECT_TRUE(areAlike(stage.frame(lights), Picture(preview))) << settings;
        lights.setMemoryBudget(1);
        EXPECT_TRUE(areAlike(stage.frame(lights), Picture(preview))) << settings;
    }
}

TEST_F(WithABake, LightsAndDoorsStillChange) {
    bake();
    load();
    const float open = lights.brightnessAt({280, 200});
    lights.setGroupEnabled("lamps", false);
    lights.setWallEnabled("door", true);
    EXPECT_LT(lights.brightnessAt({280, 200}), open - 0.05F);
    EXPECT_TRUE(hasBounce());
    Settings settings = lights.getSettings();
    for (const float bounce : {0.F, lights.getLevel().settings.bounce}) {
        settings.bounce = bounce;
        lights.setSettings(settings);
        EXPECT_EQ(hasBounce(), bounce > 0);
    }
    lights.clear();
    EXPECT_FALSE(hasBounce());
}

TEST_F(WithABake, ADamagedOneIsReportedAndLeftOut) {
    bake("&& cp -r level.lightmap whole");
    const std::string tile = firstTile(BakeLayer::Bounce);
    const std::string manifest = "level.lightmap/manifest.json";
    const std::vector<std::string> damages{
        "rm " + tile,
        "truncate -s 90 " + tile,
        "cp " + firstTile(BakeLayer::Light) + " " + tile,
        "rm " + manifest,
        "truncate -s 300 " + manifest,
        "echo {} > " + manifest,
        "rm " + manifest + " && mkfifo " + manifest,
        std::string("sed s/100/101/ level.json > b.json && rm -r level.lightmap && lightbake bake b.json -o "
                    "level.lightmap")};
    for (const std::string& damage : damages) {
        EXPECT_EQ(load(), "");
        EXPECT_TRUE(hasBounce());
        expectStatus(0, damage);
        EXPECT_NE(load().find("stale-bake"), std::string::npos) << damage;
        EXPECT_FALSE(hasBounce()) << damage;
        expectStatus(0, "rm -r level.lightmap && cp -r whole level.lightmap");
    }
}

TEST_F(WithABake, AReloadFollowsTheBaker) {
    EXPECT_NE(load().find("stale-bake"), std::string::npos);
    bake();
    EXPECT_TRUE(lights.reloadIfChanged().value().diagnostics.empty());
    EXPECT_TRUE(hasBounce());
    edit(R"("x": 100)", R"("x": 99)");
    EXPECT_EQ(lights.reloadIfChanged().value().diagnostics.at(0).code, "stale-bake");
    EXPECT_FALSE(hasBounce());
}

TEST_F(WithABake, ItComesFromTheGamesOwnFiles) {
    bake();
    const Files archive = filesIn();
    const FileSource files = [&](const std::filesystem::path& path) -> std::optional<std::string> {
        if (path.parent_path() != "maps/one.lightmap") return std::nullopt;
        return archive.at(path.filename());
    };
    EXPECT_TRUE(lights.loadFromMemory(folder.read("level.json"), "maps/one.json", files).diagnostics.empty());
    EXPECT_TRUE(hasBounce());
}

}  // namespace
}  // namespace lightbake::test
