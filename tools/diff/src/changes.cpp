#include "diff/changes.hpp"

#include <fmt/core.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <lightbake/fields.hpp>
#include <lightbake/json.hpp>
#include <lightbake/keys.hpp>
#include <lightbake/os/files.hpp>
#include <lightbake/outline_points.hpp>
#include <lightbake/text.hpp>
#include <map>
#include <set>
#include <type_traits>

#include "check/rule.hpp"
#include "check/words.hpp"
#include "pairing.hpp"
#include "presets.hpp"

namespace lightbake::diff {
namespace {

/// Relative to the level's folder, so that two checkouts agree.
std::string pathIn(const Level& level, const std::filesystem::path& path) {
    if (path.empty()) return {};
    const auto whole = [](const std::filesystem::path& part) { return os::absolutePath(part).lexically_normal(); };
    return jsonString(pathToText(whole(path).lexically_proximate(whole(level.path).parent_path())));
}

std::string spelledOutline(const Outline& outline) {
    if (const auto* rect = std::get_if<Rect>(&outline)) {
        return fmt::format("rect {},{},{},{}", jsonNumber(rect->x), jsonNumber(rect->y), jsonNumber(rect->width),
                           jsonNumber(rect->height));
    }
    if (const auto* circle = std::get_if<Circle>(&outline)) {
        return fmt::format("circle {},{},{}", jsonNumber(circle->center.x), jsonNumber(circle->center.y),
                           jsonNumber(circle->radius));
    }
    std::string text = std::holds_alternative<Polygon>(outline) ? "polygon" : "line";
    for (const Point& point : pointsOf(outline)) {
        text.append(" ").append(jsonNumber(point.x)).append(",").append(jsonNumber(point.y));
    }
    return text;
}

/// Skips the first `from` bytes.
std::string shortened(std::string_view value, std::size_t from) {
    constexpr std::size_t longest = 80;
    if (value.empty()) return "none";
    const auto codePointAt = [value](std::size_t at) {
        while (at > 0 && at < value.size() && (value[at] & 0xc0) == 0x80) --at;
        return std::min(at, value.size());
    };
    const std::size_t begin = codePointAt(from);
    const std::size_t end = codePointAt(from + longest);
    return (begin > 0 ? "..." : "") + std::string(value.substr(begin, end - begin)) + (end < value.size() ? "..." : "");
}

void addChange(std::string& changes, std::string_view change) {
    changes.append(changes.empty() ? "" : "; ").append(change);
}

void noteChange(std::string& changes, std::string_view key, const std::string& before, const std::string& after) {
    if (before == after) return;
    // Of long values, show the part where they start to differ.
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    const std::size_t from = same > 60 ? same - 20 : 0;
    addChange(changes, fmt::format("{}{}{} -> {}", key, key.empty() ? "" : " ", shortened(before, from),
                                   shortened(after, from)));
}

/// Each entry of `rules` as its severity and its sorted settings.
std::map<std::string, std::string> spelledRules(const LoadedLevel& loaded) {
    std::map<std::string, std::string> rules;
    for (const RuleSetting& rule : loaded.rules) {
        std::set<std::string> settings;
        for (const RuleSetting::Value& value : rule.values)
            settings.insert(value.name + "=" + jsonNumber(value.number));
        std::string text(rule.off ? "off" : rule.severity ? check::nameOf(*rule.severity) : "");
        for (const std::string& setting : settings) text.append(text.empty() ? "" : " ").append(setting);
        rules[rule.rule] = text;
    }
    return rules;
}

/// The presets that the level's lights use, directly or as a base.
std::set<std::string> usedPresets(const LoadedLevel& loaded) {
    std::set<std::string> used;
    const std::map<std::string, std::string>& bases = loaded.origins.presetBases;
    for (const Light& light : loaded.level.lights) {
        const std::string* name = &light.preset;
        while (used.insert(*name).second && bases.contains(*name)) name = &bases.at(*name);
    }
    return used;
}

/// The part of the report for one kind of thing: its counts, and then a line for each.
class Section {
public:
    enum Kind { Added, Removed, Changed };

    void add(Kind kind, const std::string& name, const LoadedLevel& loaded, const Origin& origin,
             const std::string& changes = {}) {
        if (++m_counts[kind] > maxListed) return;
        const Location where = locate(loaded.sources, origin.span);
        m_lines[kind] += printable(fmt::format("{}{} ({}:{}){}{}", markOf(kind), name, pathToText(where.file),
                                               where.line, changes.empty() ? "" : ": ", changes)) +
                         "\n";
    }

    [[nodiscard]] std::string text(const std::string& title) const {
        if (m_counts == std::array<std::size_t, 3>{}) return {};
        std::string all = fmt::format("{}: {} added, {} removed, {} changed\n", title, m_counts[Added],
                                      m_counts[Removed], m_counts[Changed]);
        for (const Kind kind : {Added, Removed, Changed}) {
            all += m_lines[kind];
            if (m_counts[kind] > maxListed) all += fmt::format("{}{} more\n", markOf(kind), m_counts[kind] - maxListed);
        }
        return all;
    }

private:
    static std::string markOf(Kind kind) { return {"+-~"[kind], ' '}; }

    std::array<std::size_t, 3> m_counts{};
    std::array<std::string, 3> m_lines;
};

std::string oneLineSection(const std::string& title, const std::string& changes) {
    return changes.empty() ? "" : fmt::format("{}: changed\n~ {}\n", title, printable(changes));
}

std::string changedKeys(Scope scope, const void* before, const void* after) {
    std::string changes;
    for (const Key& key : keysOf(scope)) {
        if (key.type != KeyType::Named || lowerCase(valueOf(key, before)) != lowerCase(valueOf(key, after)))
            noteChange(changes, key.name, valueOf(key, before), valueOf(key, after));
    }
    return changes;
}

/// A light, a preset or the defaults, in one of the two levels.
struct LightKeys {
    /// With an empty name, the defaults.
    static LightKeys ofPreset(const LoadedLevel& loaded, const std::string& name) {
        if (name.empty()) return {loaded, loaded.level.defaults, loaded.origins.defaults, loaded.level.defaults.preset};
        return {loaded, loaded.level.presets.at(name), loaded.origins.presets.at(name), baseOf(loaded, name)};
    }

    [[nodiscard]] std::string value(const Key& key) const {
        if (key.name == "ignore") return ignoredRulesOf(origin);
        return key.type == KeyType::Shape && light.shape == Shape::Image ? pathIn(loaded.level, light.image)
                                                                         : valueOf(key, &light);
    }

    /// A colour that it sets itself is as it was typed, like "2200K".
    [[nodiscard]] std::string writtenValue(const Key& key) const {
        const KeyOrigin* written = key.type == KeyType::Color ? origin.find(key.name) : nullptr;
        if (!written || !written->value) return value(key);
        const Span span = written->value;
        return loaded.sources[span.file]->text.substr(span.begin, span.end - span.begin);
    }

    const LoadedLevel& loaded;
    const Light& light;
    const Origin& origin;
    std::string parent;  ///< The preset that it inherits from, or empty.
};

class Comparison {
public:
    Comparison(const LoadedLevel& before, const LoadedLevel& after) : m_before(before), m_after(after) {}

    [[nodiscard]] std::string settings() const {
        const Level& before = m_before.level;
        const Level& after = m_after.level;
        const auto sizeOf = [](const Level& level) {
            return level.size ? fmt::format("{},{}", level.size->width, level.size->height) : "";
        };
        std::string changes = changedKeys(Scope::Level, &before, &after);
        noteChange(changes, "size", sizeOf(before), sizeOf(after));
        noteChange(changes, "background", pathIn(before, before.background), pathIn(after, after.background));
        noteChange(changes, "normal map", pathIn(before, before.normals), pathIn(after, after.normals));
        noteChange(changes, "unlit", pathIn(before, before.unlit), pathIn(after, after.unlit));
        noteChange(changes, "unlit layers", fmt::to_string(fmt::join(before.map.unlit, ", ")),
                   fmt::to_string(fmt::join(after.map.unlit, ", ")));
        noteChange(changes, "top left", formatShort(before.origin), formatShort(after.origin));
        return oneLineSection("settings", changes);
    }

    [[nodiscard]] std::string rules() const {
        std::map<std::string, std::string> before = spelledRules(m_before);
        std::map<std::string, std::string> after = spelledRules(m_after);
        for (const auto& rule : before) after.try_emplace(rule.first);
        std::string changes;
        for (const auto& [name, now] : after) noteChange(changes, name, before[name], now);
        return oneLineSection("rules", changes);
    }

    /// Nobody edits the casters of a save, so they are only counted, and paired by their order.
    [[nodiscard]] std::string casters() const {
        const std::span before = castersOf(m_before.level);
        const std::span after = castersOf(m_after.level);
        const std::size_t both = std::min(before.size(), after.size());
        std::size_t changed = 0;
        for (std::size_t index = 0; index < both; ++index) changed += before[index] != after[index] ? 1 : 0;
        if (changed == 0 && before.size() == after.size()) return {};
        return fmt::format("casters: {} added, {} removed, {} changed\n", after.size() - both, before.size() - both,
                           changed);
    }

    /// The game makes lights from these, so they count even where no light of the level shows the change.
    [[nodiscard]] std::string defaults() { return oneLineSection("defaults", changesInPreset("")); }

    [[nodiscard]] std::string presets() {
        const std::map<std::string, Light>& before = m_before.level.presets;
        const std::set<std::string> used = usedPresets(m_after);
        const std::map<std::string, std::string> oldNames = writtenPresetNames(m_before);
        const std::map<std::string, std::string> newNames = writtenPresetNames(m_after);
        Section section;
        for (const auto& [name, origin] : m_before.origins.presets) {
            if (!m_after.level.presets.contains(name))
                section.add(Section::Removed, "preset " + inQuotes(oldNames.at(name)), m_before, origin);
        }
        for (const auto& [name, origin] : m_after.origins.presets) {
            const std::string title = "preset " + inQuotes(newNames.at(name));
            if (!before.contains(name)) {
                // One that the level's lights use shows in those lights, so moving keys into a preset is no change.
                if (!used.contains(name)) section.add(Section::Added, title, m_after, origin);
                continue;
            }
            const std::string changes = changesInPreset(name);
            if (!changes.empty()) section.add(Section::Changed, title, m_after, origin, changes);
        }
        return section.text("presets");
    }

    /// Keyframes are paired by their hours, and states by their names.
    [[nodiscard]] std::string states(const std::string& title, std::vector<State> Level::*list,
                                     std::vector<Origin> Origins::*origins) const {
        const auto nameOf = [](const State& state) {
            return state.name.empty() ? "keyframe at " + jsonNumber(state.hour) : "state " + inQuotes(state.name);
        };
        const auto matchIn = [list](const LoadedLevel& loaded, const State& state) -> const State* {
            const auto found = std::ranges::find_if(loaded.level.*list, [&](const State& other) {
                return other.hour == state.hour && equalsIgnoringCase(other.name, state.name);
            });
            return found == (loaded.level.*list).end() ? nullptr : &*found;
        };
        Section section;
        for (std::size_t index = 0; index < (m_before.level.*list).size(); ++index) {
            const State& state = (m_before.level.*list)[index];
            if (!matchIn(m_after, state))
                section.add(Section::Removed, nameOf(state), m_before, (m_before.origins.*origins)[index]);
        }
        for (std::size_t index = 0; index < (m_after.level.*list).size(); ++index) {
            const State& state = (m_after.level.*list)[index];
            const State* old = matchIn(m_before, state);
            const std::string changes = old ? changedKeys(Scope::State, old, &state) : "";
            if (!old || !changes.empty())
                section.add(old ? Section::Changed : Section::Added, nameOf(state), m_after,
                            (m_after.origins.*origins)[index], changes);
        }
        return section.text(title);
    }

    template <typename Item>
    [[nodiscard]] std::string items(const std::string& title, std::vector<Item> Level::*list,
                                    std::vector<Origin> Origins::*origins) {
        const Listing<Item> before{m_before.level.*list, m_before.origins.*origins};
        const Listing<Item> after{m_after.level.*list, m_after.origins.*origins};
        const Pairing pairing = pairUp(before, after);
        Section section;
        for (std::size_t index = 0; index < before.items.size(); ++index) {
            if (pairing.newOf[index]) continue;
            section.add(Section::Removed, check::nameOf(before.items[index]), m_before, before.origins[index]);
        }
        std::size_t latest = 0;  // The highest old index so far.
        for (std::size_t index = 0; index < after.items.size(); ++index) {
            const Item& item = after.items[index];
            if (!pairing.oldOf[index]) {
                section.add(Section::Added, check::nameOf(item), m_after, after.origins[index]);
                continue;
            }
            const std::size_t old = *pairing.oldOf[index];
            std::string changes = changesIn(before.items[old], before.origins[old], item, after.origins[index]);
            if (std::is_same_v<Item, Area> && old < latest)
                addChange(changes, "now comes after " + check::nameOf(before.items[latest]));
            latest = std::max(latest, old);
            if (!changes.empty())
                section.add(Section::Changed, check::nameOf(item), m_after, after.origins[index], changes);
        }
        return section.text(title);
    }

private:
    /// Of a wall, an area or a zone.
    template <typename Item>
    [[nodiscard]] static std::string changesIn(const Item& before, const Origin& oldOrigin, const Item& after,
                                               const Origin& newOrigin) {
        constexpr Scope scope = std::is_same_v<Item, Wall>   ? Scope::Wall
                                : std::is_same_v<Item, Area> ? Scope::Area
                                                             : Scope::Zone;
        std::string changes;
        if (before != after) {
            changes = changedKeys(scope, &before, &after);
            noteChange(changes, "", spelledOutline(before.outline), spelledOutline(after.outline));
        }
        noteChange(changes, "ignore", ignoredRulesOf(oldOrigin), ignoredRulesOf(newOrigin));
        return changes;
    }

    [[nodiscard]] std::string changesIn(const Light& before, const Origin& oldOrigin, const Light& after,
                                        const Origin& newOrigin) {
        if (before == after && oldOrigin.ignoredRules == newOrigin.ignoredRules) return {};
        std::set<std::string> setters;
        std::string changes = ownChanges({m_before, before, oldOrigin, before.preset},
                                         {m_after, after, newOrigin, after.preset}, &LightKeys::value, setters);
        for (const std::string& setter : setters) ++m_heirs[setter];
        return changes;
    }

    /// With an empty name, of the defaults.
    [[nodiscard]] std::string changesInPreset(const std::string& name) {
        std::set<std::string> setters;
        std::string changes = ownChanges(LightKeys::ofPreset(m_before, name), LightKeys::ofPreset(m_after, name),
                                         &LightKeys::writtenValue, setters);
        if (!changes.empty() && m_heirs.contains(name))
            changes += fmt::format(" (in {})", counted(m_heirs[name], "light"));
        return changes;
    }

    /// Leaves out what only follows the edit of a preset or of the defaults, and adds those to `setters`.
    [[nodiscard]] std::string ownChanges(const LightKeys& before, const LightKeys& after,
                                         std::string (LightKeys::*spell)(const Key&) const,
                                         std::set<std::string>& setters) {
        std::string changes;
        for (const Key& key : keysOf(Scope::Light)) {
            // What a preset gives is compared, and not its name.
            if (key.name == "preset" ||
                (key.field && key.type != KeyType::Shape && haveSameValue(key, &before.light, &after.light)))
                continue;
            const bool isSame = before.value(key) == after.value(key);
            // The picture does not show the image of a preset, or of a light that is off.
            const bool hasImage = key.type == KeyType::Shape && after.light.shape == Shape::Image;
            if (isSame && !(hasImage && filesDiffer(before.light.image, after.light.image))) continue;
            if (std::optional<std::string> setter = inheritedFrom(key, before, after)) {
                setters.insert(std::move(*setter));
            } else if (isSame) {
                addChange(changes, fmt::format("the image {} differs", after.value(key)));
            } else {
                noteChange(changes, key.name, (before.*spell)(key), (after.*spell)(key));
            }
        }
        return changes;
    }

    /// The preset, or with an empty name the defaults, that gave the key both its old value and its new one.
    [[nodiscard]] std::optional<std::string> inheritedFrom(const Key& key, const LightKeys& before,
                                                           const LightKeys& after) const {
        if (before.parent != after.parent || before.origin.find(key.name) || after.origin.find(key.name)) return {};
        std::optional<std::string> setter = setterOf(key.name, after.parent, m_before, m_after);
        // The defaults of an include or of a map's filter may have come between.
        if (!setter || LightKeys::ofPreset(m_before, *setter).value(key) != before.value(key) ||
            LightKeys::ofPreset(m_after, *setter).value(key) != after.value(key))
            return {};
        return setter;
    }

    [[nodiscard]] bool filesDiffer(const std::filesystem::path& before, const std::filesystem::path& after) {
        const auto [entry, isNew] = m_filesDiffer.try_emplace(after);
        if (isNew) entry->second = filesOf()(before) != filesOf()(after);
        return entry->second;
    }

    const LoadedLevel& m_before;
    const LoadedLevel& m_after;
    std::map<std::filesystem::path, bool> m_filesDiffer;
    std::map<std::string, std::size_t> m_heirs;  ///< How many lights the edit of each preset changes.
};

}  // namespace

std::string describeChanges(const LoadedLevel& before, const LoadedLevel& after) {
    Comparison comparison(before, after);
    // First, since the lines of presets count their lights.
    const std::string lights = comparison.items("lights", &Level::lights, &Origins::lights);
    return comparison.settings() + comparison.rules() + comparison.defaults() + comparison.presets() + lights +
           comparison.items("walls", &Level::walls, &Origins::walls) + comparison.casters() +
           comparison.items("areas", &Level::areas, &Origins::areas) +
           comparison.items("zones", &Level::zones, &Origins::zones) +
           comparison.states("day", &Level::day, &Origins::day) +
           comparison.states("states", &Level::states, &Origins::states);
}

}  // namespace lightbake::diff
