#pragma once

#include <lightbake/point.hpp>
#include <lightbake/source.hpp>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace lightbake {

struct KeyOrigin {
    std::string_view key;  ///< As the table of keys spells it: "radius", "flicker.amount".
    Span name;             ///< Empty for a positional column of a light list.
    Span value;
};

/// The source location of a light, wall, zone, area, preset or level, and of each key that it sets itself.
struct Origin {
    Span span;
    std::vector<KeyOrigin> keys;
    std::vector<std::string> ignoredRules;  ///< Rules that its `ignore` key switches off for it alone.
    double scale = 1;                       ///< What an include multiplied its positions and lengths by.
    Point offset;                           ///< What includes then added to its positions.
    bool isTraced = false;                  ///< Its outline follows the pixels of an image.

    /// Null if the key was not set here.
    [[nodiscard]] const KeyOrigin* find(std::string_view key) const {
        for (const KeyOrigin& entry : keys) {
            if (entry.key == key) return &entry;
        }
        return nullptr;
    }

    /// The span of the key's value if it was set here, else of the whole object.
    [[nodiscard]] Span spanOf(std::string_view key) const {
        const KeyOrigin* entry = find(key);
        return entry ? entry->value : span;
    }
};

/// Mirrors a `Level`: `lights[i]` here is the origin of its `lights[i]`.
struct Origins {
    Origin level;
    Origin defaults;
    std::map<std::string, Origin> presets;
    std::map<std::string, std::string> presetBases;  ///< The preset that a preset builds on, both in lower case.
    std::vector<Origin> lights;
    std::vector<Origin> walls;
    std::vector<Origin> zones;
    std::vector<Origin> areas;
    std::vector<Origin> day;
    std::vector<Origin> states;
};

}  // namespace lightbake
