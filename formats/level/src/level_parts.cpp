#include "level_parts.hpp"

#include <fmt/core.h>

#include <lightbake/codes.hpp>
#include <lightbake/reading/level_assembly.hpp>
#include <lightbake/reading/values.hpp>
#include <lightbake/text.hpp>

#include "mask.hpp"
#include "outline_values.hpp"
#include "state_reader.hpp"

namespace lightbake {
namespace {

/// Reads a wall, a zone or an area. Returns false if it has no valid outline. Only a wall can have a `mask`.
bool readOutlined(Loader& loader, JsonValue object, Scope scope, void* owner, Outline& outline, Origin& origin,
                  std::optional<Value>* mask = nullptr) {
    origin.span = object.span();
    const Key* outlineKey = nullptr;
    std::optional<Outline> read;
    loader.forEachKey(object, scope, [&](const Key& key, const Value& value) {
        readField(loader, key, value, owner, origin);
        if (!key.isOutline) return;
        if (key.type == KeyType::Path) {
            if (mask) *mask = value;
            return;
        }
        if (outlineKey) {
            loader.error(codes::duplicateKey, value.name, "this already has a " + inQuotes(outlineKey->name),
                         "give each outline braces of its own");
        }
        outlineKey = &key;
        read = readOutline(loader, key, value);
    });
    if (!outlineKey && !(mask && *mask) && object.is(JsonKind::Object)) {
        loader.error(codes::missingKey, object.span(),
                     scope == Scope::Area ? R"(this has no "rect", "circle" or "polygon")"
                                          : R"(this has no "rect", "circle", "polygon" or "line")",
                     R"(add one, like "rect": [x, y, width, height])");
    }
    if (read) outline = std::move(*read);
    return read.has_value();
}

/// Each of these returns false once the level's limit is reached.
bool readWall(Loader& loader, JsonValue object) {
    Wall wall;
    Origin origin;
    std::optional<Value> mask;
    const bool hasOutline = readOutlined(loader, object, Scope::Wall, &wall, wall.outline, origin, &mask);
    if (mask) return addMaskWalls(loader, *mask, hasOutline ? &wall.outline : nullptr, wall, std::move(origin));
    return !hasOutline || loader.assembly().addWall(std::move(wall), std::move(origin));
}

bool readZone(Loader& loader, JsonValue object) {
    Zone zone;
    Origin origin;
    const bool hasOutline = readOutlined(loader, object, Scope::Zone, &zone, zone.outline, origin);
    if (object.is(JsonKind::Object)) loader.assembly().checkBounds(zone, origin);
    return !hasOutline || loader.assembly().addZone(std::move(zone), std::move(origin));
}

bool readArea(Loader& loader, JsonValue object) {
    Area area;
    Origin origin;
    const bool hasOutline = readOutlined(loader, object, Scope::Area, &area, area.outline, origin);
    return !hasOutline || loader.assembly().addArea(std::move(area), std::move(origin));
}

bool readLight(Loader& loader, JsonValue object) {
    LightDraft draft = readLightKeys(loader, object);
    return !object.is(JsonKind::Object) || loader.assembly().addLight(std::move(draft));
}

void readSeverity(Loader& loader, JsonValue value, RuleSetting& setting) {
    const std::string word = lowerCase(trimmed(value.string()));
    if (word == "off" || !value.boolean(true)) {
        setting.off = true;
    } else if (word == "warning" || word == "warn" || word == "error") {
        setting.severity = word == "error" ? Severity::Error : Severity::Warning;
    } else if (value) {
        loader.error(codes::badValue, value.span(), R"(a rule is "off", "warning" or "error")",
                     R"(type one of those; with settings, type {"severity": "error", "NAME": NUMBER})");
    }
}

/// Reports a name that came before, in any letter case, and returns false for it.
bool isFirstUse(Loader& loader, std::set<std::string>& names, JsonValue name) {
    if (names.insert(lowerCase(name.string())).second) return true;
    loader.reportSetTwice(name.string(), name.span());
    return false;
}

}  // namespace

LightDraft readLightKeys(Loader& loader, JsonValue object) {
    LightDraft draft;
    draft.origin.span = object.span();
    draft.origin.keys.reserve(std::min(object.size(), keysOf(Scope::Light).size()));
    loader.forEachKey(object, Scope::Light,
                      [&](const Key& key, const Value& value) { loader.setKey(draft, key, value); });
    return draft;
}

std::optional<Wall> readWallKeys(Loader& loader, JsonValue object, Origin& origin) {
    Wall wall;
    if (!readOutlined(loader, object, Scope::Wall, &wall, wall.outline, origin)) return std::nullopt;
    return wall;
}

bool readContent(Loader& loader, const Key& key, const Value& value) {
    if ((key.type != KeyType::Table && key.type != KeyType::List) || key.inner == Scope::Include) return false;
    const JsonValue json = jsonOf(value);
    if (!json.is(key.type == KeyType::Table ? JsonKind::Object : JsonKind::Array)) {
        const bool isPath = json.is(JsonKind::String);
        reportWrongType(loader, key, value,
                        isPath                      ? R"(to read them from a file, name it under "include")"
                        : key.type == KeyType::List ? "type [{...}, {...}]"
                                                    : R"(type {"NAME": {...}})");
        return true;
    }
    for (const JsonMember entry : json.members()) {
        if (key.inner == Scope::Light) {
            loader.assembly().addPreset(entry.name.string(), entry.name.span(), readLightKeys(loader, entry.value));
        } else if (!readState(loader, entry)) {
            break;
        }
    }
    const Span bracket{value.span.file, value.span.begin, value.span.begin + 1};
    if (key.name == "lights" && !loader.assembly().expectLights(json.size(), bracket)) return true;
    const auto read = key.inner == Scope::Light  ? readLight
                      : key.inner == Scope::Wall ? readWall
                      : key.inner == Scope::Area ? readArea
                      : key.inner == Scope::Zone ? readZone
                                                 : readKeyframe;
    for (const JsonValue item : json.items()) {
        if (!read(loader, item)) break;
    }
    return true;
}

void readRules(Loader& loader, const Key& key, const Value& value) {
    const JsonValue rules = jsonOf(value);
    if (!rules.is(JsonKind::Object)) reportWrongType(loader, key, value, R"(type {"tiny-light": "off"})");
    std::set<std::string> ruleNames;
    for (const JsonMember rule : rules.members()) {
        if (!isFirstUse(loader, ruleNames, rule.name)) continue;
        RuleSetting setting{lowerCase(rule.name.string()), rule.name.span()};
        if (!rule.value.is(JsonKind::Object)) readSeverity(loader, rule.value, setting);
        std::set<std::string> names;
        for (const JsonMember member : rule.value.members()) {
            if (!isFirstUse(loader, names, member.name)) continue;
            const std::string name = lowerCase(member.name.string());
            const Span span = member.value.span();
            if (name == "severity") {
                readSeverity(loader, member.value, setting);
            } else if (const auto number = readNumber(loader, {.name = name, .unit = "none"}, {member.value, span})) {
                setting.values.push_back({name, *number, member.name.span(), span});
            }
        }
        loader.addRule(std::move(setting));
    }
}

}  // namespace lightbake
