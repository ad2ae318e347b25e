#include "authoring/map_guess.hpp"

#include <lightbake/maps/map_reader.hpp>
#include <lightbake/text.hpp>

namespace lightbake {
namespace {

/// Each setting may uncover the need for another: a level, then its lights, then their fields, then those that failed.
constexpr int maxGuessRounds = 12;

constexpr std::string_view leftOut = R"("-")";

struct GuessedSettings {
    std::string level;
    std::string project;
    std::set<std::string> lights;
    std::set<std::string> walls;
    std::map<std::string, std::string> fields;

    bool operator==(const GuessedSettings&) const = default;

    [[nodiscard]] std::vector<MapGuess::Setting> toList(const std::filesystem::path& map) const {
        std::vector<MapGuess::Setting> settings{{"file", jsonString(pathToText(map.filename()))}};
        if (!level.empty()) settings.push_back({"level", jsonString(level)});
        if (!project.empty()) settings.push_back({"project", jsonString(project)});
        if (!lights.empty()) settings.push_back({"lights", '[' + maps::listed(lights, SIZE_MAX) + ']'});
        if (!walls.empty()) settings.push_back({"walls", '[' + maps::listed(walls, SIZE_MAX) + ']'});
        std::vector<std::string> members;
        members.reserve(fields.size());
        for (const auto& [key, rule] : fields) members.push_back(jsonString(key) + ": " + rule);
        if (!fields.empty()) settings.push_back({"fields", '{' + maps::listed(members, SIZE_MAX) + '}'});
        return settings;
    }
};

LoadedLevel loadWithSettings(const std::vector<MapGuess::Setting>& settings, const std::filesystem::path& level,
                             LoadOptions options, maps::MapSurvey& survey) {
    std::string text;
    for (const MapGuess::Setting& setting : settings)
        text += (text.empty() ? "{" : ", ") + jsonString(setting.name) + ": " + setting.json;
    text += '}';
    options.files = [&, others = options.files](const std::filesystem::path& path) -> std::optional<std::string> {
        if (path == level) return text;
        return others ? others(path) : std::nullopt;
    };
    Loader loader(level, options);
    const auto file = loader.readText(level, {}, false);
    if (const auto document = file ? loader.parseJson(*file) : std::nullopt) {
        surveyMap(loader, {.setting = document->root()}, survey);
    }
    return loader.finish();
}

/// The keys whose values caused errors, such as a duplicate id or an unknown preset.
std::set<std::string> refusedKeys(const LoadedLevel& loaded) {
    std::set<std::pair<std::uint32_t, std::uint32_t>> errors;
    for (const Diagnostic& diagnostic : loaded.diagnostics) {
        if (diagnostic.severity == Severity::Error)
            errors.emplace(diagnostic.location.span.file, diagnostic.location.span.begin);
    }
    std::set<std::string> keys;
    for (const auto* origins : {&loaded.origins.lights, &loaded.origins.walls}) {
        for (const Origin& origin : *origins) {
            for (const KeyOrigin& written : origin.keys) {
                if (!errors.contains({written.value.file, written.value.begin})) continue;
                // Of the keys that a shape gives, only its size can be left out.
                keys.emplace(written.value == origin.span ? "radius" : written.key);
            }
        }
    }
    return keys;
}

/// Takes what the load suggests. Once it suggests nothing new, leaves out the keys that still fail.
void refine(GuessedSettings& settings, maps::MapSurvey& survey, const LoadedLevel& loaded, bool guessesFilters) {
    const GuessedSettings tried = settings;
    if (settings.level.empty() && !survey.levels.empty()) settings.level = survey.levels.front();
    if (settings.project.empty()) settings.project = survey.project;
    if (guessesFilters && loaded.level.lights.empty()) settings.lights.merge(survey.likelyLights);
    if (guessesFilters) settings.walls.merge(survey.likelyWalls);
    for (const auto& [key, member] : survey.fields) settings.fields[key] = member;
    if (settings != tried) return;
    for (const std::string& key : refusedKeys(loaded)) settings.fields[key] = leftOut;
}

MapGuess guessSettings(const std::filesystem::path& map, const std::filesystem::path& level, const LoadOptions& options,
                       bool guessesFilters) {
    MapGuess guess;
    GuessedSettings settings{options.mapLevel};
    for (int round = 0; round < maxGuessRounds; ++round) {
        maps::MapSurvey survey;
        guess.settings = settings.toList(map);
        guess.loaded = loadWithSettings(guess.settings, level, options, survey);
        guess.bakedLighting = survey.bakedLighting;

        const GuessedSettings tried = settings;
        refine(settings, survey, guess.loaded, guessesFilters);
        if (settings == tried) break;
    }
    return guess;
}

}  // namespace

MapGuess guessMapSettings(const std::filesystem::path& map, const std::filesystem::path& level,
                          const LoadOptions& options) {
    MapGuess guess = guessSettings(map, level, options, true);
    // A guessed filter may select enough to exceed a limit.
    return guess.loaded ? std::move(guess) : guessSettings(map, level, options, false);
}

}  // namespace lightbake
