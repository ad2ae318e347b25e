#include "level_reader.hpp"

#include <fmt/core.h>
#include <lightbake/normal_maps.hpp>

#include <algorithm>
#include <cmath>
#include <lightbake/codes.hpp>
#include <lightbake/file_kind.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/reading/level_assembly.hpp>
#include <lightbake/reading/values.hpp>
#include <lightbake/text.hpp>
#include <map>
#include <set>
#include <utility>

#include "level_parts.hpp"
#include "list/list_reader.hpp"
#include "saved_game.hpp"
#include "state_reader.hpp"

namespace lightbake {
namespace {

using Entries = std::vector<std::pair<const Key*, Value>>;

const Value* findEntry(const Entries& entries, std::string_view name) {
    const auto found = std::ranges::find(entries, name, [](const auto& entry) { return entry.first->name; });
    return found == entries.end() ? nullptr : &found->second;
}

bool givesOnlyArt(JsonValue map) {
    const auto isEmptyList = [](JsonValue list) { return list.is(JsonKind::Array) && list.size() == 0; };
    return isEmptyList(map["lights"]) && isEmptyList(map["walls"]);
}

struct Include {
    std::optional<std::string> file;
    Span where;
    std::vector<SourceName> columns;
    double scale = 1;
    Point offset;
    std::optional<LightDraft> defaults;
};

struct IncludedFile {
    std::set<std::pair<double, double>> offsets;
    bool addsItems = false;
};

class LevelReader {
public:
    explicit LevelReader(Loader& loader) : m_loader(loader) {}

    void readLevel(JsonValue root, MapReader readMap) {
        Origin& origin = m_loader.result().origins.level;
        origin.span = root.span();
        if (!isKnownVersion(root)) return;
        // First, since they can silence what follows.
        for (const JsonMember member : root.members()) {
            const Key* key = findKey(Scope::Level, member.name.string());
            if (!key || key->type != KeyType::Rules || member.value.is(JsonKind::Null)) continue;
            readRules(m_loader, *key, {member.value, member.value.span()});
            break;
        }
        const Entries entries = entriesOf(root);
        const Value* saved = findEntry(entries, "saved_game");
        if (saved && isNull(*saved)) saved = nullptr;
        if (saved) startSavedGame(m_loader, jsonOf(*saved));
        for (const auto& [key, value] : entries) {
            // Naming a normal map switches them on.
            const bool namesFile = key->type == KeyType::Path && key->orTrue && textOf(value) && !flagOf(value);
            readField(m_loader, *key, namesFile ? Value{true, value.span, value.name} : value, &m_loader.result().level,
                      origin);
            if (!readContent(m_loader, *key, value)) readSetting(*key, value);
        }
        readIncludes(entries);
        if (const Value* map = findEntry(entries, "map"); map && jsonOf(*map)) {
            if (saved && m_loader.options().forGame && givesOnlyArt(jsonOf(*map))) {
                noteMapOfSavedGame(m_loader, jsonOf(*map));
            } else {
                readMap(m_loader, {.setting = jsonOf(*map)});
            }
        }
        const Level& level = m_loader.result().level;
        if (const Value* background = findEntry(entries, "background"); background && !level.background.empty())
            admitNormalMap(m_loader, jsonOf(*background).string(), background->span, level.background);
        if (saved) finishSavedGame(m_loader, jsonOf(*saved));
    }

private:
    /// A newer version may mean anything, so no other error is reported for it.
    bool isKnownVersion(JsonValue root) {
        for (const JsonMember member : root.members()) {
            const Key* key = findKey(Scope::Level, member.name.string());
            if (!key || key->name != "version") continue;
            const double version = member.value.number(parseNumber(member.value.string()).value_or(0));
            if (version <= key->max) continue;
            m_loader.error(
                codes::newerVersion, member.value.span(),
                fmt::format("this file is version {} of the level format, and this lightbake reads version {}",
                            jsonNumber(version), jsonNumber(key->max)),
                "update lightbake");
            return false;
        }
        return true;
    }

    Entries entriesOf(JsonValue root) {
        if (root.is(JsonKind::Array)) return {{findKey(Scope::Level, "lights"), {root, root.span()}}};
        Entries entries;
        if (root && !root.is(JsonKind::Object)) {
            m_loader.error(codes::badValue, root.span(), "a level is an object, or a list of lights",
                           R"(type {"lights": [{"x": 100, "y": 50}]})");
            return entries;
        }
        m_loader.forEachKey(root, Scope::Level,
                            [&](const Key& key, const Value& value) { entries.emplace_back(&key, value); });
        return entries;
    }

    void readSetting(const Key& key, const Value& value) {
        Level& level = m_loader.result().level;
        if (key.name == "version") {
            std::ignore = readNumber(m_loader, key, value);
        } else if (key.name == "sun") {
            readSun(key, value);
        } else if (key.name == "defaults") {
            m_loader.assembly().setDefaults(readLightKeys(m_loader, jsonOf(value)));
        } else if (key.name == "background") {
            level.background = artPathOf(key, value);
        } else if (key.name == "unlit") {
            level.unlit = artPathOf(key, value);
        } else if (key.name == "normals" && textOf(value) && !flagOf(value)) {
            level.normals = artPathOf(key, value);
        } else if (key.name == "size") {
            const auto sides = readNumbers(m_loader, key, value);
            if (!sides) return;
            if (std::ranges::any_of(*sides, [](double side) { return side != std::floor(side); })) {
                return reportWrongType(m_loader, key, value, "type whole numbers of pixels");
            }
            level.size = Size{static_cast<int>(sides->front()), static_cast<int>(sides->back())};
        }
    }

    std::filesystem::path artPathOf(const Key& key, const Value& value) {
        const auto written = readString(m_loader, key, value);
        return written ? m_loader.resolve(*written, value.span, Need::ForArt).value_or("") : "";
    }

    /// Naming the sun switches it on.
    void readSun(const Key& group, const Value& value) {
        LoadedLevel& loaded = m_loader.result();
        if (!loaded.origins.level.find("sun.intensity")) loaded.level.settings.sun.intensity = Sun().intensity;
        readSunKeys(m_loader, group, value, &loaded.level, loaded.origins.level);
    }

    void readIncludes(const Entries& entries) {
        const Value* value = findEntry(entries, "include");
        if (!value) return;
        const JsonValue includes = jsonOf(*value);
        if (includes && !includes.is(JsonKind::Array)) follow(includeOf(includes));
        for (const JsonValue item : includes.items()) follow(includeOf(item));
    }

    Include includeOf(JsonValue item) {
        if (item.is(JsonKind::String)) return {std::string(item.string()), item.span()};
        Include include;
        m_loader.forEachKey(item, Scope::Include, [&](const Key& key, const Value& value) {
            if (key.name == "file") {
                include.file = readString(m_loader, key, value);
                include.where = value.span;
            } else if (key.name == "columns") {
                include.columns = readWords(m_loader, key, value);
            } else if (key.name == "scale") {
                include.scale = readNumber(m_loader, key, value).value_or(1);
            } else if (key.name == "offset") {
                if (const auto parts = readNumbers(m_loader, key, value))
                    include.offset = {parts->front(), parts->back()};
            } else {
                include.defaults = readLightKeys(m_loader, jsonOf(value));
            }
        });
        if (!include.where && item.is(JsonKind::Object)) {
            m_loader.error(codes::missingKey, item.span(), R"(this include has no "file")",
                           R"(add "file": "lights.txt")");
        }
        return include;
    }

    void follow(Include include) {
        const auto path = include.file ? m_loader.resolve(*include.file, include.where) : std::nullopt;
        if (!path) return;
        if (const FileKind kind = kindOfFile(*path); kind == FileKind::Map || kind == FileKind::Image) {
            return refuseInclude(include.where, kind);
        }
        if (m_open.size() > limits::includeDepth) {
            return m_loader.error(codes::limitExceeded, include.where,
                                  fmt::format("includes may nest at most {} deep", limits::includeDepth),
                                  "include this file from the level itself");
        }
        const auto file = m_loader.readText(*path, include.where, false);
        const Point offset = m_loader.assembly().offset() + include.offset;
        if (!file || !isToBeRead(*file, offset, include.where)) return;
        const std::size_t before = itemCount();
        m_open.push_back(*file);
        m_loader.assembly().enterInclude(include.scale, include.offset, std::move(include.defaults));
        if (kindOfFile(*path, m_loader.source(*file).text) == FileKind::List) {
            readLightList(m_loader, *file, include.columns);
        } else if (const auto document = m_loader.parseJson(*file)) {
            readIncludedJson(document->root(), include);
        }
        m_loader.assembly().leaveInclude();
        m_open.pop_back();
        m_included[*file].addsItems = itemCount() > before;
    }

    void refuseInclude(Span where, FileKind kind) {
        m_loader.error(codes::badValue, where, "only light lists and JSON files of lights can be included",
                       kind == FileKind::Map ? R"(name a map under "map")" : R"(name an image under "background")");
    }

    /// Two files may well include the same presets, but including lights twice in one place is a mistake.
    bool isToBeRead(std::uint32_t file, Point offset, Span where) {
        if (std::ranges::count(m_open, file) > 0) {
            std::string chain;
            for (const std::uint32_t open : m_open) chain += pathToText(m_loader.source(open).path.filename()) + " > ";
            m_loader.error(codes::includeCycle, where,
                           fmt::format("this file ends up including itself: {}{}", chain,
                                       pathToText(m_loader.source(file).path.filename())),
                           "remove this include");
            return false;
        }
        const auto [earlier, isFirst] = m_included.try_emplace(file);
        const bool isElsewhere = earlier->second.offsets.emplace(offset.x, offset.y).second;
        if (isFirst || !earlier->second.addsItems) return isFirst;
        if (isElsewhere) return admitRepeat(file, where);
        m_loader.warning(codes::noEffect, where, "this file is already included, and counts only once",
                         R"(remove this include, or give it another "offset")");
        return false;
    }

    /// Files that repeat each other multiply, so a few lines could ask for any amount of work.
    bool admitRepeat(std::uint32_t file, Span where) {
        m_repeatedBytes += m_loader.source(file).text.size();
        if (++m_repeats <= limits::repeatedIncludes && m_repeatedBytes <= limits::textBytes) return true;
        if (std::exchange(m_repeatsTooMuch, true)) return false;
        m_loader.error(codes::limitExceeded, where,
                       fmt::format("files may be included again at most {} times, and {} MiB, in all",
                                   limits::repeatedIncludes, limits::textBytes >> 20),
                       "split the level");
        return false;
    }

    [[nodiscard]] std::size_t itemCount() const {
        const Level& level = m_loader.result().level;
        return level.lights.size() + level.walls.size() + level.zones.size() + level.areas.size();
    }

    void readIncludedJson(JsonValue root, const Include& include) {
        if (isMapJson(root)) return refuseInclude(include.where, FileKind::Map);
        if (!include.columns.empty()) {
            m_loader.warning(codes::noEffect, include.columns.front().span, "a JSON file has no columns",
                             "remove them");
        }
        if (!isKnownVersion(root)) return;
        const Entries entries = entriesOf(root);
        const Value* defaults = findEntry(entries, "defaults");
        m_loader.assembly().enterInclude(
            1, {}, defaults ? std::optional(readLightKeys(m_loader, jsonOf(*defaults))) : std::nullopt);
        for (const auto& [key, value] : entries) {
            const std::string_view name = key->name;
            if (readContent(m_loader, *key, value) || name == "$schema" || name == "version" || name == "defaults" ||
                name == "include" || name == "checksum") {
                continue;
            }
            m_loader.fixGuard().withdraw(value.name);
            m_loader.warning(codes::noEffect, value.name, inQuotes(name) + " has no effect in an included file",
                             "set it in the level itself");
        }
        readIncludes(entries);
        m_loader.assembly().leaveInclude();
    }

    Loader& m_loader;
    std::vector<std::uint32_t> m_open{0};
    std::map<std::uint32_t, IncludedFile> m_included;
    std::uint64_t m_repeats = 0;
    std::uint64_t m_repeatedBytes = 0;
    bool m_repeatsTooMuch = false;
};

}  // namespace

void readLevel(Loader& loader, JsonValue root, MapReader readMap) {
    LevelReader(loader).readLevel(root, readMap);
}

}  // namespace lightbake
