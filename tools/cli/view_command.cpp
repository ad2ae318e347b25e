#include <lightbake/codes.hpp>
#include <lightbake/os/programs.hpp>
#include <lightbake/text.hpp>
#include <memory>

#include "commands.hpp"
#include "level_argument.hpp"

namespace lightbake::cli {
namespace {

struct ViewArguments {
    std::string level;
    LevelOptions levelOptions;
    MomentOptions momentOptions;
};

}  // namespace

Command viewCommand() {
    const auto arguments = std::make_shared<ViewArguments>();
    std::vector<Option> options = {levelArgument(arguments->level)};
    arguments->momentOptions.addTo(options);
    arguments->levelOptions.addTo(options);
    return {"view",
            "Show the lit map in a window that follows your saves, and drag its lights",
            options,
            {"lightbake view level.json", "lightbake view world.ldtk --level Cellar"},
            [arguments]() -> Status {
                const LoadOptions chosen = arguments->levelOptions.loadOptions(true);
                const std::filesystem::path viewer = os::siblingProgram("lightbake-viewer");
                const std::error_code error =
                    os::replaceProcess({pathToText(viewer), arguments->level, pathToText(chosen.root), chosen.mapLevel,
                                        arguments->momentOptions.state, arguments->momentOptions.hour});
                throw Failure(codes::usage, viewer, "cannot start the viewer: " + error.message(),
                              "build lightbake with SFML to get it, or use: lightbake preview --watch");
            }};
}

}  // namespace lightbake::cli
