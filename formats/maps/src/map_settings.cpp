#include "map_settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/reading/values.hpp>
#include <lightbake/text.hpp>

namespace lightbake::maps {
namespace {

/// The items of a list, or a lone value as a list of one.
std::vector<JsonValue> oneOrMany(JsonValue json) {
    if (!json.is(JsonKind::Array)) return {json};
    std::vector<JsonValue> items;
    for (const JsonValue item : json.items()) items.push_back(item);
    return items;
}

SourceName readName(Loader& loader, std::string_view key, JsonValue value) {
    if (value.is(JsonKind::Number)) return {std::string(value.rawText()), value.span()};
    if (value && value.string().empty()) loader.error(codes::badValue, value.span(), inQuotes(key) + " takes a name");
    return {std::string(value.string()), value ? value.span() : Span{}};
}

std::vector<SourceName> readNames(Loader& loader, const Key& key, JsonValue value) {
    std::vector<SourceName> names;
    for (const JsonValue item : oneOrMany(value)) {
        SourceName name = readName(loader, key.name, item);
        if (!name.text.empty()) names.push_back(std::move(name));
    }
    return names;
}

OutlinedDraft readOutlinedDefaults(Loader& loader, Scope scope, JsonValue object) {
    OutlinedDraft draft(scope);
    loader.forEachKey(object, scope, [&](const Key& key, const Value& value) {
        if (key.isOutline) {
            loader.error(codes::badValue, value.name, "the map gives the outline, so it has no default", "remove it");
        } else {
            readField(loader, key, value, draft.owner(), draft.origin);
        }
    });
    return draft;
}

/// Returns whether the key narrows what the filter takes.
bool readSelectorKey(Loader& loader, Selector& selector, const Key& key, const Value& value) {
    if (key.name == "outline") {
        if (const auto choice = readChoice(loader, key, value)) selector.tracesArt = key.choices[*choice] == "art";
    } else if (key.name == "merge") {
        selector.merges = readBoolean(loader, key, value);
    } else if (key.name == "defaults" && key.inner == Scope::Light) {
        selector.lightDefaults = readLightKeys(loader, jsonOf(value));
    } else if (key.name == "defaults") {
        selector.outlinedDefaults = readOutlinedDefaults(loader, key.inner, jsonOf(value));
    } else {
        (key.name == "layer"     ? selector.layers
         : key.name == "class"   ? selector.classes
         : key.name == "has"     ? selector.has
         : key.name == "tileset" ? selector.tilesets
                                 : selector.values) = readNames(loader, key, jsonOf(value));
        return true;
    }
    return false;
}

std::vector<Selector> readSelectors(Loader& loader, const Key& list, JsonValue value) {
    std::vector<Selector> selectors;
    for (const JsonValue item : oneOrMany(value)) {
        Selector selector{.span = item.span(), .takes = findKey(list.inner, "defaults")->inner};
        if (item.is(JsonKind::Object)) {
            bool narrows = false;
            bool hasSettings = item.size() == 0;
            loader.forEachKey(item, list.inner, [&](const Key& key, const Value& member) {
                (readSelectorKey(loader, selector, key, member) ? narrows : hasSettings) = true;
            });
            if (hasSettings && !narrows) {
                loader.error(codes::missingKey, item.span(), "this picks nothing",
                             "give a layer, class, has, values or tileset");
            }
        } else {
            selector.layers = readNames(loader, list, item);
        }
        if (!selector.layers.empty() || !selector.classes.empty() || !selector.has.empty() ||
            !selector.values.empty() || !selector.tilesets.empty()) {
            selectors.push_back(std::move(selector));
        }
    }
    return selectors;
}

FieldRule readFieldRule(Loader& loader, const Key& target, JsonValue json) {
    FieldRule rule{.key = &target, .json = json.compact()};
    if (!json.is(JsonKind::Object)) {
        rule.from = readName(loader, target.name, json);
        return rule;
    }
    loader.forEachKey(json, Scope::MapField, [&](const Key& key, const Value& value) {
        if (key.name == "scale") {
            rule.scale = readNumber(loader, key, value);
        } else if (key.name == "offset") {
            rule.offset = readNumber(loader, key, value).value_or(0);
        } else if (key.name == "from") {
            rule.from = readName(loader, key.name, jsonOf(value));
        } else if (const std::string format = lowerCase(jsonOf(value).string()); format == "rgba" || format == "argb") {
            rule.alphaFirst = format == "argb";
        } else {
            loader.error(codes::badValue, value.span, "a colour's format is \"rgba\" or \"argb\"");
        }
    });
    return rule;
}

std::vector<FieldRule> readFieldRules(Loader& loader, JsonValue fields) {
    if (fields && !fields.is(JsonKind::Object)) {
        loader.error(codes::badValue, fields.span(), "\"fields\" takes an object, with a member for each light key",
                     R"(like "fields": {"radius": {"from": "distance", "scale": 16}})");
    }
    std::vector<FieldRule> rules;
    for (const JsonMember member : fields.members()) {
        const std::string_view name = member.name.string();
        const Key* key = findKey(Scope::Light, name);
        if (key && key->type == KeyType::Group) key = &keysIn(*key).front();
        if (!key) {
            std::string help = "name the light's key here, and the map's property in \"from\"";
            for (const Key& likely : keysOf(Scope::Light)) {
                if (isNearMiss(name, likely.name)) help = fmt::format("did you mean {}?", inQuotes(likely.name));
            }
            loader.error(codes::unknownKey, member.name.span(), inQuotes(name) + " is not a key of a light", help);
        } else if (key->type == KeyType::Any) {
            loader.error(codes::badValue, member.name.span(), "\"data\" always holds the properties that no key takes",
                         "remove it");
        } else if (member.value.is(JsonKind::Array) &&
                   (member.value.size() == 0 || member.value.size() > maxFieldRules)) {
            loader.error(member.value.size() == 0 ? codes::badValue : codes::limitExceeded, member.value.span(),
                         fmt::format("a key takes a list of 1 to {} sources", maxFieldRules));
        } else if (std::any_of(rules.begin(), rules.end(), [&](const FieldRule& rule) { return rule.key == key; })) {
            loader.error(codes::duplicateKey, member.name.span(), inQuotes(name) + " is given twice", "remove one");
        } else {
            for (const JsonValue item : oneOrMany(member.value)) rules.push_back(readFieldRule(loader, *key, item));
        }
    }
    return rules;
}

}  // namespace

Selectors MapSettings::allFilters() const {
    Selectors filters;
    const auto add = [&filters](const std::vector<Selector>& selectors) {
        for (const Selector& selector : selectors) filters.push_back(&selector);
    };
    if (lights) add(*lights);
    if (walls) add(*walls);
    add(others);
    return filters;
}

const FieldRule* MapSettings::ruleForOwnName(const Key& key) const {
    return ruleFrom(key, "");
}

bool MapSettings::redirects(const Key& key) const {
    return std::ranges::count(fields, &key, &FieldRule::key) > 0 && !ruleForOwnName(key);
}

const FieldRule* MapSettings::ruleFrom(const Key& key, std::string_view property) const {
    for (const FieldRule& rule : fields) {
        if (rule.key == &key && equalsIgnoringCase(rule.from.text, property)) return &rule;
    }
    return nullptr;
}

std::string MapSettings::showSetting(std::string_view setting) const {
    if (isLongForm) return fmt::format(R"(add {} to the level's "map")", setting);
    const std::string longForm = fmt::format(R"("map": {{"file": {}, {}}})", jsonString(file.text), setting);
    if (file.span) return "write " + longForm;
    return fmt::format("save {{{}}} beside the map as a level{}", longForm, initAdvice);
}

MapSettings readMapSettings(Loader& loader, JsonValue setting) {
    MapSettings settings;
    if (!setting.is(JsonKind::Object)) {
        settings.file = readName(loader, "map", setting);
        return settings;
    }
    settings.isLongForm = true;
    bool hasFile = false;
    loader.forEachKey(setting, Scope::Map, [&](const Key& key, const Value& value) {
        const JsonValue json = jsonOf(value);
        hasFile = hasFile || key.name == "file";
        if (key.name == "file") settings.file = readName(loader, key.name, json);
        if (key.name == "level") settings.level = readName(loader, key.name, json);
        if (key.name == "project") settings.project = readName(loader, key.name, json);
        if (key.name == "lights") {
            settings.lights = readSelectors(loader, key, json);
        } else if (key.name == "walls") {
            settings.walls = readSelectors(loader, key, json);
        } else if (key.type == KeyType::List) {
            std::ranges::move(readSelectors(loader, key, json), std::back_inserter(settings.others));
        }
        if (key.name == "hide") settings.hide = readNames(loader, key, json);
        if (key.name == "unlit") settings.unlit = readNames(loader, key, json);
        if (key.name == "fields") settings.fields = readFieldRules(loader, json);
    });
    if (!hasFile)
        loader.error(codes::missingKey, setting.span(), "the map has no \"file\"", R"(add "file": "level.tmx")");
    return settings;
}

}  // namespace lightbake::maps
