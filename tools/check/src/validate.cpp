#include "check/validate.hpp"

#include <fmt/core.h>

#include <lightbake/codes.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/maps/project_levels.hpp>
#include <lightbake/os/files.hpp>
#include <lightbake/source_io.hpp>
#include <lightbake/text.hpp>
#include <map>
#include <set>

#include "authoring/source_edits.hpp"
#include "check/check.hpp"
#include "find_levels.hpp"
#include "render/parallel.hpp"

namespace lightbake::check {
namespace {

struct CheckedFile {
    LevelReport report;
    std::vector<std::filesystem::path> includes;  ///< With links resolved.
    bool isLevel = false;
    bool fixable = false;
    std::string unknownState;  ///< If it lacks the one that was asked for, the message. It is then checked in none.
};

std::filesystem::path resolved(const std::filesystem::path& path) {
    std::error_code absent;
    return os::realPath(path, absent);
}

std::string identityOf(const Diagnostic& diagnostic) {
    const Location& where = diagnostic.location;
    return pathToText(where.file.lexically_normal()) + '\0' + std::to_string(where.span.begin) + diagnostic.code +
           '\0' + std::to_string(static_cast<int>(diagnostic.severity)) + diagnostic.message;
}

/// With no other state, and its zones held through the day in this one alone.
LoadedLevel levelIn(LoadedLevel loaded, const std::string& name) {
    const State* const state = findState(loaded.level.states, name);
    for (std::size_t index = loaded.level.zones.size(); index-- > 0;) {
        if (holdsIn(loaded.level.zones[index], state)) {
            loaded.level.zones[index].states = {name};
        } else {
            loaded.level.zones.erase(loaded.level.zones.begin() + static_cast<std::ptrdiff_t>(index));
            loaded.origins.zones.erase(loaded.origins.zones.begin() + static_cast<std::ptrdiff_t>(index));
        }
    }
    loaded.origins.states =
        state ? std::vector{loaded.origins.states[state - loaded.level.states.data()]} : std::vector<Origin>();
    loaded.level.states = state ? std::vector{*state} : std::vector<State>();
    return loaded;
}

Findings findingsAt(const LoadedLevel& loaded, const Moment& moment) {
    if (moment == Moment() || !loaded) return checkLevel(loaded);
    const bool isAllDay = !moment.hour && !loaded.level.day.empty() && !loaded.level.savedGame;
    LoadedLevel part = isAllDay ? levelIn(loaded, *moment.state) : levelAt(loaded, moment);
    // A bake is of a moment of its own, and a key with no effect now may have one at another.
    for (const std::string_view rule : {codes::staleBake, codes::noEffect})
        part.rules.push_back({.rule = std::string(rule), .off = true});
    return checkLevel(part);
}

CheckedFile checkLoaded(const std::filesystem::path& path, const LoadedLevel& loaded, Moment moment) {
    CheckedFile checked{.report = {path}, .isLevel = true, .fixable = !loaded.fixes.empty()};
    if (loaded && moment.state && !meansNoState(*moment.state) && !findState(loaded.level.states, *moment.state)) {
        checked.unknownState = describeUnknownState(loaded.level, *moment.state);
        moment.state = noState;
    }
    for (Finding& finding : findingsAt(loaded, moment))
        checked.report.diagnostics.push_back(std::move(finding.diagnostic));
    for (std::size_t file = 1; file < loaded.sources.size(); ++file)
        checked.includes.push_back(resolved(loaded.sources[file]->path));
    return checked;
}

/// Reports a finding common to all of an LDtk project's levels once, and the others with their level's name.
CheckedFile checkProject(const std::filesystem::path& path, const LoadOptions& options, const ProjectLevels& choices,
                         const Moment& moment) {
    const std::vector<std::string>& names = choices.names();
    std::vector<CheckedFile> levels(names.size());
    render::forEachInParallel(names.size(), {}, [&](std::size_t index) {
        levels[index] = checkLoaded(path, choices.load(index, options), moment);
    });
    std::map<std::string, std::size_t> counts;
    for (const CheckedFile& level : levels) {
        for (const Diagnostic& diagnostic : level.report.diagnostics) ++counts[identityOf(diagnostic)];
    }
    CheckedFile project{.report = {path},
                        .includes = levels.front().includes,
                        .isLevel = true,
                        .unknownState = levels.front().unknownState};
    for (std::size_t index = 0; index < names.size(); ++index) {
        project.fixable = project.fixable || levels[index].fixable;
        for (Diagnostic& diagnostic : levels[index].report.diagnostics) {
            const bool inAll = counts[identityOf(diagnostic)] >= names.size();
            if (inAll ? index > 0 : diagnostic.code == "unused-preset") continue;
            if (!inAll) diagnostic.message = fmt::format("in level {}, {}", inQuotes(names[index]), diagnostic.message);
            project.report.diagnostics.push_back(std::move(diagnostic));
        }
    }
    return project;
}

CheckedFile checkFile(const Candidate& candidate, const LoadOptions& options, const Moment& moment) {
    if (!candidate.certain && !isMeantAsLevel(candidate.path)) return {};
    const LoadedLevel loaded = loadLevel(candidate.path, options);
    const ProjectLevels choices(loaded);
    if (choices.names().empty() || !options.mapLevel.empty()) return checkLoaded(candidate.path, loaded, moment);
    return checkProject(candidate.path, options, choices, moment);
}

/// Alone, an included file lacks its level's presets, size and ambient.
void dropIncluded(std::vector<CheckedFile>& files) {
    std::set<std::filesystem::path> included;
    for (const CheckedFile& file : files) included.insert(file.includes.begin(), file.includes.end());
    if (included.empty() || files.size() == 1) return;
    std::set<std::filesystem::path> covered;
    for (CheckedFile& file : files) {
        file.isLevel = !included.contains(resolved(file.report.path));
        if (file.isLevel) covered.insert(file.includes.begin(), file.includes.end());
    }
    // In an include cycle, the first file represents the rest.
    for (CheckedFile& file : files) {
        if (file.isLevel || covered.contains(resolved(file.report.path))) continue;
        file.isLevel = true;
        covered.insert(file.includes.begin(), file.includes.end());
    }
    std::erase_if(files, [](const CheckedFile& file) { return !file.isLevel; });
}

std::vector<CheckedFile> checkFiles(const std::vector<Candidate>& candidates, const LoadOptions& options,
                                    const Moment& moment) {
    std::vector<CheckedFile> files(candidates.size());
    render::forEachInParallel(files.size(), {.minParallelItems = 3},
                              [&](std::size_t index) { files[index] = checkFile(candidates[index], options, moment); });
    std::erase_if(files, [](const CheckedFile& file) { return !file.isLevel; });
    dropIncluded(files);
    if (!files.empty() &&
        std::ranges::none_of(files, [](const CheckedFile& file) { return file.unknownState.empty(); }))
        throw Failure(codes::usage, files.front().report.path, "--state: " + files.front().unknownState);
    return files;
}

/// Repeats until no fixes remain, since a fixed path can bring in a file with typos of its own.
void fixLevel(const std::filesystem::path& path, const LoadOptions& options, std::size_t& fixed) {
    for (int pass = 0; pass <= limits::includeDepth; ++pass) {
        const LoadedLevel loaded = loadLevel(path, options);
        std::map<std::uint32_t, std::vector<Edit>> byFile;
        for (const Edit& edit : loaded.fixes) byFile[edit.span.file].push_back(edit);
        if (byFile.empty()) return;
        for (const auto& [file, edits] : byFile) {
            saveEdits(*loaded.sources[file], edits);
            fixed += edits.size();
        }
    }
}

}  // namespace

Diagnostics Validation::diagnostics() const {
    Diagnostics all;
    std::set<std::string> seen;
    for (const LevelReport& level : levels) {
        for (const Diagnostic& diagnostic : level.diagnostics) {
            if (seen.insert(identityOf(diagnostic)).second) all.push_back(diagnostic);
        }
    }
    return all;
}

Validation validate(std::span<const std::string> paths, const LoadOptions& options, bool fix, const Moment& moment) {
    const std::vector<Candidate> candidates = findCandidates(paths);
    std::vector<CheckedFile> files = checkFiles(candidates, options, moment);
    if (files.empty()) {
        throw Failure(codes::usage, pathFromUtf8(paths.size() == 1 ? paths.front() : ""), "there is no level to check",
                      "in a folder, a level is level.json, *.lights.json, *.lights, or JSON with a level's keys, "
                      "unless git ignores it");
    }
    Validation validation;
    std::map<std::filesystem::path, Diagnostic> unsaved;
    // One at a time, because levels share files.
    for (const CheckedFile& file : files) {
        try {
            if (fix && file.fixable) fixLevel(file.report.path, options, validation.fixed);
        } catch (const Failure& failure) {
            unsaved.emplace(file.report.path, failure.diagnostic());
        }
    }
    if (validation.fixed > 0) files = checkFiles(candidates, options, moment);
    for (CheckedFile& file : files) {
        if (unsaved.contains(file.report.path)) file.report.diagnostics.push_back(unsaved.at(file.report.path));
        validation.levels.push_back(std::move(file.report));
    }
    return validation;
}

}  // namespace lightbake::check
