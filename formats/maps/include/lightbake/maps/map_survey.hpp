#pragma once

#include <fmt/core.h>

#include <map>
#include <set>
#include <string>
#include <vector>

namespace lightbake::maps {

/// What reading a map showed about the settings that it may need. Settings are JSON text.
struct MapSurvey {
    std::vector<std::string> levels;            ///< Of an LDtk project that has several.
    std::set<std::string> likelyLights;         ///< Items for `lights`, of what was not taken as lights.
    std::set<std::string> likelyWalls;          ///< The items for `walls` that would add the likely ones, or empty.
    std::map<std::string, std::string> fields;  ///< Members for `fields`, by light key.
    std::string project;                        ///< The file that gave class defaults, from the map's folder.
    std::set<std::string> remarks;  ///< For the report: what was read in a way that the designer did not ask for.
    bool bakedLighting = false;
};

/// Joins the first `maxItems` items with commas.
template <typename Texts>
[[nodiscard]] std::string listed(const Texts& texts, std::size_t maxItems = 12) {
    std::string list;
    std::size_t count = 0;
    for (const auto& text : texts) {
        if (count++ == maxItems) return fmt::format("{} and {} more", list, texts.size() - maxItems);
        list += (count > 1 ? ", " : "") + std::string(text);
    }
    return list;
}

}  // namespace lightbake::maps
