#include <gtest/gtest.h>

#include <lightbake/source_io.hpp>

#include "authoring/source_edits.hpp"
#include "formats/loading.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

namespace fs = std::filesystem;

TEST(Files, ALevelThatCannotBeOpenedIsNotAMissingFile) {
    const Workspace folder;
    EXPECT_EQ(faultsOf(loadLevel(folder / "none.json")), "cannot-read<>");
    EXPECT_EQ(faultsOf(loadLevel(folder.path())), "cannot-read<>");
    EXPECT_EQ(faultsOf(loadLevel(folder.write("art.png", "\x89PNG"))), "usage<>");

    const auto level = folder.write("level.json", R"({"background": "art.jpg"})");
    const LoadedLevel loaded = loadLevel(level);
    ASSERT_EQ(faultsOf(loaded), R"(missing-file<"art.jpg">)");
    EXPECT_EQ(loaded.diagnostics[0].help, R"(did you mean "art.png"?)");
    EXPECT_EQ(loaded.inputs, (std::vector{level, folder / "art.jpg"}));
    EXPECT_EQ(faultsOf(loadLevel(level, {.needsArt = false})), "");
}

TEST(Files, NamedFilesStayInsideTheOutermostWorkTree) {
    const Workspace folder;
    folder.write("outside.txt", "1 2");
    folder.write("game/.git/HEAD", "");
    folder.write("game/shared.txt", "1 2");
    folder.write("game/mod/.git", "gitdir: elsewhere");
    const auto codeFor = [&](const std::string& name, const fs::path& root = {}) {
        const LoadedLevel loaded =
            loadLevel(folder.write("game/mod/level.json", R"({"include": ")" + name + "\"}"), {.root = root});
        return loaded ? std::to_string(loaded.level.lights.size()) : loaded.diagnostics[0].code;
    };
    EXPECT_EQ(codeFor("../shared.txt"), "1");
    for (const char* name : {"../../outside.txt", "../../absent.txt", ".."}) {
        EXPECT_EQ(codeFor(name), "unsafe-path") << name;
    }
    EXPECT_EQ(codeFor("../../outside.txt", folder.path()), "1");
    EXPECT_EQ(codeFor("../shared.txt", folder / "game/mod/"), "unsafe-path");
    if (isPosix) {
        fs::create_symlink("../../outside.txt", folder / "game/mod/link.txt");
        fs::create_symlink("../shared.txt", folder / "game/mod/near.txt");
        ASSERT_EQ(folder.runShell("mkfifo game/mod/pipe.txt").status, 0);
        EXPECT_EQ(codeFor("near.txt"), "1");
        for (const char* name : {"link.txt", "LINK.txt", "pipe.txt"}) EXPECT_EQ(codeFor(name), "unsafe-path") << name;
        EXPECT_EQ(codeFor("link.txt", folder.path()), "1");
    }
}

TEST(Files, WrongLetterCaseIsReadOnAndFixed) {
    const Workspace folder;
    folder.write("Lists/cellar.txt", "1 2 shape=GLOW.png");
    folder.write("Lists/glow.png", "");
    const auto level = folder.write("level.json", R"({"include": ["lists\\Cellar.TXT"]})");
    const LoadedLevel loaded = loadLevel(level);
    ASSERT_EQ(faultsOf(loaded), R"(path-case<"lists\\Cellar.TXT"> path-case<GLOW.png>)");
    for (const Edit& fix : loaded.fixes) saveEdits(*loaded.sources[fix.span.file], {fix});
    EXPECT_EQ(folder.read("level.json"), R"({"include": ["Lists\\cellar.txt"]})");
    EXPECT_EQ(faultsOf(loadLevel(level)), "");
}

TEST(Files, SuppliedTextComesBeforeTheDiskAndIsAskedForOnce) {
    const Workspace folder;
    folder.write("a.txt", "1 2");
    int asked = 0;
    const auto files = [&asked](const fs::path& path) {
        asked += path.filename() == "a.txt" ? 1 : 0;
        return path.filename() == "a.txt" ? std::optional<std::string>("3 4") : std::nullopt;
    };
    const LoadedLevel loaded = loadLevel(folder.write("level.json", R"({"include": "a.txt"})"), {.files = files});
    EXPECT_EQ(loaded.level.lights.at(0).position.x, 3);
    EXPECT_EQ(asked, 1);
}

TEST(Edits, ChangeOnlyTheirBytes) {
    using namespace std::string_literals;
    const Workspace folder;
    const std::vector<std::pair<std::string, std::string>> cases{
        {"1 2 # é\r\n", "1 35 # é\r\n"},
        {"\xef\xbb\xbf"
         "1 2",
         "\xef\xbb\xbf"
         "1 35"},
        {"\xff\xfe"
         "1\0 \0"
         "2\0\x3d\xd8\x00\xde"s,
         "\xff\xfe"
         "1\0 \0"
         "3\0"
         "5\0\x3d\xd8\x00\xde"s},
        {"\xfe\xff\0"
         "1\0 \0"
         "2"s,
         "\xfe\xff\0"
         "1\0 \0"
         "3\0"
         "5"s},
    };
    for (const auto& [before, after] : cases) {
        const Edit edit{{0, 2, 3}, "35"};
        const SourceFile saved = saveEdits(readSource(folder.write("a.txt", before)), {edit, edit});
        EXPECT_EQ(folder.read("a.txt"), after);
        EXPECT_TRUE(saved.text.starts_with("1 35"));
    }
}

TEST(Edits, KeepPermissionsAndSymbolicLinks) {
    SKIP_WITHOUT_POSIX();
    const Workspace folder;
    const auto path = folder.write("a.txt", "100 2");
    const auto mode = fs::perms::owner_all | fs::perms::group_read;
    fs::permissions(path, mode);
    fs::create_symlink("a.txt", folder / "soft.txt");
    saveEdits(readSource(folder / "soft.txt"), {{{0, 0, 3}, "30"}});
    EXPECT_TRUE(fs::is_symlink(folder / "soft.txt"));
    EXPECT_EQ(fs::status(path).permissions(), mode);
    EXPECT_EQ(folder.read("a.txt"), "30 2");
    EXPECT_EQ(folder.list().size(), 2U);
}

TEST(Edits, KeepHardLinks) {
    const Workspace folder;
    const auto path = folder.write("a.txt", "30 2");
    fs::create_hard_link(path, folder / "hard.txt");
    saveEdits(readSource(path), {{{0, 0, 2}, "4"}});
    EXPECT_EQ(folder.read("hard.txt"), "4 2");
    EXPECT_EQ(folder.list().size(), 2U);
}

TEST(Edits, RefuseAMapAndAFileThatChanged) {
    const Workspace folder;
    SourceFile source = readSource(folder.write("a.txt", "1 2"));
    const std::vector<Edit> edits{{{0, 0, 1}, "9"}};
    folder.write("a.txt", "1 3");
    EXPECT_THROW(saveEdits(source, edits), Failure);
    EXPECT_EQ(folder.read("a.txt"), "1 3");
    fs::remove(folder / "a.txt");
    EXPECT_THROW(saveEdits(source, edits), Failure);
    folder.write("a.txt", "1 2");
    source.isMap = true;
    EXPECT_THROW(saveEdits(source, edits), Failure);
    EXPECT_EQ(folder.read("a.txt"), "1 2");
}

}  // namespace
}  // namespace lightbake::test
