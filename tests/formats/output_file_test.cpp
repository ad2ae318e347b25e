#include <gtest/gtest.h>

#include <csignal>
#include <lightbake/output_file.hpp>

#include "authoring/draft_cleanup.hpp"
#include "support/failure.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

TEST(OutputFile, IsWrittenWholeOrNotAtAll) {
    const Workspace workspace;
    const auto path = workspace.write("out", "old");
    std::filesystem::permissions(path, std::filesystem::perms{0640});
    OutputFile(path).write("abandoned");
    EXPECT_EQ(workspace.run("ls -A; cat out").out, "out\nold");
    OutputFile file(path);
    file.write("new");
    EXPECT_EQ(workspace.read("out"), "old");
    file.commit();
    EXPECT_EQ(workspace.run("ls -A; stat -c %a out; cat out").out, "out\n640\nnew");
}

TEST(OutputFile, WritesThroughLinksAndRefusesWhatItCannotReplace) {
    const Workspace workspace;
    workspace.run("echo old > there; ln -s there link; ln -s absent dangling; ln -s loop loop; ln there hard");
    const std::vector inputs{workspace / "there", workspace / "absent"};
    for (const char* name : {"there", "link", "hard", "dangling", "./absent"}) {
        EXPECT_TRUE(failureOf([&] { refuseToReplaceInput(workspace / name, inputs); }).starts_with("usage")) << name;
    }
    EXPECT_EQ(failureOf([&] { refuseToReplaceInput(workspace / "other", inputs); }), "none");
    for (const char* name : {"link", "dangling"}) {
        OutputFile file(workspace / name);
        file.write(name);
        file.commit();
    }
    for (const char* name : {".", "loop", "no/folder"}) {
        EXPECT_TRUE(failureOf([&] { OutputFile(workspace / name).commit(); }).starts_with("cannot-write")) << name;
    }
    EXPECT_TRUE(failureOf([&] { OutputFile(workspace / "there").commitAsNew(); }).starts_with("cannot-write"));
    EXPECT_EQ(workspace.run("cat there absent").out, "linkdangling");
}

TEST(OutputFile, AnInterruptLeavesNoDraft) {
    const Workspace workspace;
    const auto interrupted = [&] {
        removeTempFilesOnTermination();
        OutputFile file(workspace / "out");
        file.write("half");
        std::raise(SIGTERM);
    };
    EXPECT_EXIT(interrupted(), testing::KilledBySignal(SIGTERM), "");
    EXPECT_EQ(workspace.run("ls -A").out, "");
}

}  // namespace
}  // namespace lightbake::test
