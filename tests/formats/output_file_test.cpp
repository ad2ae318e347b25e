#include <gtest/gtest.h>

#include <csignal>
#include <lightbake/output_file.hpp>

#include "authoring/temp_files.hpp"
#include "support/failure.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

TEST(OutputFile, IsWrittenWholeOrNotAtAll) {
    const Workspace workspace;
    const auto path = workspace.write("out", "old");
    std::filesystem::permissions(path, std::filesystem::perms{0640});
    OutputFile(path).write("abandoned");
    EXPECT_EQ(workspace.list(), std::vector<std::string>{"out"});
    EXPECT_EQ(workspace.read("out"), "old");
    OutputFile file(path);
    file.write("new");
    EXPECT_EQ(workspace.read("out"), "old");
    file.commit();
    EXPECT_EQ(workspace.list(), std::vector<std::string>{"out"});
    EXPECT_EQ(workspace.read("out"), "new");
    if (isPosix) {
        EXPECT_EQ(std::filesystem::status(path).permissions(), std::filesystem::perms{0640});
    }
}

TEST(OutputFile, RefusesWhatItCannotReplace) {
    const Workspace workspace;
    std::filesystem::create_hard_link(workspace.write("there", "old"), workspace / "hard");
    const std::vector inputs{workspace / "there", workspace / "absent"};
    for (const char* name : {"there", "hard", "./absent"}) {
        EXPECT_TRUE(failureOf([&] { refuseToReplaceInput(workspace / name, inputs); }).starts_with("usage")) << name;
    }
    EXPECT_EQ(failureOf([&] { refuseToReplaceInput(workspace / "other", inputs); }), "none");
    for (const char* name : {".", "no/folder"}) {
        EXPECT_TRUE(failureOf([&] { OutputFile(workspace / name).commit(); }).starts_with("cannot-write")) << name;
    }
    EXPECT_TRUE(failureOf([&] { OutputFile(workspace / "there").commitAsNew(); }).starts_with("cannot-write"));
    EXPECT_EQ(workspace.read("there"), "old");
}

TEST(OutputFile, WritesThroughSymbolicLinks) {
    SKIP_WITHOUT_POSIX();
    const Workspace workspace;
    workspace.runShell("echo old > there; ln -s there link; ln -s absent dangling; ln -s loop loop; ln there hard");
    const std::vector inputs{workspace / "there", workspace / "absent"};
    for (const char* name : {"link", "dangling"}) {
        EXPECT_TRUE(failureOf([&] { refuseToReplaceInput(workspace / name, inputs); }).starts_with("usage")) << name;
        OutputFile file(workspace / name);
        file.write(name);
        file.commit();
    }
    EXPECT_TRUE(failureOf([&] { OutputFile(workspace / "loop").commit(); }).starts_with("cannot-write"));
    EXPECT_EQ(workspace.read("there"), "link");
    EXPECT_EQ(workspace.read("absent"), "dangling");
}

#ifndef _WIN32
TEST(OutputFile, AnInterruptLeavesNoDraft) {
    const Workspace workspace;
    const auto interrupted = [&] {
        removeTempFilesOnTermination();
        OutputFile file(workspace / "out");
        file.write("half");
        std::raise(SIGTERM);
    };
    EXPECT_EXIT(interrupted(), testing::KilledBySignal(SIGTERM), "");
    EXPECT_EQ(workspace.list(), std::vector<std::string>());
}
#endif

}  // namespace
}  // namespace lightbake::test
