#include <memory>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/level_argument.hpp"
#include "render/preview.hpp"

namespace lightbake::cli {
namespace {

struct PreviewArguments {
    std::string level;
    LevelOptions levelOptions;
    render::PreviewRequest request;
};

render::Preview writeWithProgress(const PreviewArguments& arguments) {
    LoadedLevel loaded = arguments.levelOptions.load(arguments.level, true);
    ProgressBar bar("lighting");
    return render::writePreview(std::move(loaded), arguments.request, [&bar](double share) { bar.update(share); });
}

Command previewCommand() {
    const auto arguments = std::make_shared<PreviewArguments>();
    render::PreviewRequest& request = arguments->request;
    std::vector<Option> options = {
        levelArgument(arguments->level),
        {"-o,--output", "FILE", "The PNG to write (default: NAME.preview.png beside the level)", &request.output},
        {"--crop", "X,Y,W,H", "Draw only this part, in the level's pixels", &request.crop},
        {"--scale", "F", "Shrink the finished picture: 0.5 halves each side", &request.scale},
        {"--time", "S", "Show the animation at this many seconds (default: 0)", &request.time},
        {"--light-only", "", "Draw the light on white, without the art", &request.lightOnly},
        {"--unlit", "", "Draw the art without the light", &request.unlit},
        {"--threads", "N", "Use this many threads (default: one for each core)", &request.threads},
        {"--background", "FILE", "Try this image in place of the level's art", &request.trial.background},
        {"--ambient", "COLOUR", "Try this ambient light", &request.trial.ambient},
        {"--light", "X,Y[,PRESET]", "Try one more light here; may be repeated", &request.trial.lights},
    };
    arguments->levelOptions.addTo(options);
    return {"preview",
            "Write the lit map as a PNG",
            options,
            {"lightbake preview level.json", "lightbake preview level.json --scale 0.25 -o small.png",
             "lightbake preview level.json --crop 1200,800,640,360 --light 1500,950,torch",
             "lightbake preview lights.txt --background map.png --ambient '#262b3d'"},
            [arguments] {
                const render::Preview written = writeWithProgress(*arguments);
                info("wrote " + written.path.string() + " (" + std::to_string(written.frame.width) + " by " +
                     std::to_string(written.frame.height) + " pixels)");
                return Status::Fine;
            }};
}

const Registration previewRegistration(previewCommand);

}  // namespace
}  // namespace lightbake::cli
