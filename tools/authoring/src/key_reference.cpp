#include <fmt/core.h>

#include "authoring/schema.hpp"

namespace lightbake {
namespace {

std::string referenceRow(const Key& key) {
    std::string values = describeType(key);
    if (const std::string range = rangeOf(key); !range.empty()) values += ", " + range;
    std::string usual(key.required ? "required" : key.defaultNote);
    if (const std::string value = defaultOf(key); usual.empty() && !value.empty()) usual = "`" + value + "`";
    return fmt::format("| `{}` | {} | {} | {} | {} |\n", key.name, values, key.unit, usual, key.summary);
}

}  // namespace

std::string explain(const Key& key) {
    std::string text(key.summary);
    const std::string range = rangeOf(key);
    if (!range.empty() && key.min != key.max) {
        text += fmt::format(" Range: {}{}{}.", range, key.unit.empty() ? "" : " ", key.unit);
    }
    const std::string usual = key.defaultNote.empty() ? defaultOf(key) : std::string(key.defaultNote);
    return usual.empty() ? text : fmt::format("{} Default: {}.", text, usual);
}

std::string keyReference() {
    struct Section {
        Scope scope;
        std::string_view title;
        std::string_view lead;
    };
    std::string page =
        "# Keys\n\nEvery key of a [level file](level-file.md). Light keys also name the columns of a\n"
        "[light list](light-lists.md). `lightbake schema --markdown` writes this page.\n";
    for (const Section& section : {
             Section{Scope::Level, "The level", "The keys at the top of the file."},
             Section{Scope::Light, "A light", "For `lights`, `presets` and `defaults`. `a.b` is key `b` inside `a`."},
             Section{Scope::Wall, "A wall",
                     "A wall has exactly one of the four outlines, or a `mask`, which a `rect` may place."},
             Section{Scope::Area, "An area", "An area has exactly one of the three solid outlines."},
             Section{Scope::Zone, "A zone", "A zone has exactly one of the four outlines, and `min`, `max` or both."},
             Section{Scope::Keyframe, "A keyframe or a state",
                     "For `day` and `states`. Only a keyframe has an `hour`."},
             Section{Scope::Include, "An include", "The long form of an entry of `include`."},
             Section{Scope::Map, "A map", "The long form of `map`."},
             Section{Scope::MapWalls, "A map's filters",
                     "The long form of an entry of a map's `lights`, `walls`, `areas` or `zones`. "
                     "Only `walls` take `outline`, and only `lights` take `merge`."},
             Section{Scope::MapField, "A map's fields", "The long form of an entry of a map's `fields`."},
         }) {
        page += fmt::format(
            "\n## {}\n\n{}\n\n| key | value | unit | default | meaning |\n| --- | --- | --- | --- | --- |\n",
            section.title, section.lead);
        for (const Key& key : keysOf(section.scope)) page += referenceRow(key);
        if (section.scope == Scope::MapWalls) page += referenceRow(*findKey(Scope::MapLights, "merge"));
    }
    return page;
}

}  // namespace lightbake
