#include <fmt/core.h>

#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/text.hpp>
#include <memory>

#include "bake/bake.hpp"
#include "bake/freshness.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "level_argument.hpp"

namespace lightbake::cli {
namespace {

struct BakeArguments {
    std::vector<std::string> levels;
    std::string output;
    bool check = false;
    LevelOptions levelOptions;
    MomentOptions momentOptions;
    bake::Options options;
};

bake::Report bakeWithProgress(const LoadedLevel& loaded, const Moment& moment, const BakeArguments& arguments) {
    ProgressBar bar("baking " + pathToText(loaded.level.path.filename()));
    bake::Options options = arguments.options;
    options.folder = pathFromUtf8(arguments.output);
    options.moment = moment;
    options.progress = [&bar](double share) { bar.update(share); };
    return bake::bakeLevel(loaded, options);
}

void bakeOrCheck(const std::string& path, const BakeArguments& arguments) {
    const LoadedLevel loaded = arguments.levelOptions.load(path, false);
    const Moment moment = arguments.momentOptions.momentIn(loaded.level);
    if (arguments.check) {
        if (auto fault = bake::findFault(loaded, pathFromUtf8(arguments.output), moment))
            throw Failure(std::move(*fault));
        info(fmt::format("the bake of {} is fresh", path));
        return;
    }
    const bake::Report done = bakeWithProgress(loaded, moment, arguments);
    info(fmt::format("baked {} (tiles: {} written, {} kept, {} removed)", pathToText(done.folder), done.written,
                     done.tiles - done.written, done.removed));
    detail(fmt::format("lit {} of {} squares", done.painted, done.squares));
}

/// A level that fails does not stop the next.
Status bakeEach(const BakeArguments& arguments) {
    if (arguments.levels.size() > 1 && !arguments.output.empty()) {
        throw Failure(codes::usage, {}, "-o names the folder of one level's bake",
                      "leave it out, and each level is baked beside itself");
    }

    Status worst = Status::Fine;
    for (const std::string& path : arguments.levels) {
        try {
            bakeOrCheck(path, arguments);
        } catch (const Stop& stop) {
            worst = std::max(worst, stop.status);
        } catch (const Failure& failure) {
            report(failure.diagnostic());
            worst = std::max(worst, statusOf({failure.diagnostic()}));
        }
    }
    return worst;
}

}  // namespace

Command bakeCommand() {
    const auto arguments = std::make_shared<BakeArguments>();
    std::vector<Option> options = {
        {"LEVEL", "", "Level files, light lists or maps", &arguments->levels, true},
        {"-o,--output", "DIR", "The folder to write (default: NAME.lightmap or NAME.LEVEL.lightmap beside the level)",
         &arguments->output},
        {"--check", "", "Write nothing, and fail if the bake is missing, damaged or stale", &arguments->check},
        {"--bounce-only", "", "Bake only the layer that lightbake's runtime reads", &arguments->options.bounceOnly},
        {"--threads", "N", "Use this many threads (default: one for each core)", &arguments->options.threads},
    };
    arguments->momentOptions.addTo(options);
    arguments->levelOptions.addTo(options);
    return {"bake",
            "Write lightmap tiles, with the light that bounces off walls",
            options,
            {"lightbake bake level.json", "lightbake bake level.json --state power-cut --hour 22",
             "lightbake bake levels/*/level.json --bounce-only", "lightbake bake level.json -o assets/lightmap",
             "lightbake bake levels/*/level.json --check"},
            [arguments] { return bakeEach(*arguments); }};
}

}  // namespace lightbake::cli
