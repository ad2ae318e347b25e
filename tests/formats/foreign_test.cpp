#include <fmt/core.h>
#include <gmock/gmock.h>

#include "loading.hpp"

namespace lightbake::test {
namespace {

struct ForeignFile {
    std::string name;
    std::string text;
    std::string called;
};

TEST(ForeignFiles, GetOneErrorThatNamesThem) {
    const std::string foundry =
        R"({"name": "Hut", "grid": {"size": 100}, "lights": [{"_id": "a", "x": 2, "y": 2, "config": {"dim": 10}}]})";
    for (const auto& [name, text, called] : std::initializer_list<ForeignFile>{
             {"a.json", foundry, "Foundry"},
             {"a.json", "[" + foundry + "]", "Foundry"},
             {"scenes.db", fmt::format("{0}\n{0}", foundry), "Foundry"},
             {"a.json", R"({"grid": 100, "lights": [{"x": 1, "y": 1, "dim": 9, "bright": 3}]})", "Foundry"},
             {"a.json", R"({"lights": [], "walls": [{"c": [0, 0, 9, 9], "door": 0}]})", "Foundry"},
             {"a.json", R"({"grid": 100, "tokenVision": true, "lights": [], "walls": []})", "Foundry"},
             {"a.tscn", "[gd_scene format=3]\n\n[node name=\"Lamp\"]\nposition = Vector2(8, 8)\n", "Godot scene"},
             {"a.scn", std::string("RSRC\0\0", 6), "Godot scene"},
             {"a.unity", "%YAML 1.1\r\n%TAG !u! tag:unity3d.com,2011:\r\n--- !u!29 &1\r\n", "Unity"},
             {"a.xlsx", std::string("PK\3\4\0", 5), "spreadsheet"},
             {"a.tsx", "<?xml version=\"1.0\"?>\n<tileset name=\"a\"/>\n", "XML"},
             {"a.json", "```json\n{}\n```\n", "Markdown"},
             {"a.tsj", R"({"type": "tileset", "version": "1.10", "tilewidth": 16})", "Tiled tileset"},
             {"a.world", R"({"type": "world", "maps": []})", "Tiled world"},
             {"a.ldtkl", R"({"identifier": "L", "layerInstances": []})", "LDtk project"},
             {"a.csv", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n", "Git LFS"}}) {
        const Texts texts{{name, text}, {"including.json", R"({"include": ")" + name + "\"}"}};
        for (const std::string& first : {name, std::string("including.json")}) {
            const LoadedLevel loaded = loadTexts(first, texts);
            EXPECT_FALSE(loaded) << text;
            ASSERT_EQ(loaded.diagnostics.size(), 1U) << text;
            EXPECT_THAT(loaded.diagnostics[0].message, testing::HasSubstr(called));
        }
    }
}

TEST(ForeignFiles, AreNamedWhenGivenAsAMap) {
    const LoadedLevel loaded =
        loadTexts("a.json", {{"a.json", R"({"map": "a.tscn"})"}, {"a.tscn", "[gd_scene format=3]"}});
    ASSERT_EQ(loaded.diagnostics.size(), 1U);
    EXPECT_THAT(loaded.diagnostics[0].message, testing::HasSubstr("Godot scene"));
}

TEST(ForeignFiles, AGamesOwnFilesAreNotTakenForThem) {
    EXPECT_EQ(loadTexts("a.scn", {{"a.scn", "10 20\n"}}).level.lights.size(), 1U);
    for (const char* rest : {R"("name": "Hut", "width": 9, "grid": 16)", R"("type": "tileset")"}) {
        EXPECT_TRUE(loadJson(std::string(R"({"lights": [{"_id": 1, "x": 1, "y": 1}], )") + rest + "}")) << rest;
    }
}

}  // namespace
}  // namespace lightbake::test
