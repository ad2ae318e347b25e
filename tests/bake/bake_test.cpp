#include <gmock/gmock.h>

#include <lightbake/hash.hpp>
#include <lightbake/os/files.hpp>

#include "bake/bake.hpp"
#include "bake/bake_folder.hpp"
#include "baked_level.hpp"
#include "image/png_writer.hpp"
#include "support/libpng.hpp"
#include "support/random_art.hpp"
#include "support/random_level.hpp"
#include "support/workspace_files.hpp"

namespace lightbake::test {
namespace {

using testing::HasSubstr;

class Bake : public BakedLevel {
protected:
    /// Another decoder's picture of a layer. What no tile covers is transparent.
    [[nodiscard]] image::Image joined(BakeLayer layer) const {
        const Manifest baked = manifest();
        const auto [left, top, width, height] = baked.area;
        image::Image whole{width, height, false, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
        for (const BakedTile& tile : baked.tiles(layer)) {
            image::Image part = decodeWithLibpng(folder.read("level.lightmap/" + tile.file));
            image::copyRows(part.rows(), whole.rows().part({tile.x - left, tile.y - top, part.width, part.height}));
        }
        return whole;
    }

    [[nodiscard]] bool isAsFreshlyBaked() const {
        std::filesystem::remove_all(folder / "fresh");
        bake("-o fresh");
        return filesIn() == filesIn("fresh");
    }
};

TEST_F(Bake, TheLightLayerIsThePreview) {
    const std::string level = folder.read("level.json");
    for (const char* settings : {"", R"("pixel_size": 6,)", R"("pixel_size": 700,)", R"("overbright": true,)",
                                 R"("sun": 0.3,)", R"("mode": "reveal", "darkness": "#102040e0",)"}) {
        folder.write("level.json", std::string(level).insert(1, settings));
        bake("&& lightbake preview level.json --light-only -o preview.png");
        EXPECT_TRUE(joined(BakeLayer::Light).rgba == decodeWithLibpng(folder.read("preview.png")).rgba) << settings;
    }
}

TEST_F(Bake, AnAreaIsBakedAgainOnlyWhereItShowsAndLeavesBounceAlone) {
    bake();
    const Manifest before = manifest();
    edit("{", R"({"areas": [{"rect": [1200, 20, 70, 90], "ambient": "red"}],)");
    for (const char* more : {R"("feather": 9, "rect")", R"("rect")"}) {
        EXPECT_THAT(folder.run("lightbake validate level.json").out, HasSubstr("stale-bake"));
        EXPECT_EQ(bake::bakeLevel(loadLevel(folder / "level.json"), {}).painted, 1);
        EXPECT_TRUE(isAsFreshlyBaked());
        edit(R"("rect")", more);
    }
    EXPECT_EQ(manifest().bounceHash, before.bounceHash);
    EXPECT_EQ(joined(BakeLayer::Light).at(1250, 60)[0], 255);
}

TEST_F(Bake, ASunsShadowIsBakedAgainWhereverItFalls) {
    edit(
        "{",
        R"({"sun": {"angle": 0, "elevation": 4, "intensity": 0.3}, "areas": [{"rect": [900, 9, 50, 50], "roof": 8}],)");
    bake();
    for (const auto& [from, to] : {std::pair{R"("color": "red")", R"("color": "red", "height": 90)"},
                                   {R"("roof": 8)", R"("roof": 80)"},
                                   {R"("bounce")", R"("wall_height": 5, "bounce")"},
                                   {R"("elevation": 4)", R"("elevation": 5)"},
                                   {R"("x": 100)", R"("height": 99, "x": 100)"}}) {
        edit(from, to);
        EXPECT_THAT(folder.run("lightbake validate level.json").out, HasSubstr("stale-bake")) << to;
        bake();
        EXPECT_TRUE(isAsFreshlyBaked()) << to;
    }
}

TEST_F(Bake, GlowAndDirectionLayersLightNormalMapsAsTheManualSays) {
    bake();
    const Manifest before = manifest();
    EXPECT_EQ(folder.read("level.lightmap/manifest.json").find("direction"), std::string::npos);
    image::Image normals = bumpNormals({2600, 300});
    folder.write("normals.png", image::encodePng(normals.rows(), false));
    for (const auto& [from, to] :
         {std::pair{"{", R"({"normals": "normals.png", "bands": 9,)"}, {R"("x": 100)", R"("glow": 0.1, "x": 100)"}}) {
        edit(from, to);
        EXPECT_THAT(folder.run("lightbake validate level.json").out, HasSubstr("stale-bake"));
        bake("&& lightbake preview level.json -o preview.png");
        EXPECT_TRUE(isAsFreshlyBaked());
    }
    EXPECT_EQ(manifest().bounceHash, before.bounceHash);
    const image::Image preview = decodeWithLibpng(folder.read("preview.png"));
    const std::array layers{joined(BakeLayer::Light), joined(BakeLayer::DirectionX), joined(BakeLayer::DirectionY),
                            joined(BakeLayer::Glow)};
    for (std::size_t pixel = 0; pixel < preview.rgba.size(); pixel += 4) {
        for (std::size_t at = pixel; at < pixel + 3; ++at) {
            const double facing = (layers[1].rgba[at] - 128) * (normals.rgba[pixel] - 128) +
                                  (layers[2].rgba[at] - 128) * (128 - normals.rgba[pixel + 1]);
            ASSERT_NEAR(
                std::min(255.0, layers[0].rgba[at] * std::max(0.0, 1 + facing / (127 * 127)) + layers[3].rgba[at]),
                preview.rgba[at], 2.5);
        }
    }
}

TEST_F(Bake, TheOverbrightLayerHoldsTheLightAboveOne) {
    edit("{", R"({"overbright": true,)");
    bake();
    const std::string probed = expectStatus(0, "lightbake probe level.json 100 90");
    EXPECT_THAT(probed, HasSubstr("  bounce\n"));
    float red = 0;
    float green = 0;
    float blue = 0;
    std::istringstream(probed.substr(probed.find('(') + 1)) >> red >> green >> blue;
    const image::Image over = joined(BakeLayer::Overbright);
    EXPECT_GT(green, 1.2);
    EXPECT_NEAR(over.at(100, 90)[0], 255 * (red - 1), 1);
    EXPECT_NEAR(over.at(100, 90)[1], 255 * (green - 1), 1);
    EXPECT_EQ(over.at(1300, 90)[3], 0) << "a black tile is left out";
}

TEST_F(Bake, LeavesAFolderThatAnotherBakeHolds) {
    bake();
    const Files before = filesIn();
    edit(R"("x": 2400)", R"("x": 2390)");
    {
        const os::FolderLock lock(folder / "level.lightmap");
        EXPECT_THAT(expectStatus(2, "lightbake bake level.json"), HasSubstr("another bake"));
    }
    EXPECT_TRUE(filesIn() == before);
    bake();
}

TEST_F(Bake, RefusesAFolderThatAnotherLevelTookWhileItPrepared) {
    const LoadedLevel loaded = loadLevel(folder / "level.json");
    bake::BakeFolder late(folder / "both", loaded);
    folder.write("other.json", R"({"size": [8, 8]})");
    expectStatus(0, "lightbake bake other.json -o both");
    EXPECT_THROW(late.open(), Failure);
}

TEST_F(Bake, IsTheSameAtAnyThreadCount) {
    bake("--threads 1 -o one");
    bake("--threads 7 -o seven");
    EXPECT_TRUE(filesIn("one") == filesIn("seven"));
}

TEST_F(Bake, RewritesOnlyWhatAnEditReaches) {
    bake();
    EXPECT_THAT(bake("-v"), testing::AllOf(HasSubstr(" 0 written"), HasSubstr("lit 0 of")));
    const std::filesystem::path far = folder / firstTile(BakeLayer::Light);
    const auto written = last_write_time(far);
    edit(R"("x": 2400)", R"("x": 2390)");
    const bake::Report report = bake::bakeLevel(loadLevel(folder / "level.json"), {});
    EXPECT_GT(report.written, 0U);
    EXPECT_LT(report.painted, report.squares / 3);
    EXPECT_EQ(last_write_time(far), written);
    EXPECT_TRUE(isAsFreshlyBaked());
}

TEST_F(Bake, AfterAnyEditsEqualsAFreshOne) {
    for (unsigned seed = 0; seed < 4; ++seed) {
        Dice dice(seed);
        LoadedLevel loaded{{.path = folder / "level.json", .size = Size{2200, 300}}};
        Level& level = loaded.level;
        level.settings = {.pixelSize = seed % 2 == 0 ? 1 : 7, .wallLightDepth = seed < 2 ? 0.F : 25.F, .bounce = 0.8F};
        for (int i = 0; i < 6; ++i) {
            level.lights.push_back({.position = {dice.between(0, 2200), dice.between(0, 300)}, .radius = 220});
            for (const Wall& wall : randomWalls(dice, {370.0 * i, 0, 370, 300}, 2, 1)) level.walls.push_back(wall);
        }
        const std::vector<std::function<void()>> edits{
            [&] { level.lights[dice.below(6)].position.x += 40; }, [&] { level.lights[dice.below(6)].group = "g"; },
            [&] { level.walls[dice.below(12)].color.g = 0; }, [&] { level.walls[dice.below(12)].enabled = false; },
            [&] { level.size->width -= 100; }};
        bake::bakeLevel(loaded, {});
        for (const auto& change : edits) {
            change();
            bake::bakeLevel(loaded, {});
            std::filesystem::remove_all(folder / "fresh");
            bake::bakeLevel(loaded, {folder / "fresh"});
            EXPECT_TRUE(filesIn() == filesIn("fresh")) << "seed " << seed << ", edit " << &change - edits.data() << '\n'
                                                       << testing::PrintToString(folder.list("level.lightmap")) << '\n'
                                                       << testing::PrintToString(folder.list("fresh"));
        }
    }
}

TEST_F(Bake, IsStaleOnlyAfterAnEditThatChangesTheLight) {
    EXPECT_THAT(expectStatus(1, "lightbake bake --check level.json"), HasSubstr("no bake"));
    EXPECT_FALSE(exists(folder / "level.lightmap"));
    folder.write("window.png", readFile(sourceFolder() / "levels/mansion/window.png"));
    edit(R"("softness": 5)", R"("softness": 5, "shape": "window.png")");
    bake();
    const std::string level = folder.read("level.json");
    const std::vector<std::tuple<std::string, std::string, bool>> edits{
        {"{", "// A comment.\n{ \"zones\": [{\"rect\": [90, 80, 9, 9], \"min\": 0.1}], \"data\": 1,\n\n", false},
        {R"("x": 100, "y": 90)", R"("Y": 9e1, "id": "lamp", "x": "100.0")", false},
        {R"("red")", "[255, 0, 0]", false},
        {R"("red")", R"("blue")", true},
        {R"("x": 100)", R"("x": 100.01)", true},
        {R"("x": 420)", R"("x": 421)", true},
        {"0.5,", "0.4,", true},
        {R"("bounce": 0.5,)", "", true},
        {"#202030", "#202031", true},
        {"2600", "2601", true},
        {"false", "true", true}};
    for (const auto& [from, to, stale] : edits) {
        edit(from, to);
        expectStatus(stale ? 1 : 0, "lightbake bake --check level.json");
        const std::string findings = folder.run("lightbake validate level.json").out;
        EXPECT_EQ(findings.find("[stale-bake]") != std::string::npos, stale) << to << findings;
        folder.write("level.json", level);
    }
    std::filesystem::create_directory(folder / "moved");
    for (const char* name : {"level.json", "level.lightmap", "window.png"}) {
        std::filesystem::copy(folder / name, folder / "moved" / name, std::filesystem::copy_options::recursive);
    }
    EXPECT_EQ(folder.run("lightbake bake --check level.json", {.folder = "moved"}).status, 0);
    folder.write("window.png", readFile(sourceFolder() / "levels/station/fan.png"));
    expectStatus(1, "lightbake bake --check level.json");
    bake();
    EXPECT_TRUE(isAsFreshlyBaked());
}

TEST_F(Bake, BounceAloneOutlivesWhatTheGameLightsItself) {
    bake("--bounce-only");
    EXPECT_TRUE(manifest().tiles(BakeLayer::Light).empty());
    edit(R"({"x": 420)", R"({"x": 300, "y": 9, "bounces": false}, {"x": 420)");
    edit("#202030", "black");
    bake("--check");
    edit(R"("x": 100)", R"("x": 101)");
    EXPECT_THAT(expectStatus(1, "lightbake bake --check level.json"), HasSubstr("bake level.json --bounce-only`"));
    bake();
    EXPECT_TRUE(isAsFreshlyBaked());
}

TEST_F(Bake, TakesManyLevels) {
    folder.write("broken.json", "{");
    folder.write("cellar.lights.json", R"({"lights": [{"x": 20, "y": 20}]})");
    expectStatus(1, "lightbake bake level.json broken.json cellar.lights.json");
    expectStatus(0, "lightbake bake --check level.json cellar.lights.json");
    EXPECT_TRUE(is_regular_file(folder / "cellar.lightmap/manifest.json"));
    expectStatus(2, "lightbake bake level.json cellar.lights.json -o both");
}

TEST_F(Bake, AKilledBakeLeavesTheOldOneAndNeverBlocksTheNext) {
    bake("-o first");
    // What a first bake leaves if it is killed: some tiles, an unfinished file, and no manifest.
    std::filesystem::copy(folder / "first", folder / "level.lightmap", std::filesystem::copy_options::recursive);
    removeFiles(folder, "level.lightmap", "manifest.json");
    removeFiles(folder, "level.lightmap", "light_0_");
    folder.write("level.lightmap/.lightbake-7.tmp", "\n");
    const std::string level = folder.read("level.json");
    edit("0.5,", "0.3,");
    bake();
    EXPECT_TRUE(isAsFreshlyBaked());

    folder.write("old.json", folder.read("level.json"));
    folder.write("level.json", level);
    if (isPosix) {
        for (const char* seconds : {"0.004", "0.01", "0.02", "0.03", "0.05"}) {
            folder.runShell("timeout --foreground -s KILL " + std::string(seconds) + " lightbake bake level.json");
            const bool isStillOld = folder.run("lightbake bake --check old.json -o level.lightmap").status == 0;
            if (!isStillOld) expectStatus(0, "lightbake bake --check level.json");
        }
    }
    bake();
    EXPECT_TRUE(filesIn() == filesIn("first"));
}

TEST_F(Bake, AFullDiskLeavesTheOldBake) {
    SKIP_WITHOUT_POSIX();
    // In blocks of 512 bytes: room for a tile of plain ambient, and not for one with a light.
    const std::string cramped = "ulimit -f 4 && lightbake bake level.json";
    EXPECT_EQ(folder.runShell(cramped).status, 2);
    EXPECT_FALSE(exists(folder / "level.lightmap"));
    bake();
    const Files before = filesIn();
    edit("#202030", "#303030");
    const Outcome outcome = folder.runShell(cramped);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.out + outcome.err, HasSubstr("cannot-write"));
    EXPECT_TRUE(filesIn() == before);
}

TEST_F(Bake, RefusesAFolderThatIsNotItsOwn) {
    folder.write("notes/todo.txt", "mine");
    folder.write("web/manifest.json", R"({"name": "an app"})");
    folder.write("fake/light_0_0_0123456789abcdef.png", "mine");
    folder.write("other/level.json", folder.read("level.json"));
    expectStatus(0, "lightbake bake other/level.json -o theirs");
    for (const std::string name : {"notes", "web", "fake", "theirs"}) {
        const Files before = filesIn(name);
        EXPECT_THAT(expectStatus(2, "lightbake bake level.json -o " + name), HasSubstr("will not bake"));
        EXPECT_TRUE(filesIn(name) == before) << name;
    }
    expectStatus(2, "lightbake bake level.json -o level.json");
    if (isPosix) {
        EXPECT_EQ(folder.runShell("mkfifo pipe && lightbake bake level.json -o pipe").status, 2);
    }
    bake();
    std::filesystem::rename(folder / "level.json", folder / "new.json");
    std::filesystem::rename(folder / "level.lightmap", folder / "new.lightmap");
    expectStatus(0, "lightbake bake new.json");
}

TEST_F(Bake, MendsItsOwnTilesAndTouchesNobodyElses) {
    bake();
    const Files whole = filesIn();
    const std::string cut = firstTile(BakeLayer::Bounce);
    const std::string painted = firstTile(BakeLayer::Light);
    std::filesystem::resize_file(folder / cut, 100);
    EXPECT_THAT(expectStatus(1, "lightbake bake --check level.json"), HasSubstr("cut off"));
    bake();
    EXPECT_TRUE(filesIn() == whole);

    const std::string backup = "level.lightmap/my_" + painted.substr(painted.find('/') + 1);
    folder.write(backup, folder.read(painted));
    folder.write(painted, "painted by hand");
    expectStatus(1, "lightbake bake --check level.json");
    bake("&& lightbake bake --check level.json");
    edit("#202030", "#303030");
    bake();
    EXPECT_EQ(folder.read(painted), "painted by hand");
    EXPECT_TRUE(exists(folder / backup));
    EXPECT_EQ(filesIn().size(), whole.size() + 2);
}

TEST_F(Bake, AManifestNamesOnlyTiles) {
    bake();
    const std::string text = folder.read("level.lightmap/manifest.json");
    EXPECT_EQ(manifestText(parseManifest(text, "m")), text);
    const std::string name = manifest().tiles(BakeLayer::Light)[0].file;
    const auto with = [&](const std::string& from, const std::string& to) {
        return std::string(text).replace(text.find(from), from.size(), to);
    };
    for (const std::string& bad :
         {with(name, "../level.json"), with(name, "/" + name), with(name, "light_0_0_/../../" + name),
          with(name, "light_0_0_\\\\" + name), with(R"("version": 1)", R"("version": 2)"),
          with(R"("width": 256)", R"("width": 4096)"), with(R"("x": 256)", R"("x": 1e300)"),
          text.substr(0, text.size() / 2), std::string(), std::string("[]")}) {
        EXPECT_THROW(static_cast<void>(parseManifest(bad, "m")), Failure) << bad.substr(0, 400);
    }

    Manifest shorter = manifest();
    shorter.tiles(BakeLayer::Bounce).pop_back();
    const std::string shortText = manifestText(shorter);
    const std::string key = R"("checksum")";
    folder.write("level.lightmap/manifest.json",
                 shortText.substr(0, shortText.find(key)) + text.substr(text.find(key)));
    EXPECT_THAT(expectStatus(1, "lightbake bake --check level.json"), HasSubstr("edited"));
    bake();
    EXPECT_EQ(folder.read("level.lightmap/manifest.json"), text);
}

TEST(BakeHash, IsFixedByTheFormat) {
    // The first output of SplitMix64 from a seed of 0.
    EXPECT_EQ(hashToText(Hash().add(0).value()), "e220a8397b1dcdaf");
    EXPECT_EQ(Hash().addNumber(0.1).value(), Hash().addNumber(0.1F).value());
    EXPECT_EQ(Hash().addNumber(-1e-9).value(), Hash().addNumber(0).value());
    EXPECT_NE(Hash().addBytes("a").value(), Hash().addBytes({"a\0", 2}).value());
}

}  // namespace
}  // namespace lightbake::test
