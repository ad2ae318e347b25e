#include <gtest/gtest.h>

#include <algorithm>
#include <lightbake/parse_color.hpp>
#include <lightbake/source_io.hpp>
#include <random>

#include "authoring/source_edits.hpp"
#include "lsp/features.hpp"
#include "lsp/positions.hpp"
#include "support/workspace.hpp"

namespace lightbake::lsp {
namespace {

/// A document in a project of its own, with the cursor where its text had a `|`.
struct Typing {
    Typing(const test::Workspace& folder, const std::string& name, std::string typed) : text(std::move(typed)) {
        cursor = static_cast<std::uint32_t>(std::min(text.find('|'), text.size()));
        text.erase(cursor, 1);
        project.setWorkspace({folder.path()});
        project.open(uriOfPath(folder / name), text, 1);
        document = project.find(folder / name);
        level = project.levelOf(*document);
    }

    std::string text;
    std::uint32_t cursor = 0;
    Project project;
    const Document* document = nullptr;
    const Analysis* level = nullptr;
};

TEST(Outline, ListsALightOnceHoweverOftenItsFileIsIncluded) {
    const test::Workspace folder;
    folder.write("a.txt", "");
    folder.write("owner.json", R"({"include": ["a.txt", {"file": "a.txt", "offset": [50, 0]}]})");
    const Typing typing(folder, "a.txt", "1 2 red\n3 4 blue\n");
    ASSERT_EQ(typing.level->loaded().level.lights.size(), 4);
    EXPECT_EQ(outline(*typing.document, typing.level).size(), 2);
    EXPECT_EQ(swatches(*typing.document, typing.level).size(), 2);
}

TEST(Outline, NamesAKeyframeByItsHour) {
    const test::Workspace folder;
    const Typing typing(folder, "a.json", R"({"day": [{"hour": 6.5}]})");
    EXPECT_EQ(outline(*typing.document, typing.level).at(0).children.at(0).name, "hour 6.5");
}

TEST(Completion, OffersWhatFitsInHalfTypedText) {
    const test::Workspace folder;
    folder.write("art/map.png", "");
    folder.write("art/LICENSE", "");
    folder.write("art/game.tiled-project", "");
    folder.write("owner.json", R"({"presets": {"torch": {}}, "include": ["a.txt"]})");
    // A file, its text, the label to pick, and the text after it. No text: the label must not be offered.
    const std::vector<std::array<const char*, 4>> cases{
        {"a.json", R"({"amb|)", "ambient", R"({"ambient": )"},
        {"a.json", R"({|})", "lights", R"({"lights": })"},
        {"a.json", R"({"am|bt": "red"})", "ambient", R"({"ambient": "red"})"},
        {"a.json", R"([{"x": 1, "|"}])", "radius", R"([{"x": 1, "radius": }])"},
        {"a.json", R"([{"x": 1, ra| "y": 2}])", "radius", R"([{"x": 1, "radius":  "y": 2}])"},
        {"a.json", R"([{"x": 1, "ra| "y": 2}])", "radius", R"([{"x": 1, "radius":  "y": 2}])"},
        {"a.json", R"([{"x": 1, "|, "y": 2}])", "y", ""},
        {"a.json", R"([{"x": 1, |)", "x", ""},
        {"a.json", R"([{"x": 1, |)", "ambient", ""},
        {"a.json", R"({"walls": [{|)", "polygon", R"({"walls": [{"polygon": )"},
        {"a.json", R"({"defaults": {"flicker": {"|)", "speed", R"({"defaults": {"flicker": {"speed": )"},
        {"a.json", R"([{"shape": "la|}])", "laser", R"([{"shape": "laser"}])"},
        {"a.json", R"([{"shadows": |}])", "false", R"([{"shadows": false}])"},
        {"a.json", R"([{"cycle": {"colors": ["red", "|"]}}])", "teal", R"([{"cycle": {"colors": ["red", "teal"]}}])"},
        {"a.json", R"({"lights": [{"preset": "|}], "presets": {"Lamp": {}}})", "lamp",
         R"({"lights": [{"preset": "lamp"}], "presets": {"Lamp": {}}})"},
        {"a.json", R"({"background": "art/|"})", "art/map.png", R"({"background": "art/map.png"})"},
        {"a.json", R"({"walls": [{"mask": "art/|"}]})", "art/map.png", R"({"walls": [{"mask": "art/map.png"}]})"},
        {"a.json", R"({"map": {"walls": [{"outline": |)", "art", R"({"map": {"walls": [{"outline": "art")"},
        {"a.json", R"({"map": {"zones": [{"defaults": {|)", "min", R"({"map": {"zones": [{"defaults": {"min": )"},
        {"a.json", R"({"map": {"walls": [{"defaults": {|)", "rect", ""},
        {"a.json", R"({"map": {"project": "art/|)", "art/map.png", ""},
        {"a.json", R"({"map": {"project": "art/|)", "art/game.tiled-project",
         R"({"map": {"project": "art/game.tiled-project")"},
        {"a.json", R"({"include": [{"off|)", "offset", R"({"include": [{"offset": )"},
        {"a.json", R"({"include": ["art/|"]})", "art/map.png", ""},
        {"a.json", R"({"include": ["art/|"]})", "art/LICENSE", ""},
        {"a.json", R"({"include": ["|"]})", "owner.json", R"({"include": ["owner.json"]})"},
        {"a.json", R"({"rules": {"|)", "tiny-light", R"({"rules": {"tiny-light": )"},
        {"a.json", R"({"rules": {"tiny-light": |)", "off", R"({"rules": {"tiny-light": "off")"},
        {"a.json", R"({"map": {"fields": {"radius": {|)", "from", R"({"map": {"fields": {"radius": {"from": )"},
        {"a.json", R"({"data": {"|)", "ambient", ""},
        {"a.json", "{ // amb|\n}", "ambient", ""},
        {"a.txt", "1 2 rad|\n", "radius", "1 2 radius=\n"},
        {"a.txt", "1 2 red |", "flicker.amount", "1 2 red flicker.amount="},
        {"a.txt", "1 2 preset=|", "torch", "1 2 preset=torch"},
        {"a.txt", "1 2 shape=b| id=a", "beam", "1 2 shape=beam id=a"},
        {"a.txt", "x,y,|\n1,2", "radius", "x,y,radius\n1,2"},
        {"a.txt", "x,y,id,preset\n1,2,,|", "torch", "x,y,id,preset\n1,2,,torch"},
        {"a.txt", "1 2 # rad|", "radius", ""},
    };
    for (const auto& [name, text, label, expected] : cases) {
        const Typing typing(folder, name, text);
        const Completions found = complete(*typing.document, typing.level, typing.cursor);
        const auto item = std::ranges::find(found.items, label, &Completion::label);
        EXPECT_EQ(item == found.items.end() ? "" : applyEdits(typing.text, {{found.span, item->text}}), expected)
            << text;
    }
}

TEST(Colors, KeepTheirSpelling) {
    const std::vector<std::array<const char*, 3>> cases{
        {R"("#ffa040")", "#3366cc", R"("#3366cc")"},
        {"#FA4", "#3366cc", "#36C"},
        {"#fa4", "#3366cd80", "#3366cd80"},
        {"#ffa040ff", "#3366cc", "#3366ccff"},
        {R"("orange")", "#008080", R"("teal")"},
        {R"("orange")", "#008081", R"("#008081")"},
        {R"("2700K")", "4000K", R"("4000K")"},
        {R"("2700K")", "#00ff00", R"("#00ff00")"},
        {R"-("rgb(255, 160, 64)")-", "#3366cc80", R"-("rgb(51, 102, 204, 0.502)")-"},
        {"rgb(100% 0% 20%)", "#3366cc33", "rgb(20% 40% 80% / 0.2)"},
        {"[1, 0.6, 0.2]", "#3366cc", "[0.2, 0.4, 0.8]"},
        {"[255,160,64,128]", "#3366cc33", "[51,102,204,51]"},
        {"[255, 160, 64]", "#010100", "[0.004, 0.004, 0]"},
        {"[255, 160, 64]", "#3366cc33", "[51, 102, 204, 0.2]"},
        {R"({"b": 64, "g": 160, "r": 255})", "#3366cc33", R"({"b": 204, "g": 102, "r": 51, "a": 0.2})"},
        {"255  160 64", "#3366cc", "51  102 204"},
        {"1;0,6;0,2", "#3366cc", "0,2;0,4;0,8"},
    };
    for (const auto& [typed, picked, expected] : cases)
        EXPECT_EQ(spellings(*parseColor(picked).color, typed).at(0), expected);
}

TEST(Colors, EveryOfferedSpellingReadsBackAsThePickedColour) {
    std::mt19937 random(3);
    for (const char* typed :
         {R"("#fff")", R"("red")", R"-("rgb(9, 9, 9)")-", "[1, 1, 1]", "[9, 9, 9, 9]", R"({"r": 9, "g": 9, "b": 9})"}) {
        for (int round = 0; round < 100; ++round) {
            const auto channel = [&] { return static_cast<float>(random() % (round % 2 == 0 ? 256 : 4)) / 255; };
            const Color picked{channel(), channel(), channel(), round % 3 == 0 ? 1 : channel()};
            for (const std::string& way : spellings(picked, typed)) {
                const ParsedColor read = parseColor(JsonDocument(way).root());
                ASSERT_EQ(read ? toHex(*read.color) : read.message, toHex(picked)) << way;
            }
        }
    }
}

TEST(Colors, AreFoundOnlyWhereAKeyTakesOne) {
    const test::Workspace folder;
    const std::vector<std::array<const char*, 3>> cases{
        {"a.json",
         R"({"ambient": [0, 0, 1], "data": {"color": "red"}, "lights": [{"id": "red", "Colour": "red", "cycle": ["tan", "no"])",
         R"([0, 0, 1]=#0000ff "red"=#ff0000 "tan"=#d2b48c )"},
        {"a.txt", "1 2 255 0  0\n1 2 color=teal\n1 2 #no\n", "255 0  0=#ff0000 teal=#008080 "},
        {"a.csv", "x,y,b,g,r\n1,2,255,0,0\n", ""},
    };
    for (const auto& [name, text, expected] : cases) {
        const Typing typing(folder, name, text);
        std::string seen;
        for (const auto& [span, color] : swatches(*typing.document, typing.level)) {
            seen += typing.text.substr(span.begin, span.end - span.begin) + "=" + toHex(color) + " ";
        }
        EXPECT_EQ(seen, expected);
    }
}

TEST(Features, KeepWithinTheTextAtEveryPlaceOfEveryPrefix) {
    const test::Workspace folder;
    const std::vector<std::pair<std::string, std::string>> samples{
        {"a.json",
         R"({"rules":{"overdraw":{"a":1}},"presets":{"p":{"color":{"r":1,"g":0,"b":0}}},"lights":[{"id":"a","cycle":["red"]}]})"},
        {"b.json", "[{\"shape\": \"la\r\n\"color\": [1,\n0], \"preset\":\n\"a\\\nb\"}]"},
        {"b.csv", "x,y,shape\r1,2,\"la\rser\"\r\n1,2,(a\nb)"},
        {"a.csv", "# c\nx;y;r;g;b;id\n1;2,5;1;1;0;\"a;b\";shape = star;\"  spin=1\"\n"}};
    for (const auto& [name, text] : samples) {
        for (std::size_t size = 0; size <= text.size(); ++size) {
            const Typing typing(folder, name, text.substr(0, size));
            for (const Symbol& symbol : outline(*typing.document, typing.level)) {
                EXPECT_TRUE(symbol.span.begin <= symbol.nameSpan.begin && symbol.nameSpan.end <= symbol.span.end &&
                            symbol.span.end <= size);
            }
            for (std::uint32_t at = 0; at <= size; ++at) {
                const Completions found = complete(*typing.document, typing.level, at);
                ASSERT_TRUE(found.items.empty() ||
                            (found.span.begin <= at && at <= found.span.end && found.span.end <= size))
                    << typing.text << " at " << at;
                const std::string replaced = typing.text.substr(found.span.begin, found.span.end - found.span.begin);
                ASSERT_TRUE(found.items.empty() || replaced.find_first_of("\r\n") == std::string::npos) << replaced;
                const auto tip = hover(*typing.document, typing.level, at);
                ASSERT_TRUE(!tip || tip->span.end <= size);
            }
        }
    }
}

}  // namespace
}  // namespace lightbake::lsp
