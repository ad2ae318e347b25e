// The requests about files that are not open.
#include <gmock/gmock.h>

#include "editor.hpp"
#include "image/png_writer.hpp"
#include "support/random_art.hpp"

namespace lightbake::lsp {
namespace {

TEST(Identify, ClaimsLevelsAndWhatTheyIncludeButNoOtherFile) {
    const std::vector<std::tuple<std::string, std::string, Json>> files{
        {"cave.json", "// A cave\n{\"ambient\": \"#222\", \"include\": [\"torches.txt\", \"more.json\"]}", "level"},
        {"torches.txt", "9 9", "list"},
        {"more.json", "[]", "level"},
        {"scores.txt", "9 9", nullptr},
        {"package.json", R"({"name": "game", "version": "3"})", nullptr},
        {"house.json", R"({"rooms": 3, "doors": 4, "lights": []})", nullptr},
        {"empty.json", "{}", nullptr}};
    Editor editor;
    for (const auto& [name, text, kind] : files) editor.folder.write(name, text);
    for (const auto& [name, text, kind] : files) EXPECT_EQ(editor.askOurs("identify", name).at("result"), kind) << name;
    EXPECT_TRUE(editor.askOurs("identify", "absent.json").at("result").is_null());
}

TEST(NewLevel, WritesWhatInitWritesAndReplacesNothing) {
    Editor editor;
    image::Image art = test::bumpNormals({64, 48});
    for (const char* name : {"a/room.png", "b/room.png"})
        editor.folder.write(name, image::encodePng(art.rows(), false));
    ASSERT_EQ(editor.folder.run("lightbake init b/room.png").status, 0);
    EXPECT_EQ(editor.askOurs("newLevel", "a/room.png")["result"], uriOfPath(editor.folder / "a/room.lights.json"));
    EXPECT_EQ(editor.folder.read("a/room.lights.json"), editor.folder.read("b/room.lights.json"));

    EXPECT_THAT(editor.askOurs("newLevel", "a/room.png")["error"].dump(), testing::HasSubstr("there already"));
    editor.folder.write("broken.tmx", "<map");
    EXPECT_EQ(editor.askOurs("newLevel", "broken.tmx")["error"]["code"], -32803);
}

}  // namespace
}  // namespace lightbake::lsp
