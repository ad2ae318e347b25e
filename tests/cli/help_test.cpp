#include <gtest/gtest.h>

#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

TEST(Help, AMistypedCommandLineIsStatus2) {
    const Workspace work;
    for (const char* words : {"", "frobnicate", "preview", "preview a.json --nonsense", "validate . --format yaml"}) {
        const Outcome outcome = work.run(std::string("lightbake ") + words);
        EXPECT_EQ(outcome.status, 2) << words;
        EXPECT_EQ(outcome.out, "") << words;
        EXPECT_NE(outcome.err, "") << words;
    }
}

TEST(Help, BashCompletesCommandsOptionsAndChoices) {
    SKIP_WITHOUT_POSIX();
    const Workspace work;
    work.write("complete", R"sh(source <(lightbake generate bash)
        COMP_WORDS=(lightbake "$@") COMP_CWORD=$#
        _lightbake lightbake "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
        echo "${COMPREPLY[@]}")sh");
    EXPECT_EQ(work.runShell("bash complete pr").out, "preview probe\n");
    EXPECT_EQ(work.runShell("bash complete preview level.json --cr").out, "--crop\n");
    EXPECT_EQ(work.runShell("bash complete validate --format j").out, "json junit\n");
    EXPECT_EQ(work.runShell("bash complete preview lev").out, "\n");
}

TEST(Help, ZshAndFishReadTheirCompletions) {
    SKIP_WITHOUT_POSIX();
    const Workspace work;
    EXPECT_EQ(work.runShell("lightbake generate zsh >_lightbake && zsh -n _lightbake").status, 0);
    const Outcome fish = work.runShell(
        "lightbake generate fish >lightbake.fish && HOME=$PWD fish -c "
        "'source lightbake.fish; complete -C \"lightbake validate --format sa\"'");
    EXPECT_TRUE(fish.out.starts_with("sarif")) << fish.out << fish.err;
}

TEST(Help, GroffSetsTheManualPageWithNoWarning) {
    SKIP_WITHOUT_POSIX();
    const Outcome page = Workspace().runShell("lightbake generate man | groff -man -ww -Tascii -P-cbou");
    EXPECT_EQ(page.err, "");
    EXPECT_NE(page.out.find("--crop X,Y,W,H"), std::string::npos) << page.out;
}

TEST(Help, ACommandThatAMessageOffersCanBePasted) {
    const Workspace work;
    work.write("Tom&Co's.png", readFile(sourceFolder() / "levels/station/fan.png"));
    const auto offeredBy = [&work](const std::string& command) {
        const Outcome outcome = isPosix ? work.runShell(command) : work.run(command);
        const std::size_t start = outcome.err.find("with: ") + 6;
        return outcome.err.substr(start, outcome.err.find('\n', start) - start);
    };
    const std::string init = offeredBy(R"(lightbake preview "Tom&Co's.png")");
    EXPECT_EQ(init, isPosix ? R"(lightbake init 'Tom&Co'\''s.png')" : R"(lightbake init "Tom&Co's.png")");
    EXPECT_EQ(offeredBy(init), isPosix ? R"(lightbake preview 'Tom&Co'\''s.lights.json')"
                                       : R"(lightbake preview "Tom&Co's.lights.json")");
}

}  // namespace
}  // namespace lightbake::test
