#include <gtest/gtest.h>

#include <lightbake/diagnostic.hpp>
#include <lightbake/json.hpp>
#include <nlohmann/json.hpp>
#include <random>

#include "formats/loading.hpp"

namespace lightbake::test {
namespace {

nlohmann::json copyOf(JsonValue value) {
    nlohmann::json copy;
    if (value.is(JsonKind::Boolean)) copy = value.boolean();
    if (value.is(JsonKind::Number)) copy = value.number();
    if (value.is(JsonKind::String)) copy = value.string();
    if (value.is(JsonKind::Array)) copy = nlohmann::json::array();
    if (value.is(JsonKind::Object)) copy = nlohmann::json::object();
    for (const JsonValue item : value.items()) copy.push_back(copyOf(item));
    for (const JsonMember member : value.members()) copy[std::string(member.name.string())] = copyOf(member.value);
    return copy;
}

TEST(Json, AgreesWithAStrictParserOnDamagedText) {
    const std::string sample =
        R"({"a": [1, -2.5e3, true, null, {"é": "x\n\u00e9\ud83d\ude00"}], /* c */ "b": {}, "c": [[]]})";
    constexpr std::string_view letters = "{}[]\",:\\/* \n01-.etx";
    std::mt19937 random(7);
    int accepted = 0;
    for (int round = 0; round < 20'000; ++round) {
        std::string text = sample;
        for (auto edits = random() % 3; edits > 0; --edits) {
            const std::size_t at = random() % text.size();
            if ((text[at] & 0x80) == 0)
                text.replace(at, random() % 2, random() % 2, letters[random() % letters.size()]);
        }
        const JsonDocument ours(text);
        const auto strict = nlohmann::json::parse(text, nullptr, false, true);
        if (!strict.is_discarded()) {
            ++accepted;
            ASSERT_TRUE(ours.problems().empty()) << text;
            ASSERT_EQ(copyOf(ours.root()), strict) << text;
        } else if (ours.problems().empty()) {
            // All that we take beyond it is a trailing comma.
            ASSERT_TRUE(text.find(",]") != std::string::npos || text.find(",}") != std::string::npos ||
                        text.find(", ]") != std::string::npos || text.find(", }") != std::string::npos)
                << text;
            ASSERT_EQ(copyOf(ours.root()), nlohmann::json::parse(ours.root().compact())) << text;
        }
    }
    EXPECT_GT(accepted, 5000);
}

TEST(Json, NamesEachSlipAndGoesOnWhereItCan) {
    const std::vector<std::array<const char*, 3>> cases{
        {R"([{"x": 1 "y": 2} {"x": 1, "y": 9e9}])", "syntax<1> syntax<}> limit-exceeded<9e9>", "type , here"},
        {R"([{x: 1, 'y': 2}])", "syntax<x> syntax<'y'>", R"(type "x")"},
        {R"([{“x”: 1, "y": 2}])", "syntax<“x”>", R"(type "x")"},
        {R"([{"x": .5, "y": 2}])", "syntax<.5>", "type 0.5"},
        {R"([{"x": 1, "y": 2, "shadows": False}])", "syntax<False>", "type false"},
        {R"([{"x": 1, "y": 2, "color": #fff}])", "syntax<#fff>", R"(text goes in straight double quotes: "#fff")"},
        {R"([{"x" = 1, "y": 2}])", R"(syntax<"x">)", R"(type "key": value)"},
        {R"([{"x": "y": 2}])", "syntax<:>", "type one"},
        {R"([{"x": 1,, "y": 1e999}])", "syntax<,> syntax<1e999>", "delete it"},
        {"# note\n[]", "syntax<#>", "type //"},
        {R"({"background": "art\map.png"})", R"(syntax<"art\map.png">)", R"(type a backslash as \\, or use /)"},
        {R"([{"x": 1, "y": 2, {"x": 3, "y": 4}])", "syntax<{>", "add the } that ends it"},
        {R"({"lights": [{"x": 1, "y": 2}, "walls": []})", "syntax<[>", "add the ] that ends it"},
        {"{\"ambient\": \"red,\n\"lights\": []}", R"(syntax<"red,>)", "end it with \""},
        {"{} /* open", "syntax</*>", "end it with */"},
        {"{}}", "syntax<}>", "look for a bracket too many above"},
        {"", "syntax<>", R"(the smallest level is {"lights": []})"},
    };
    for (const auto& [text, faults, help] : cases) {
        const LoadedLevel loaded = loadJson(text);
        ASSERT_EQ(faultsOf(loaded), faults) << text;
        EXPECT_EQ(loaded.diagnostics.front().help, help) << text;
    }
}

TEST(Diagnostic, UnderlinesTheValueAfterTabsAndWideLetters) {
    const LoadedLevel loaded = loadJson("[\r\n\t{\"id\": \"é灯\", \"x\": \"far\", \"y\": 0}]");
    ASSERT_EQ(loaded.diagnostics.size(), 1);
    EXPECT_EQ(formatDiagnostic(loaded.diagnostics[0]),
              "level.json:2:20: error: \"x\" takes a number, not \"far\" [bad-value]\n"
              "  2 |     {\"id\": \"é灯\", \"x\": \"far\", \"y\": 0}]\n"
              "    |                        ^^^^^\n"
              "  help: type a number\n");
}

TEST(Diagnostic, KeepsALevelsTextFromSteeringTheTerminal) {
    EXPECT_EQ(printable("a\x1b[2J\n\xc2\x9b\xff é"), "a\\u001b[2J\\n\\u009b\ufffd é");
    EXPECT_EQ(printable("##[error]"), "##\\u005berror]");
    const LoadedLevel loaded = loadList("1 2 preset=\x1b[31m\n");
    ASSERT_FALSE(loaded);
    EXPECT_EQ(formatDiagnostic(loaded.diagnostics[0]).find('\x1b'), std::string::npos);
}

TEST(Diagnostic, StaysShortAndExactOnOneLongLine) {
    const std::string light = R"({"x":1,"y":2,"group":"é","raduis":3},)";
    const LoadedLevel loaded = loadJson("[" + repeated(light, 5000) + "]");
    ASSERT_EQ(loaded.diagnostics.size(), 101);
    EXPECT_EQ(loaded.diagnostics.back().message, "4900 more like this are not listed");
    EXPECT_EQ(loaded.fixes.size(), 5000);
    const Location last = locate(loaded.sources, loaded.fixes.back().span);
    EXPECT_EQ(last.column, 2 + 4999 * (light.size() - 1) + 25);
    EXPECT_LT(last.lineText.size(), 250);
}

}  // namespace
}  // namespace lightbake::test
