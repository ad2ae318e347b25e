#include <gtest/gtest.h>

#include <algorithm>
#include <lightbake/file_kind.hpp>
#include <lightbake/source_io.hpp>

#include "formats/loading.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

TEST(Generated, FilesAreCurrent) {
    const Workspace folder;
    for (const auto& [command, file] : {std::pair{"lightbake schema", "schema/lightbake.schema.json"},
                                        {"lightbake schema --markdown", "docs/keys.md"}}) {
        EXPECT_TRUE(folder.run(command).out == readFile(sourceFolder() / file)) << "run: " << command << " > " << file;
    }
}

/// What python3-jsonschema says of each text: "y" or "n".
std::string verdictsOn(const std::vector<std::string>& texts) {
    const Workspace folder;
    std::string lines;
    for (const std::string& text : texts) lines += JsonDocument(text).root().compact() + "\n";
    folder.write("levels.jsonl", lines);
    const Outcome outcome =
        folder.runShell("lightbake schema > schema.json && /usr/bin/python3 " +
                        shellWord(sourceFolder() / "tests/formats/judge_by_schema.py") + " schema.json < levels.jsonl");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
}

TEST(Schema, AcceptsEverySampleAndItsExport) {
    SKIP_WITHOUT_POSIX();
    const Workspace folder;
    std::vector<std::string> texts;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(sourceFolder() / "levels")) {
        const auto& path = entry.path();
        if (kindOfFile(path) != FileKind::Json || path.filename() == "manifest.json") continue;
        texts.push_back(readSource(path).text);
        if (path.filename() == "level.json") texts.push_back(folder.run("lightbake export " + shellWord(path)).out);
    }
    ASSERT_GE(texts.size(), 8);
    EXPECT_EQ(verdictsOn(texts), std::string(texts.size(), 'y'));
}

TEST(Schema, AgreesWithTheReaderOnGoodAndBadValues) {
    SKIP_WITHOUT_POSIX();
    std::vector<std::string> texts{R"({"version": 2})",
                                   R"({"size": [0, 5]})",
                                   R"({"size": [5]})",
                                   R"({"mode": "add"})",
                                   R"({"pixel_size": 1.5})",
                                   R"({"bounce": 1})",
                                   R"({"bounce": 2})",
                                   R"({"ambeint": "red"})",
                                   R"({"lights": [{"x": 1}]})",
                                   R"({"lights": {}})",
                                   R"({"presets": {"a": {"radius": 5}}})",
                                   R"({"presets": {"a": {"radius": -5}}})",
                                   R"({"walls": [{}]})",
                                   R"({"walls": [{"rect": [0, 0, 1, 1]}]})",
                                   R"({"walls": [{"rect": [0, 0, -1, 1]}]})",
                                   R"({"walls": [{"line": [[0, 0]]}]})",
                                   R"({"walls": [{"rect": [0, 0, 1, 1], "circle": [0, 0, 1]}]})",
                                   R"({"zones": [{"circle": [0, 0, 1]}]})",
                                   R"({"zones": [{"circle": [0, 0, 1], "max": 1}]})",
                                   R"({"rules": {"a": "off", "b": {"severity": "error", "c": 1}}})",
                                   R"({"rules": {"a": "loud"}})",
                                   R"({"include": [{"scale": 2}]})",
                                   "3"};
    for (const char* keys : {R"("color": "#fa48")",
                             R"("color": "#fa")",
                             R"("colour": "teal")",
                             R"("color": "tael")",
                             R"("color": "2700K")",
                             R"("color": "500K")",
                             R"-("color": "rgb(9, 20, 30)")-",
                             R"("color": [1, 0, 0])",
                             R"("color": [300, 0, 0])",
                             R"("color": {"r": 1, "g": 0, "b": 0})",
                             R"("intensity": 8)",
                             R"("intensity": 9)",
                             R"("shape": "star")",
                             R"("shape": "round")",
                             R"("stretch": 0)",
                             R"("flicker": 0.5)",
                             R"("flicker": {"amount": 2})",
                             R"("orbit": {"period": -1})",
                             R"("orbit": {"period": 0})",
                             R"("cycle": {"colors": ["red", 3]})",
                             R"("shadows": [])",
                             R"("ignore": ["a"], "data": [{}])"}) {
        texts.push_back(std::string(R"([{"x": 1, "y": 2, )") + keys + "}]");
    }
    const std::string verdicts = verdictsOn(texts);
    ASSERT_EQ(verdicts.size(), texts.size());
    for (std::size_t i = 0; i < texts.size(); ++i) EXPECT_EQ(verdicts[i], loadJson(texts[i]) ? 'y' : 'n') << texts[i];
    EXPECT_EQ(std::ranges::count(verdicts, 'y'), 16);
}

}  // namespace
}  // namespace lightbake::test
