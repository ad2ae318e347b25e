#include "cli/level_argument.hpp"

#include <lightbake/codes.hpp>

#include "cli/console.hpp"

namespace lightbake::cli {

void LevelOptions::addTo(std::vector<Option>& options) {
    options.push_back({"--level", "NAME", "Which level of an LDtk project", &mapLevel});
    options.push_back({"--root", "DIR", "The folder that a level's files must be in (default: its git tree)", &root});
}

LoadOptions LevelOptions::loadOptions(bool needsArt) const {
    return {.needsArt = needsArt, .root = root, .mapLevel = mapLevel};
}

LoadedLevel LevelOptions::load(const std::string& path, bool needsArt, bool needsLight) const {
    LoadedLevel loaded = loadLevel(path, loadOptions(needsArt));
    for (Diagnostic& diagnostic : loaded.diagnostics) {
        const Span span = diagnostic.location.span;
        const bool isValue = diagnostic.code == codes::ambiguousValue || diagnostic.code == codes::badValue;
        if (!needsLight && isValue && span && loaded.sources[span.file]->isMap) diagnostic.severity = Severity::Warning;
        report(diagnostic);
    }
    if (!loaded) throw Stop{statusOf(loaded.diagnostics)};
    return loaded;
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
