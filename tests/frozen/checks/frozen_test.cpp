#include <gtest/gtest.h>

#include <lightbake/engine/level_bake.hpp>
#include <lightbake/lighting/bake_inputs.hpp>

#include "render/render.hpp"
#include "render/scene.hpp"
#include "support/libpng.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

class Frozen010 : public testing::Test {
protected:
    Frozen010() {
        // One by one, as MinGW may take a folder that exists for the source itself.
        for (const auto& entry : std::filesystem::directory_iterator(release / "files")) {
            std::filesystem::copy(entry.path(), folder / entry.path().filename(),
                                  std::filesystem::copy_options::recursive);
        }
    }

    /// The changelog's upgrade step for those who want the colours of 0.1.0.
    void clipChannelsIn(const std::string& name) {
        folder.write(name, folder.read(name).insert(1, R"("clip": "channels",)"));
    }

    /// The most that a channel of today's preview differs from the release's.
    int differenceOf(const std::string& name) {
        const bool isList = !name.ends_with(".json");
        if (isList) folder.write("list.json", R"({"include": ")" + name + "\"}");
        const std::string level = isList ? "list.json" : name;
        clipChannelsIn(level);
        const Outcome outcome = folder.run("lightbake preview " + level + " --time 1.5 -o now.png");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return differenceOf(decodeWithLibpng(folder.read("now.png")), name);
    }

    [[nodiscard]] int differenceOf(const image::Image& now, const std::string& name) const {
        const image::Image then = decodeWithLibpng(readFile(release / "pictures" / (name + ".png")));
        if (now.width != then.width || now.height != then.height) return 255;
        int worst = 0;
        for (std::size_t i = 0; i < now.rgba.size(); ++i) worst = std::max(worst, std::abs(now.rgba[i] - then.rgba[i]));
        return worst;
    }

    const std::filesystem::path release = sourceFolder() / "tests/frozen/0.1.0";
    Workspace folder;
};

TEST_F(Frozen010, EveryFileGivesItsPicture) {
    for (const char* name : {"save.json", "reveal.json", "map.json", "ldtk.json", "bare.txt", "header.csv"}) {
        EXPECT_LE(differenceOf(name), 1) << name;
    }
    EXPECT_LE(differenceOf("soft.json"), 12);
}

/// These have groups and doors, which bounce by other rules now.
TEST_F(Frozen010, TheLevelWithItsBakeGivesItsPicture) {
    LoadedLevel baked = loadLevel(folder / "level.json");
    const engine::OpenBake bake = engine::openBake(baked, {});
    ASSERT_TRUE(bake.bounce && baked.diagnostics.empty());
    for (const char* name : {"level.json", "export.json"}) {
        clipChannelsIn(name);
        const Level level = loadLevel(folder / name).level;
        image::Budget budget;
        engine::Scene scene = render::makeScene(level, budget, 1.5);
        scene.setBounce(bake.bounce);
        EXPECT_LE(differenceOf(render::renderToImage(scene, {}, budget), name), 1) << name;
    }
}

TEST_F(Frozen010, TheLevelsPassAndTheirBakesAreFresh) {
    const Outcome asStored = folder.run("lightbake bake --check level.json");
    EXPECT_NE((asStored.out + asStored.err).find("the light layer"), std::string::npos) << "only that is clipped anew";
    clipChannelsIn("level.json");
    for (const char* command :
         {"validate --strict level.json reveal.json soft.json map.json ldtk.json bare.txt header.csv",
          "bake --check level.json ldtk.json"}) {
        const Outcome outcome = folder.run(std::string("lightbake ") + command);
        EXPECT_EQ(outcome.status, 0) << command << '\n' << outcome.out << outcome.err;
    }
}

TEST_F(Frozen010, TheExportHoldsTheWholeLevel) {
    const Level level = loadLevel(folder / "level.json").level;
    const Level exported = loadLevel(folder / "export.json").level;
    ASSERT_EQ(exported.lights.size(), 13);
    for (std::size_t i = 0; i < exported.lights.size(); ++i) {
        Light light = level.lights.at(i);
        light.color = exported.lights[i].color;  // 0.1.0 rounded it.
        EXPECT_EQ(exported.lights[i], light) << i;
    }
    EXPECT_TRUE(exported.walls == level.walls && exported.zones == level.zones && exported.presets == level.presets);
    EXPECT_TRUE(exported.settings == level.settings && exported.data == level.data);
}

TEST_F(Frozen010, TheSceneHashIsPinned) {
    Level level = loadLevel(folder / "level.json").level;
    lighting::BakeInputs inputs(filesOf());
    EXPECT_EQ(inputs.bounceHashOf(level, 1), 0xe8d49ace5d010382);
    level.settings.clip = Clip::Channels;
    EXPECT_EQ(inputs.directHashOf(level), 0x287c4d98dd68113b);
}

}  // namespace
}  // namespace lightbake::test
