#include <lightbake/text.hpp>
#include <memory>

#include "console.hpp"
#include "diff/diff.hpp"
#include "level_argument.hpp"

namespace lightbake::cli {
namespace {

struct DiffArguments {
    std::string before;
    std::string after;
    std::string image;
    double seconds = 0;
    bool lightOnly = false;
    bool exitZero = false;
    LevelOptions level;
    MomentOptions momentOptions;
};

Status runDiff(const DiffArguments& arguments) {
    const LoadedLevel before = arguments.level.load(arguments.before, !arguments.lightOnly);
    const LoadedLevel after = arguments.level.load(arguments.after, !arguments.lightOnly);
    const diff::Diff found = diff::diffLevels(
        before, after,
        {pathFromUtf8(arguments.image), arguments.seconds, arguments.lightOnly, arguments.momentOptions.moment()});
    print(found.text);
    return found.differs && !arguments.exitZero ? Status::BadData : Status::Fine;
}

}  // namespace

Command diffCommand() {
    const auto arguments = std::make_shared<DiffArguments>();
    Command command{"diff",
                    "Say which lights and walls changed between two levels, and where the picture did",
                    {{"OLD", "", "The level as it was", &arguments->before, true},
                     {"NEW", "", "The level as it is", &arguments->after, true},
                     {"-o,--output", "FILE", "Write a PNG of before, after and the difference", &arguments->image},
                     {"--time", "SECONDS", "Take the animation at this many seconds (default: 0)", &arguments->seconds},
                     {"--light-only", "", "Compare the light without the art", &arguments->lightOnly},
                     {"--exit-zero", "", "Exit with 0 even if they differ", &arguments->exitZero}},
                    {"lightbake diff old/level.json level.json",
                     "lightbake diff base/castle.tmx castle.tmx -o change.png --exit-zero"},
                    [arguments] { return runDiff(*arguments); }};
    arguments->momentOptions.addTo(command.options);
    arguments->level.addTo(command.options);
    return command;
}

}  // namespace lightbake::cli
