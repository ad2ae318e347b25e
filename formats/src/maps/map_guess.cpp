#include <lightbake/maps.hpp>
#include <lightbake/text.hpp>

#include "maps/map_reader.hpp"

namespace lightbake {
namespace {

/// Each setting may uncover the need for another: a level, then its lights, then their fields.
constexpr int mostGuessRounds = 8;

struct GuessedSettings {
    std::string level;
    std::string project;
    std::set<std::string> lights;
    std::set<std::string> walls;
    std::map<std::string, std::string> fields;

    bool operator==(const GuessedSettings&) const = default;

    [[nodiscard]] std::vector<MapGuess::Setting> spelled(const std::filesystem::path& map) const {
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
        readMap(loader, {.setting = document->root(), .survey = &survey});
    }
    return loader.finish();
}

}  // namespace

MapGuess guessMapSettings(const std::filesystem::path& map, const std::filesystem::path& level,
                          const LoadOptions& options) {
    MapGuess guess;
    GuessedSettings settings{options.mapLevel};
    for (int round = 0; round < mostGuessRounds; ++round) {
        maps::MapSurvey survey;
        guess.settings = settings.spelled(map);
        guess.loaded = loadWithSettings(guess.settings, level, options, survey);
        guess.levels = survey.levels;
        guess.bakedLighting = survey.bakedLighting;

        const GuessedSettings tried = settings;
        if (settings.level.empty() && !survey.levels.empty()) settings.level = survey.levels.front();
        if (settings.project.empty()) settings.project = survey.project;
        if (guess.loaded.level.lights.empty()) settings.lights.merge(survey.likelyLights);
        if (guess.loaded.level.walls.empty()) settings.walls.merge(survey.likelyWalls);
        settings.fields.merge(survey.fields);
        if (settings == tried) break;
    }
    return guess;
}

}  // namespace lightbake
