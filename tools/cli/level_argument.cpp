#include "level_argument.hpp"

#include <fmt/core.h>

#include <lightbake/codes.hpp>
#include <lightbake/text.hpp>

#include "console.hpp"
#include "image/read.hpp"

namespace lightbake::cli {

void LevelOptions::addTo(std::vector<Option>& options) {
    options.push_back({"--level", "NAME", "Which level of an LDtk project", &mapLevel});
    options.push_back({"--root", "DIR", "The folder that a level's files must be in (default: its git tree)", &root});
}

LoadOptions LevelOptions::loadOptions(bool needsArt, bool needsLight) const {
    if (std::error_code error; !root.empty() && !std::filesystem::is_directory(pathFromUtf8(root), error)) {
        throw Failure(codes::usage, {}, fmt::format("--root names {}, which is not a folder", inQuotes(root)),
                      "name the folder that holds the level and its files, or leave --root out");
    }
    return {.needsArt = needsArt,
            .root = pathFromUtf8(root),
            .mapLevel = mapLevel,
            .needsLight = needsLight,
            .decodeImage = image::decodeForWalls};
}

LoadedLevel LevelOptions::load(const std::string& path, bool needsArt, bool needsLight) const {
    LoadedLevel loaded = loadLevel(pathFromUtf8(path), loadOptions(needsArt, needsLight));
    for (const Diagnostic& diagnostic : loaded.diagnostics) report(diagnostic);
    if (!loaded) throw Stop{statusOf(loaded.diagnostics)};
    if (!mapLevel.empty() && loaded.level.map.level.empty()) {
        report({std::string(codes::noEffect),
                Severity::Warning,
                "--level has no effect: this is not an LDtk project, and names none",
                "",
                {pathFromUtf8(path)}});
    }
    return loaded;
}

void MomentOptions::addTo(std::vector<Option>& options) {
    options.push_back({"--state", "NAME", "Take the level in this one of its states", &state});
    options.push_back({"--hour", "H", "Take it at this hour of its day, like 18.5 or 18:30", &hour});
}

Moment MomentOptions::momentIn(const Level& level) const {
    if (!hour.empty() && level.day.empty()) {
        report({std::string(codes::noEffect),
                Severity::Warning,
                R"(--hour has no effect: this level has no "day")",
                "",
                {level.path}});
    }
    return moment();
}

Option levelArgument(std::string& path) {
    return {"LEVEL", "", "A level file, a light list or a map", &path, true};
}

Status statusOf(const Diagnostics& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) {
        const std::string& code = diagnostic.code;
        if (code == codes::usage || code == codes::cannotRead || code == codes::cannotWrite) return Status::CannotRun;
    }
    return hasErrors(diagnostics) ? Status::BadData : Status::Fine;
}

}  // namespace lightbake::cli
