#include <gmock/gmock.h>

#include "editor.hpp"

namespace lightbake::lsp {
namespace {

class HandleClient : public Editor {
public:
    /// Names the light that the preview has at `x`, for a move by this much.
    Json lightAt(double x, int dx = 0, int dy = 0) {
        const Json size{{"width", 16}, {"height", 16}};
        const Json drawn = askOurs("preview", "level.json", {{"size", size}})["result"]["drawn"];
        for (const Json& light : drawn.at("lights")) {
            if (light["x"] == x)
                return {{"revision", drawn["revision"]}, {"light", light["index"]}, {"dx", dx}, {"dy", dy}};
        }
        throw std::invalid_argument("no light is there");
    }

    /// Applies a move to ASCII text of one line.
    std::string afterMove(const Json& move, const std::string& name, std::string text) {
        const Json change = askOurs("moveLight", "level.json", move).at("result")["documentChanges"].at(0);
        EXPECT_EQ(change["textDocument"]["uri"], uriOfPath(folder / name));
        for (auto edit = change["edits"].rbegin(); edit != change["edits"].rend(); ++edit) {
            const std::size_t begin = (*edit)["range"]["start"]["character"];
            const std::size_t end = (*edit)["range"]["end"]["character"];
            text.replace(begin, end - begin, (*edit)["newText"].get<std::string>());
        }
        return text;
    }

    std::string refusalOf(const Json& move) {
        return askOurs("moveLight", "level.json", move).at("error").at("message");
    }
};

TEST(LightHandles, AMoveChangesOnlyTheNumbersInTheirOwnFileAndUnits) {
    HandleClient editor;
    const std::string level = R"({"lights": [{"y":  20, "x": 10.5}], "include": [{"file": "a.txt", "scale": 16}]})";
    editor.folder.write("a.txt", "3 4 red # by the door");
    editor.open("level.json", level);
    EXPECT_EQ(editor.afterMove(editor.lightAt(10.5, 100, -3), "level.json", level),
              R"({"lights": [{"y":  17, "x": 110.5}], "include": [{"file": "a.txt", "scale": 16}]})");
    EXPECT_EQ(editor.afterMove(editor.lightAt(48, 8, 0), "a.txt", "3 4 red # by the door"), "3.5 4 red # by the door");
}

TEST(LightHandles, TieALightToItsLine) {
    HandleClient editor;
    editor.open("level.json",
                "{\"lights\": [\n  {\"x\": 1, \"y\": 1}, {\"x\": 2, \"y\": 1},\n  {\"x\": 3, \"y\": 1}\n]}");
    const auto markedAt = [&editor](int line, int character) {
        const Json position{{"line", line}, {"character", character}};
        const Json reply = editor.askOurs("lightsAt", "level.json", {{"position", position}});
        std::vector<int> places;
        for (const Json& light : reply.at("result")) places.push_back(light["x"]);
        return places;
    };
    EXPECT_THAT(markedAt(1, 25), testing::ElementsAre(2));
    EXPECT_THAT(markedAt(1, 0), testing::ElementsAre(1, 2));
    EXPECT_THAT(markedAt(0, 3), testing::IsEmpty());
    EXPECT_EQ(editor.askOurs("locateLight", "level.json", editor.lightAt(3))["result"]["range"]["start"],
              (Json{{"line", 2}, {"character", 2}}));
}

TEST(LightHandles, RefuseAMoveThatCouldEditTheWrongText) {
    using testing::HasSubstr;
    HandleClient editor;
    editor.open("level.json", R"({"lights": [{"x": 5, "y": 5}]})");
    EXPECT_THAT(editor.refusalOf(editor.lightAt(5, 1'000'000)), HasSubstr("that far"));
    Json move = editor.lightAt(5, 1);
    move["light"] = 1;
    EXPECT_THAT(editor.refusalOf(move), HasSubstr(R"("light" must be)"));
    move["light"] = 0;
    editor.type("level.json", R"({"lights": [{"x": 9, "y": 9}, {"x": 5, "y": 5}]})");
    EXPECT_THAT(editor.refusalOf(move), HasSubstr("has changed"));
    editor.type("level.json", "{");
    EXPECT_THAT(editor.refusalOf(move), HasSubstr("has errors"));

    editor.folder.write("a.tmx", R"(<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
        <objectgroup name="lights"><object id="1" type="light" x="20" y="20"><point/></object></objectgroup></map>)");
    editor.type("level.json", R"({"map": "a.tmx"})");
    EXPECT_THAT(editor.refusalOf(editor.lightAt(20, 1)), HasSubstr("map's editor"));
}

}  // namespace
}  // namespace lightbake::lsp
