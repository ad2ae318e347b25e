// The game with a bake.
#include <lightbake/engine/bounce_set.hpp>
#include <lightbake/engine/level_bake.hpp>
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
        direct.savedGame->chunks.clear();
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

TEST_F(WithABake, AnAddedLevelShowsItAtItsOffsetAndInASave) {
    const std::string level = folder.read("level.json");
    for (const char* settings : {"", R"("pixel_size": 3,)"}) {
        folder.write("level.json", std::string(level).insert(1, settings));
        edit(R"("flicker": {"amount": 0.5})", R"("radius": 90)");
        bake("--bounce-only");
        load();
        Stage stage({600, 300});
        const Picture alone = stage.frame(lights);

        LightManager world;
        Settings flat = lights.getSettings();
        flat.bounce = 0;
        ASSERT_TRUE(world.setSettings(flat));
        const std::vector<sf::Vector2f> offsets{{-3003, 1101}, {111, -999}};
        for (const sf::Vector2f offset : offsets)
            ASSERT_TRUE(world.addLevel(folder / "level.json", offset).diagnostics.empty());
        ASSERT_TRUE(world.saveToFile(folder / "slot.json"));
        LightManager restored;
        ASSERT_TRUE(restored.loadFromFile(folder / "slot.json").diagnostics.empty());
        for (const sf::Vector2f offset : offsets) {
            stage.lookAt(offset);
            EXPECT_TRUE(areAlike(stage.frame(world), alone, 1)) << settings;
            EXPECT_TRUE(areAlike(stage.frame(restored), alone, 1)) << settings;
        }
        ASSERT_TRUE(restored.removeLevel(restored.getAddedLevels().at(1).handle));
        EXPECT_TRUE(areAlike(stage.frame(restored), Picture({600, 300}, toSfml(flat.ambient)), 0, 1));
        EXPECT_EQ(LightManager().loadFromMemory(world.saveToMemory()).diagnostics.at(1).code, "stale-bake");
    }
}

TEST_F(WithABake, AddingOrRemovingALevelPaintsOnlyTheTilesThatItTouches) {
    edit(R"("flicker": {"amount": 0.5})", R"("radius": 90)");
    bake("--bounce-only");
    load();
    Stage stage({640, 1280});
    const Picture before = stage.frame(lights);
    const int ownTiles = lights.getStatistics().tilesPainted;
    const LevelHandle far = lights.addLevel(folder / "level.json", {0, 5000});
    EXPECT_EQ(stage.draw(lights).tilesPainted, 0);
    const LevelHandle near = lights.addLevel(folder / "level.json", {0, 1024});
    EXPECT_GT(stage.draw(lights).tilesPainted, 0);
    EXPECT_LE(lights.getStatistics().tilesPainted, ownTiles + 10) << "it has two rows above it in view";
    EXPECT_EQ(stage.picture().at(255, 1224), Picture(before).at(255, 200));
    ASSERT_TRUE(lights.removeLevel(near) && lights.removeLevel(far));
    EXPECT_TRUE(areAlike(stage.frame(lights), before, 0, 1));
    EXPECT_EQ(lights.getStatistics().tilesPainted, 0);
}

TEST_F(WithABake, AnAddedLevelFollowsTheBaker) {
    EXPECT_EQ(lights.addLevel(folder / "level.json").diagnostics.at(0).code, "stale-bake");
    EXPECT_FALSE(hasBounce());
    bake("--bounce-only");
    EXPECT_TRUE(lights.reloadIfChanged().value().diagnostics.empty());
    EXPECT_TRUE(hasBounce());
}

TEST_F(WithABake, ManyBakesShareOneBudget) {
    bake("--bounce-only");
    LoadedLevel loaded = loadLevel(folder / "level.json");
    engine::BounceSet bakes;
    constexpr std::size_t budget = 1 << 20;
    bakes.setMemoryBudget(budget);
    lighting::LightRows rows;
    std::vector<std::shared_ptr<lighting::BakedBounce>> all;
    for (int id = 0; id < 12; ++id) {
        bakes.set(id, all.emplace_back(engine::openBake(loaded, {}).bounce), {0, 1000.0 * id});
        rows.reset(1, 1);
        bakes.addTo({255, 1000 * id + 200, 1, 1}, rows);
        EXPECT_GT(rows.at(0, 0).r, 0);
    }
    std::size_t bytes = 0;
    for (const auto& one : all) bytes += one->bytes();
    EXPECT_TRUE(bytes > budget / 2 && bytes <= budget) << bytes;
}

}  // namespace
}  // namespace lightbake::test
