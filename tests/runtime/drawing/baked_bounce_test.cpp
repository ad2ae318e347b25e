// The game with a bake.
#include <functional>
#include <lightbake/text.hpp>
#include <sstream>

#include "bake/baked_level.hpp"
#include "stage.hpp"
#include "support/workspace_files.hpp"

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

    /// With no time to work any out, only a bake has the first draw finished.
    [[nodiscard]] bool usesTheBake() {
        lights.setBounceBudget(sf::Time::Zero);
        return Stage({600, 300}).draw(lights).bounceSquaresLeft == 0;
    }

    [[nodiscard]] Picture preview(const std::string& level = "level.json") const {
        expectStatus(0, "lightbake preview --crop 0,0,600,300 -o preview.png " + level);
        sf::Image picture;
        EXPECT_TRUE(picture.loadFromFile(pathToText(folder / "preview.png")));
        return Picture(picture);
    }

    LightManager lights;
};

TEST_F(WithABake, FramesAreThePreview) {
    const std::string level = folder.read("level.json");
    for (const char* settings : {"", R"("pixel_size": 3,)", R"("overbright": true,)"}) {
        folder.write("level.json", std::string(level).insert(1, settings));
        bake("--bounce-only");
        const Picture wanted = preview();
        EXPECT_EQ(load(), "");
        Stage stage({600, 300});
        EXPECT_TRUE(areAlike(stage.frame(lights), wanted)) << settings;
        lights.setMemoryBudget(1);
        EXPECT_TRUE(areAlike(stage.frame(lights), wanted)) << settings;
    }
}

TEST_F(WithABake, ASwitchLeavesItAndSwitchingBackFindsItAgain) {
    bake();
    load();
    Stage stage({600, 300});
    const Picture baked = stage.frame(lights);
    lights.setGroupEnabled("lamps", false);
    lights.setWallEnabled("door", true);
    lights.settle();
    ASSERT_TRUE(lights.saveToFile(folder / "slot.json"));
    EXPECT_TRUE(areAlike(stage.frame(lights), preview("slot.json")));
    EXPECT_FALSE(areAlike(stage.picture(), baked));

    lights.setGroupEnabled("lamps", true);
    lights.setWallEnabled("door", false);
    lights.settle();
    EXPECT_TRUE(areAlike(stage.frame(lights), baked));
}

TEST_F(WithABake, ADamagedOneIsReportedAndLeftOut) {
    bake();
    const Files whole = filesIn();
    const std::string tile = firstTile(BakeLayer::Bounce);
    const std::string manifest = "level.lightmap/manifest.json";
    const std::vector<std::pair<std::string, std::function<void()>>> damages{
        {"a missing tile", [&] { std::filesystem::remove(folder / tile); }},
        {"a cut tile", [&] { std::filesystem::resize_file(folder / tile, 90); }},
        {"another layer's tile", [&] { folder.write(tile, folder.read(firstTile(BakeLayer::Light))); }},
        {"a cut manifest", [&] { std::filesystem::resize_file(folder / manifest, 300); }},
        {"an empty manifest", [&] { folder.write(manifest, "{}\n"); }},
        {"another level's bake", [&] {
             folder.write("b.json", withReplaced(folder.read("level.json"), "100", "101"));
             std::filesystem::remove_all(folder / "level.lightmap");
             expectStatus(0, "lightbake bake b.json -o level.lightmap");
         }}};
    for (const auto& [damage, inflict] : damages) {
        EXPECT_EQ(load(), "");
        EXPECT_TRUE(usesTheBake());
        const Color light = lights.lightAt({255, 200});
        inflict();
        lights.clear();
        EXPECT_NE(load().find("stale-bake"), std::string::npos) << damage;
        EXPECT_FALSE(usesTheBake()) << damage;
        EXPECT_EQ(lights.lightAt({255, 200}), light) << damage;
        lights.clear();
        std::filesystem::remove_all(folder / "level.lightmap");
        for (const auto& [name, bytes] : whole) folder.write("level.lightmap/" + name, bytes);
    }
}

TEST_F(WithABake, AReloadFollowsTheBaker) {
    EXPECT_EQ(load(), "");
    bake();
    EXPECT_TRUE(lights.reloadIfChanged().value().diagnostics.empty());
    EXPECT_TRUE(usesTheBake());
    edit(R"("x": 100)", R"("x": 99)");
    EXPECT_EQ(lights.reloadIfChanged().value().diagnostics.at(0).code, "stale-bake");
    EXPECT_FALSE(usesTheBake());
}

TEST_F(WithABake, ItComesFromTheGamesOwnFiles) {
    bake();
    const Files archive = filesIn();
    const FileSource files = [&](const std::filesystem::path& path) -> std::optional<std::string> {
        if (path.parent_path() != "maps/one.lightmap") return std::nullopt;
        return archive.at(pathToText(path.filename()));
    };
    EXPECT_TRUE(lights.loadFromMemory(folder.read("level.json"), "maps/one.json", files).diagnostics.empty());
    EXPECT_TRUE(usesTheBake());
}

TEST_F(WithABake, ThatOf010ShowsUntilTheGameHasWorkedOutItsOwn) {
    std::filesystem::copy(sourceFolder() / "tests/frozen/0.1.0/files", folder / "old",
                          std::filesystem::copy_options::recursive);
    const auto firstFrame = [this](Stage& stage) {
        lights = LightManager();
        lights.setBounceBudget(sf::Time::Zero);
        EXPECT_TRUE(lights.loadFromFile(folder / "old/level.json").diagnostics.empty());
        return stage.frame(lights);
    };
    Stage stage({300, 160});
    const Picture withIt = firstFrame(stage);
    lights.settle();
    EXPECT_TRUE(areAlike(stage.frame(lights), preview("old/level.json --light-only")));
    std::filesystem::remove_all(folder / "old/level.lightmap");
    EXPECT_FALSE(areAlike(firstFrame(stage), withIt, 8, 0.9));
}

TEST_F(WithABake, AnAddedLevelBouncesAtItsOffset) {
    edit(R"("flicker": {"amount": 0.5})", R"("radius": 90)");
    load();
    LightManager world;
    ASSERT_TRUE(world.setSettings(lights.getSettings()));
    const LevelHandle added = world.addLevel(folder / "level.json", {-3072, 1024});
    Stage stage({600, 300});
    stage.lookAt({-3072, 1024});
    world.settle();
    EXPECT_TRUE(areAlike(stage.frame(world), preview()));
    ASSERT_TRUE(world.removeLevel(added));
    world.settle();
    EXPECT_TRUE(areAlike(stage.frame(world), Picture({600, 300}, toSfml(world.getSettings().ambient)), 0, 1));
}

}  // namespace
}  // namespace lightbake::test
