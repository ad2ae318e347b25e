#include <memory>

#include "commands.hpp"
#include "console.hpp"
#include "level_argument.hpp"
#include "preview/probe.hpp"

namespace lightbake::cli {
namespace {

struct ProbeArguments {
    std::string level;
    LevelOptions levelOptions;
    MomentOptions momentOptions;
    std::string format = "text";
    preview::ProbeRequest request;
};

}  // namespace

Command probeCommand() {
    const auto arguments = std::make_shared<ProbeArguments>();
    preview::ProbeRequest& request = arguments->request;
    std::vector<Option> options = {
        levelArgument(arguments->level),
        {"X", "", "Pixels from the left", &request.point.x, true},
        {"Y", "", "Pixels from the top", &request.point.y, true},
        {"--time", "S", "Take the animation at this many seconds (default: 0)", &request.time},
        {"--format", "FORMAT", "How to print it (default: text)", &arguments->format, false, {"text", "json"}},
    };
    arguments->momentOptions.addTo(options);
    arguments->levelOptions.addTo(options);
    return {"probe",
            "Tell the light at a point, and which lights give it",
            options,
            {"lightbake probe level.json 420 310", "lightbake probe level.json 420 310 --time 1.5 --format json"},
            [arguments] {
                arguments->request.json = arguments->format == "json";
                LoadedLevel loaded = arguments->levelOptions.load(arguments->level, false);
                const Moment moment = arguments->momentOptions.momentIn(loaded.level);
                print(preview::probe(levelAt(std::move(loaded), moment), arguments->request));
                return Status::Fine;
            }};
}

}  // namespace lightbake::cli
