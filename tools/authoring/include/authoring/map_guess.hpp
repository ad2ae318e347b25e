#pragma once

#include <lightbake/load.hpp>

namespace lightbake {

/// What a level probably needs in order to use a map, for a designer to confirm.
struct MapGuess {
    struct Setting {
        std::string name;  ///< A key of the long form of `map`.
        std::string json;
    };

    std::vector<Setting> settings;  ///< The file first, then only the settings that differ from the defaults.
    bool bakedLighting = false;
    LoadedLevel loaded;  ///< The map with those settings.
};

/// `level` is where the level file would be, which is beside the map. It is not opened.
[[nodiscard]] MapGuess guessMapSettings(const std::filesystem::path& map, const std::filesystem::path& level,
                                        const LoadOptions& options);

}  // namespace lightbake
