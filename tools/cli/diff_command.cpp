#include <fmt/core.h>

#include <lightbake/codes.hpp>
#include <lightbake/text.hpp>
#include <memory>

#include "console.hpp"
#include "diff/diff.hpp"
#include "diff/revision.hpp"
#include "level_argument.hpp"

namespace lightbake::cli {
namespace {

struct DiffArguments {
    std::string first;
    std::string second;
    std::string revision;
    std::string image;
    double seconds = 0;
    bool lightOnly = false;
    bool exitZero = false;
    LevelOptions level;
    MomentOptions momentOptions;
};

diff::Diff compare(const LoadedLevel& before, const LoadedLevel& after, const DiffArguments& arguments) {
    return diff::diffLevels(
        before, after,
        {pathFromUtf8(arguments.image), arguments.seconds, arguments.lightOnly, arguments.momentOptions.moment()});
}

diff::Diff compareFiles(const DiffArguments& arguments) {
    const LoadedLevel before = arguments.level.load(arguments.first, !arguments.lightOnly);
    return compare(before, arguments.level.load(arguments.second, !arguments.lightOnly), arguments);
}

diff::Diff compareWithRevision(const DiffArguments& arguments) {
    const LoadedLevel after = arguments.level.load(arguments.first, !arguments.lightOnly);
    diff::LevelRevision revision(arguments.revision, pathFromUtf8(arguments.first));
    try {
        const std::optional<LoadedLevel> before = revision.load(arguments.level.loadOptions(!arguments.lightOnly));
        if (!before) {
            return {printable(fmt::format("new level: {} is not in {}", arguments.first, arguments.revision)) + '\n',
                    true};
        }
        // Its warnings can no longer be mended.
        for (const Diagnostic& diagnostic : before->diagnostics) {
            if (diagnostic.severity == Severity::Error) report(revision.relabeled(diagnostic));
        }
        if (!*before) throw Stop{statusOf(before->diagnostics)};
        const diff::Diff found = compare(*before, after, arguments);
        return {revision.relabeled(found.text), found.differs};
    } catch (const Failure& failure) {
        throw Failure(revision.relabeled(failure.diagnostic()));
    }
}

Status runDiff(const DiffArguments& arguments) {
    if (arguments.revision.empty() == arguments.second.empty()) {
        throw Failure(codes::usage, {}, "diff compares two levels, or one level with a git revision",
                      "type `lightbake diff OLD NEW`, or `lightbake diff --git HEAD LEVEL`");
    }
    const diff::Diff found = arguments.revision.empty() ? compareFiles(arguments) : compareWithRevision(arguments);
    print(found.text);
    return found.differs && !arguments.exitZero ? Status::BadData : Status::Fine;
}

}  // namespace

Command diffCommand() {
    const auto arguments = std::make_shared<DiffArguments>();
    Command command{
        "diff",
        "Say which lights and walls changed between two levels, and where the picture did",
        {{"LEVEL", "", "The level as it was, or with --git, as it is", &arguments->first, true},
         {"NEW", "", "Without --git, the level as it is", &arguments->second},
         {"--git", "REV", "Compare LEVEL with itself at this git revision", &arguments->revision},
         {"-o,--output", "FILE", "Write a PNG of before, after and the difference", &arguments->image},
         {"--time", "SECONDS", "Take the animation at this many seconds (default: 0)", &arguments->seconds},
         {"--light-only", "", "Compare the light without the art", &arguments->lightOnly},
         {"--exit-zero", "", "Exit with 0 even if they differ", &arguments->exitZero}},
        {"lightbake diff old/level.json level.json", "lightbake diff --git main castle.tmx -o change.png --exit-zero"},
        [arguments] { return runDiff(*arguments); }};
    arguments->momentOptions.addTo(command.options);
    arguments->level.addTo(command.options);
    return command;
}

}  // namespace lightbake::cli
