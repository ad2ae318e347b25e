#include <lightbake/os/shell.hpp>
#include <lightbake/text.hpp>
#include <memory>

#include "authoring/starter.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "level_argument.hpp"

namespace lightbake::cli {
namespace {

struct InitArguments {
    std::string art;
    LevelOptions levelOptions;
};

Status runInit(const InitArguments& arguments) {
    const Starter starter = writeStarter(pathFromUtf8(arguments.art), arguments.levelOptions.loadOptions(false));
    for (const Diagnostic& diagnostic : starter.diagnostics) report(diagnostic);
    if (!starter.path.empty()) {
        const std::string path = pathToText(starter.path);
        print(printable(path) + '\n');
        info("see it lit with: lightbake preview " + os::asShellWord(path));
    }
    return statusOf(starter.diagnostics);
}

}  // namespace

Command initCommand() {
    const auto arguments = std::make_shared<InitArguments>();
    std::vector<Option> options = {
        {"IMAGE_OR_MAP", "", "An image, or a Tiled, LDtk or Universal VTT map", &arguments->art, true}};
    arguments->levelOptions.addTo(options);
    return {"init",
            "Start a level for an image or a map, as NAME.lights.json beside it",
            options,
            {"lightbake init mansion.png", "lightbake init castle.tmx", "lightbake init world.ldtk --level Cellar"},
            [arguments] { return runInit(*arguments); }};
}

}  // namespace lightbake::cli
