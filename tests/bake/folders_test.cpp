// Which folder a bake goes into, and what else may be in it.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <lightbake/text.hpp>
#include <set>

#include "baked_level.hpp"
#include "support/workspace_files.hpp"

#ifdef LIGHTBAKE_HAS_RUNTIME
#include <lightbake/light_manager.hpp>
#endif

namespace lightbake::test {
namespace {

using Names = std::vector<std::string>;

class LdtkBake : public BakedLevel {
protected:
    LdtkBake() { writeProject({{"World", {"L0", "L1"}}}); }

    /// Each level has its light in another place. Their IIDs are i0, i1 and so on.
    void writeProject(const std::vector<std::pair<std::string, std::vector<std::string>>>& worlds) const {
        std::string text = R"({"jsonVersion": "1.5.3", "defs": {}, "worlds": [)";
        int count = 0;
        for (const auto& [world, levels] : worlds) {
            text += R"({"identifier": ")" + world + R"(", "levels": [)";
            for (const std::string& name : levels) {
                text +=
                    R"({"identifier": ")" + name + R"(", "iid": "i)" + std::to_string(count) +
                    R"(", "pxWid": 64, "pxHei": 64, "layerInstances": [{"__identifier": "Entities", "__type": "Entities",
                        "__gridSize": 16, "__cWid": 4, "__cHei": 4, "entityInstances": [{"__identifier": "Light", "px": [)" +
                    std::to_string(8 + 4 * count) +
                    R"(, 8], "width": 16, "height": 16, "__pivot": [0.5, 0.5], "fieldInstances": []}]}]},)";
                ++count;
            }
            text += "]},";
        }
        folder.write("w.ldtk", text + "]}");
    }

    /// With no `chosen`, the file leaves the choice to --level.
    void writeLevel(const std::string& chosen = "", const std::string& bounce = "0.5") const {
        folder.write("level.json", R"({"walls": [{"rect": [0, 40, 64, 8]}], "bounce": )" + bounce +
                                       R"(, "map": {"file": "w.ldtk")" +
                                       (chosen.empty() ? "" : R"(, "level": ")" + chosen + '"') + "}}");
    }

    [[nodiscard]] Names bakeFolders() const {
        Names names = folder.list();
        std::erase_if(names, [](const std::string& name) { return !name.ends_with(".lightmap"); });
        return names;
    }

    /// To the commands, and to the game.
    void expectFresh(const std::string& level) const {
        const std::string arguments = "level.json" + (level.empty() ? "" : " --level " + level);
        expectStatus(0, "lightbake bake --check " + arguments + " && lightbake validate " + arguments);
#ifdef LIGHTBAKE_HAS_RUNTIME
        LightManager lights;
        const Result result = lights.loadFromFile(folder / "level.json", {.mapLevel = level});
        for (const Diagnostic& found : result.diagnostics) EXPECT_EQ(found.severity, Severity::Note) << found;
#endif
    }

    /// 0.1.0 put every bake of a level file in NAME.lightmap, and did not note its LDtk level.
    void bakeAsFirstRelease(const std::string& options) const {
        bake(options + " -o level.lightmap");
        const std::string file = "level.lightmap/manifest.json";
        const std::string text = folder.read(file);
        if (text.find("map_level") != std::string::npos) folder.write(file, withoutLine(text, "map_level"));
    }
};

TEST_F(LdtkBake, EachLevelHasAFolderHoweverItIsNamed) {
    writeLevel();
    bake("--level L0");
    EXPECT_THAT(expectStatus(1, "lightbake bake --check level.json --level L1"),
                testing::HasSubstr("bake level.json --level L1"));
    for (const std::string name : {"L1", "l1", "i1", "World/L1"}) bake("--level " + name);
    EXPECT_EQ(bakeFolders(), (Names{"level.L0.lightmap", "level.L1.lightmap"}));
    for (const char* name : {"L0", "L1", "i0"}) expectFresh(name);
    expectStatus(0, "lightbake validate level.json");
}

TEST_F(LdtkBake, TheFilesOwnLevelKeepsThePlainFolder) {
    writeLevel("i0");
    bake("--level L0");
    bake("--level L1");
    bake();
    EXPECT_EQ(bakeFolders(), (Names{"level.L1.lightmap", "level.lightmap"}));
    for (const char* name : {"", "L0", "L1"}) expectFresh(name);
}

TEST_F(LdtkBake, AFileThatComesToNameABakedLevelGoesOnWithThatBake) {
    writeLevel();
    bake("--level L1");
    writeLevel("L1", "0.3");
    bake();
    EXPECT_EQ(bakeFolders(), (Names{"level.L1.lightmap"}));
    expectFresh("");
}

TEST_F(LdtkBake, ValidateTellsAnotherLevelsBakeFromAStaleOne) {
    writeLevel("L0", "0");
    bake();
    expectStatus(0, "lightbake validate level.json --level L1");
    writeLevel("L1", "0");
    expectStatus(1, "lightbake validate level.json");
    bake();
    EXPECT_EQ(bakeFolders(), (Names{"level.lightmap"}));
}

TEST_F(LdtkBake, NamesThatAFolderCannotTellApartDoNotCollide) {
    writeProject({{"A", {"Cave", "cave", "A_Hall", "Hall", "é", "è"}}, {"B", {"Hall"}}});
    writeLevel();
    for (const std::string file : {"level.json", "w.ldtk"}) {
        for (const std::string check : {"", " --check"}) {
            for (int index = 0; index < 7; ++index) {
                expectStatus(0, fmt::format("lightbake bake {} --level i{}{}", file, index, check));
            }
        }
    }
    std::set<std::string> folded;
    for (const std::string& name : bakeFolders()) folded.insert(lowerCase(name));
    EXPECT_EQ(folded.size(), 14U);
}

TEST_F(LdtkBake, OneLevelIsNotBakedOverAnotherInANamedFolder) {
    writeLevel();
    bake("--level L0 -o out");
    EXPECT_THAT(expectStatus(2, "lightbake bake level.json --level L1 -o out"), testing::HasSubstr("level \"L0\""));
}

TEST_F(LdtkBake, BakesOfTheFirstReleaseAreFoundAndKept) {
    writeLevel("L0");
    bakeAsFirstRelease("");
    expectFresh("");

    writeLevel();
    bakeAsFirstRelease("--level L0");
    bake("--level L1");
    for (const char* name : {"L0", "L1"}) expectFresh(name);

    writeProject({{"A", {"Hall"}}, {"B", {"Hall"}}});
    expectStatus(
        0, "lightbake bake w.ldtk --level A/Hall -o w.A_Hall.lightmap && lightbake bake w.ldtk --level i0 --check");
}

TEST_F(LdtkBake, ALevelFileIsNotMisledByTheBakeOfItsMap) {
    writeLevel("L0");
    std::filesystem::rename(folder / "level.json", folder / "w.lights.json");
    expectStatus(0, "lightbake bake w.ldtk w.lights.json --level L0");
    EXPECT_EQ(bakeFolders(), (Names{"w.L0.lightmap", "w.lightmap"}));
    expectStatus(0, "lightbake bake w.ldtk w.lights.json --level L0 --check");
}

using LeftOverBakes = BakedLevel;

TEST_F(LeftOverBakes, AreFoundAfterTheLastStateAndTheDayAreGone) {
    folder.write("level.json", R"({"size": [9, 9], "states": {"cut": {"ambient": "red"}},
        "day": [{"hour": 6, "ambient": "blue"}, {"hour": 18, "ambient": "lime"}]})");
    bake("--state cut");
    bake("--hour 18");
    folder.write("level.json", R"({"size": [9, 9]})");
    const std::string report = expectStatus(1, "lightbake validate level.json");
    EXPECT_THAT(report, testing::HasSubstr("a state that the level no longer has"));
    EXPECT_THAT(report, testing::HasSubstr("no longer has a day"));
}

using Sidecars = BakedLevel;

TEST_F(Sidecars, DoNotBlockTheRecipeForAMergeConflictAndAreNeverDeleted) {
    bake();
    const std::string tile = manifest().tiles(BakeLayer::Light).at(0).file;
    const std::vector<std::string> names{".DS_Store",          "Thumbs.db",          "desktop.ini",
                                         "._" + tile,          ".gitkeep",           ".gitattributes",
                                         "manifest.json.orig", "manifest.json~HEAD", "manifest_BASE_4711.json",
                                         "manifest.json.meta", tile + ".import",     tile + ".meta"};
    for (const std::string& name : names) folder.write("level.lightmap/" + name, "theirs");
    edit("#202030", "#404040");
    ASSERT_TRUE(std::filesystem::remove(folder / "level.lightmap/manifest.json"));
    expectStatus(0, "lightbake bake level.json && lightbake bake level.json --check");
    const Files files = filesIn();
    EXPECT_FALSE(files.contains(tile));
    for (const std::string& name : names) EXPECT_EQ(files.at(name), "theirs") << name;
}

TEST_F(Sidecars, DoNotMakeAFolderOfArtOurs) {
    for (const char* name : {"art/.DS_Store", "art/hero.png", "art/hero.png.import"}) folder.write(name, "theirs");
    EXPECT_THAT(expectStatus(2, "lightbake bake level.json -o art"), testing::HasSubstr("\"hero.png"));
}

}  // namespace
}  // namespace lightbake::test
