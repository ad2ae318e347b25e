// Runs the examples of the README and the manual.
#include <gtest/gtest.h>

#include <cctype>
#include <lightbake/load.hpp>
#include <lightbake/text.hpp>
#include <set>
#include <sstream>

#include "support/manual.hpp"

namespace lightbake::test {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> pages() {
    std::vector<fs::path> found{sourceFolder() / "README.md"};
    for (const fs::path& page : fs::directory_iterator(sourceFolder() / "docs")) {
        if (page.extension() == ".md") found.push_back(page);
    }
    return found;
}

void expectToLoad(const std::string& text, const fs::path& name) {
    const auto files = [&](const fs::path& path) { return path == name ? std::optional(text) : std::nullopt; };
    const LoadedLevel loaded = loadLevel(name, {.files = files, .useDisk = false, .needsArt = false});
    for (const Diagnostic& diagnostic : loaded.diagnostics) ADD_FAILURE() << diagnostic;
    EXPECT_FALSE(loaded.level.lights.empty()) << text;
}

TEST(Manual, LevelsAndLightListsLoadWithNoWarning) {
    int levels = 0;
    for (const fs::path& page : pages()) {
        for (const std::string& block : blocksOf(page, "jsonc")) {
            expectToLoad(block, "level.json");
            ++levels;
        }
    }
    EXPECT_GE(levels, 6);
    for (const char* language : {"text", "csv"}) {
        const auto lists = blocksOf("docs/light-lists.md", language);
        EXPECT_FALSE(lists.empty());
        for (const std::string& list : lists) expectToLoad(list, "lights.txt");
    }
}

TEST(Manual, PartsOfLevelsLackOnlyTheirFiles) {
    int parts = 0;
    for (const fs::path& page : pages()) {
        for (const std::string& block : blocksOf(page, "json")) {
            if (!block.starts_with('"')) continue;
            const Workspace work;
            for (const Diagnostic& found : loadLevel(work.write("level.json", '{' + block + '}')).diagnostics) {
                EXPECT_EQ(found.code, "missing-file") << page << '\n' << found;
            }
            ++parts;
        }
    }
    EXPECT_GE(parts, 4);
}

TEST(Manual, CommandsOnTheSamplesRun) {
    const Workspace work;
    fs::copy(sourceFolder() / "levels", work / "levels", fs::copy_options::recursive);
    int commands = 0;
    for (const fs::path& page : pages()) {
        for (const std::string& block : blocksOf(page, "sh")) {
            std::istringstream lines(block);
            for (std::string line; std::getline(lines, line);) {
                const auto has = [&](const char* part) { return line.find(part) != std::string::npos; };
                if (!line.starts_with("lightbake ") || !has(" levels") || has("--watch") || has(" view ")) continue;
                const Outcome outcome = work.run(line.substr(0, line.find(" #")));
                EXPECT_EQ(outcome.status, 0) << line << '\n' << outcome.err;
                ++commands;
            }
        }
    }
    EXPECT_GE(commands, 5);
}

/// As GitHub names them.
std::set<std::string> anchorsOf(const fs::path& page) {
    std::set<std::string> anchors;
    for (const std::string& heading : partsBetween(readFile(page), "## ", "\n")) {
        std::string anchor;
        for (const char letter : lowerCase(heading)) {
            if (letter == ' ' || letter == '-') anchor += '-';
            if (std::isalnum(static_cast<unsigned char>(letter)) != 0) anchor += letter;
        }
        anchors.insert(anchor);
    }
    return anchors;
}

TEST(Manual, LinksLeadToFilesAndHeadings) {
    for (const fs::path& page : pages()) {
        for (const std::string& link : partsBetween(readFile(page), "](", ")")) {
            // A lambda in an example has spaces between the same brackets.
            if (link.starts_with("https:") || link.find(' ') != std::string::npos) continue;
            const std::size_t mark = link.find('#');
            const fs::path target = mark == 0 ? page : page.parent_path() / link.substr(0, mark);
            ASSERT_TRUE(fs::exists(target)) << page << ": " << link;
            EXPECT_TRUE(mark == std::string::npos || anchorsOf(target).contains(link.substr(mark + 1)))
                << page << ": " << link;
        }
    }
}

}  // namespace
}  // namespace lightbake::test
