#include <fmt/core.h>

#include <lightbake/text.hpp>
#include <memory>
#include <utility>

#include "commands.hpp"
#include "console.hpp"
#include "level_argument.hpp"
#include "preview/preview.hpp"
#include "preview/watch.hpp"

namespace lightbake::cli {
namespace {

struct PreviewArguments {
    std::string level;
    LevelOptions levelOptions;
    MomentOptions momentOptions;
    preview::Request request;
    bool watch = false;

    [[nodiscard]] bool needsOwnArt() const { return request.background.empty(); }
};

preview::Preview writeWithProgress(const PreviewArguments& arguments) {
    LoadedLevel loaded =
        arguments.levelOptions.load(arguments.level, arguments.needsOwnArt(), !arguments.request.unlit);
    preview::Request request = arguments.request;
    request.moment = arguments.momentOptions.momentIn(loaded.level);
    ProgressBar bar("lighting");
    return preview::writePreview(std::move(loaded), request, [&bar](double share) { bar.update(share); });
}

void announce(const preview::Preview& written) {
    for (const Diagnostic& note : written.notes) report(note);
    info(
        fmt::format("wrote {} ({} by {} pixels)", pathToText(written.path), written.frame.width, written.frame.height));
}

/// Only a command that cannot run on its first try ends the watch.
[[noreturn]] void watchLevel(const PreviewArguments& arguments) {
    bool hasRun = false;
    const auto found = [&hasRun](const Diagnostics& diagnostics) {
        for (const Diagnostic& diagnostic : diagnostics) report(diagnostic);
        if (!hasRun && statusOf(diagnostics) == Status::CannotRun) throw Stop{Status::CannotRun};
        if (!hasErrors(diagnostics)) return;
        hasRun = true;
        info("waiting for the next save");
    };
    const auto wrote = [&hasRun](const preview::Preview& written) {
        announce(written);
        if (!std::exchange(hasRun, true)) info("watching for saves; Ctrl-C ends it");
    };
    preview::watchPreview(pathFromUtf8(arguments.level),
                          arguments.levelOptions.loadOptions(arguments.needsOwnArt(), !arguments.request.unlit),
                          arguments.request, {found, wrote});
}

}  // namespace

Command previewCommand() {
    const auto arguments = std::make_shared<PreviewArguments>();
    preview::Request& request = arguments->request;
    std::vector<Option> options = {
        levelArgument(arguments->level),
        {"-o,--output", "FILE", "The PNG to write (default: NAME.preview.png beside the level)", &request.output},
        {"--crop", "X,Y,W,H", "Draw only this part, in the level's pixels", &request.crop},
        {"--scale", "F", "Shrink the finished picture: 0.5 halves each side", &request.scale},
        {"--time", "S", "Show the animation at this many seconds (default: 0)", &request.time},
        {"--light-only", "", "Draw the light on white, without the art", &request.lightOnly},
        {"--unlit", "", "Draw the art without the light", &request.unlit},
        {"--overlay", "", "Mark lights, walls, areas, zones and findings, on a grid", &request.overlay},
        {"--heatmap", "", "Show brightness as colours, with a legend", &request.heatmap},
        {"--animate", "SECONDS", "Write this much of the animation, as an animated PNG", &request.animate},
        {"--day", "", "With --animate, run through the whole day in that time", &request.day},
        {"--all-states", "", "Write one labelled sheet of the keyframes and the states", &request.allStates},
        {"--watch", "", "Write the picture again whenever a file of the level is saved", &arguments->watch},
        {"--threads", "N", "Use this many threads (default: one for each core)", &request.threads},
        {"--background", "FILE", "Try this image in place of the level's art", &request.background},
        {"--ambient", "COLOUR", "Try this ambient light", &request.ambient},
        {"--light", "X,Y[,PRESET]", "Try one more light here; may be repeated", &request.lights},
    };
    arguments->momentOptions.addTo(options);
    arguments->levelOptions.addTo(options);
    return {"preview",
            "Write the lit map as a PNG",
            options,
            {"lightbake preview level.json", "lightbake preview level.json --scale 0.25 -o small.png",
             "lightbake preview level.json --crop 1200,800,640,360 --light 1500,950,torch",
             "lightbake preview level.json --state power-cut --hour 22",
             "lightbake preview lights.txt --background map.png --ambient '#262b3d'"},
            [arguments] {
                arguments->request.moment = arguments->momentOptions.moment();
                if (arguments->watch) watchLevel(*arguments);
                announce(writeWithProgress(*arguments));
                return Status::Fine;
            }};
}

}  // namespace lightbake::cli
