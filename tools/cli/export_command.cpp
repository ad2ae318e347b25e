#include <lightbake/export.hpp>
#include <lightbake/output_file.hpp>
#include <lightbake/text.hpp>
#include <memory>

#include "commands.hpp"
#include "console.hpp"
#include "level_argument.hpp"

namespace lightbake::cli {
namespace {

struct ExportArguments {
    std::string level;
    std::string output;
    LevelOptions options;
    MomentOptions momentOptions;
};

Status runExport(const ExportArguments& arguments) {
    LoadedLevel loaded = arguments.options.load(arguments.level, false);
    if (const Moment moment = arguments.momentOptions.momentIn(loaded.level); moment != Moment())
        loaded = levelAt(std::move(loaded), moment);
    if (arguments.output.empty()) {
        print(exportLevel(loaded.level, pathFromUtf8(arguments.level).parent_path()));
    } else {
        refuseToReplaceInput(pathFromUtf8(arguments.output), loaded.inputs);
        writeExport(loaded.level, pathFromUtf8(arguments.output));
    }
    return Status::Fine;
}

}  // namespace

Command exportCommand() {
    const auto arguments = std::make_shared<ExportArguments>();
    std::vector<Option> options{
        levelArgument(arguments->level),
        {"-o,--output", "FILE", "Write here, with paths from this file's folder (default: print, with the level's)",
         &arguments->output}};
    arguments->momentOptions.addTo(options);
    arguments->options.addTo(options);
    return {"export",
            "Print the level as plain JSON, with includes, map, presets and defaults resolved",
            options,
            {"lightbake export level.json", "lightbake export castle.tmx -o castle.export.json"},
            [arguments] { return runExport(*arguments); }};
}

}  // namespace lightbake::cli
