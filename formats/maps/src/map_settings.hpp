#pragma once

#include <lightbake/reading/values.hpp>
#include <optional>
#include <string>
#include <vector>

#include "outlined.hpp"

namespace lightbake::maps {

/// Selects objects or cells. Each list that is not empty must have a match.
struct Selector {
    Span span;
    std::vector<SourceName> layers;
    std::vector<SourceName> classes;
    std::vector<SourceName> has;
    std::vector<SourceName> values;
    std::vector<SourceName> tilesets;

    Scope takes = Scope::Light;
    std::optional<bool> tracesArt;  ///< Its `outline`, if it has one.
    std::optional<bool> merges;
    std::optional<LightDraft> lightDefaults;
    std::optional<OutlinedDraft> outlinedDefaults;
};

/// The filters that take one thing, in the order of the level. For each setting, the last that has it wins.
using Selectors = std::vector<const Selector*>;

/// For one key.
inline constexpr std::size_t maxFieldRules = 16;

/// How one light key is read from a map.
struct FieldRule {
    static constexpr std::string_view fromNothing = "-";

    const Key* key = nullptr;
    SourceName from;  ///< Empty for wherever the key comes from without a rule.
    std::optional<double> scale;
    double offset = 0;
    std::optional<bool> alphaFirst;
    std::string json;  ///< As written.

    [[nodiscard]] bool convertsValue() const { return scale || offset != 0 || alphaFirst; }
};

/// A level's `map`, in either form.
struct MapSettings {
    SourceName file;  ///< Its span is empty for a map that is given directly.
    bool isLongForm = false;
    SourceName level;
    SourceName project;
    std::optional<std::vector<Selector>> lights;
    std::optional<std::vector<Selector>> walls;
    std::vector<Selector> others;  ///< Of what is taken only if it is named: zones and areas.
    std::vector<SourceName> hide;
    std::vector<SourceName> unlit;
    std::vector<FieldRule> fields;  ///< Among the rules for one key, the first that finds a value wins.

    /// Those of lights, of walls, and then the others.
    [[nodiscard]] Selectors allFilters() const;

    /// The rule for a property that has the key's own name, or null.
    [[nodiscard]] const FieldRule* ruleForOwnName(const Key& key) const;

    /// Whether the key's rules all name something else, so that a property of its own name does not set it.
    [[nodiscard]] bool redirects(const Key& key) const;

    /// The rule that reads this property by its `from`, or null.
    [[nodiscard]] const FieldRule* ruleFrom(const Key& key, std::string_view property) const;

    std::string initAdvice;  ///< Ends the help for a map that is given directly.

    /// Help text that tells a designer how to add `setting`, a member of the long form.
    [[nodiscard]] std::string showSetting(std::string_view setting) const;
};

/// Reports what is wrong, and keeps the rest.
[[nodiscard]] MapSettings readMapSettings(Loader& loader, JsonValue setting);

}  // namespace lightbake::maps
