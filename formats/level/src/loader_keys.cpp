#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <lightbake/codes.hpp>
#include <lightbake/reading/loader.hpp>
#include <lightbake/reading/values.hpp>
#include <lightbake/text.hpp>

#include "saved_game.hpp"

namespace lightbake {
namespace {

/// "flicker." for the keys inside that group, else empty.
std::string_view groupPrefix(std::span<const Key> keys) {
    return keys.front().name.substr(0, keys.front().name.find('.') + 1);
}

const Key* keyAmong(std::span<const Key> keys, std::string_view name) {
    const std::string_view prefix = groupPrefix(keys);
    if (prefix.empty()) return findKey(keys.front().scope, name);
    return findKey(keys.front().scope, std::string(prefix).append(name));
}

std::uint64_t keysNear(std::span<const Key> keys, std::string_view name) {
    std::uint64_t near = 0;
    for (const Key& key : keys) {
        const std::string_view own = key.name.substr(groupPrefix(keys).size());
        std::string joined(own);
        std::ranges::replace(joined, '.', '_');
        if (isNearMiss(name, own) ||
            (joined != own && (isNearMiss(name, joined) || equalsIgnoringCase(name, joined))) ||
            (own == "color" && isNearMiss(name, "colour"))) {
            near |= bitOf(key);
        }
    }
    return near;
}

/// What other tools call our keys. These are only hints, since tools disagree on units.
std::string helpWithUnknown(std::span<const Key> keys, std::string_view name) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 14> otherNames{{{"range", "radius"},
                                                                                        {"distance", "radius"},
                                                                                        {"size", "radius"},
                                                                                        {"r", "radius"},
                                                                                        {"brightness", "intensity"},
                                                                                        {"energy", "intensity"},
                                                                                        {"strength", "intensity"},
                                                                                        {"rotation", "angle"},
                                                                                        {"direction", "angle"},
                                                                                        {"attenuation", "falloff"},
                                                                                        {"tint", "color"},
                                                                                        {"name", "id"},
                                                                                        {"image", "background"},
                                                                                        {"points", "polygon"}}};
    for (const auto& [other, ours] : otherNames) {
        if (equalsIgnoringCase(name, other) && keyAmong(keys, ours))
            return fmt::format("did you mean {}?", inQuotes(ours));
    }
    if (keyAmong(keys, "data")) return "the game's own values go under \"data\"";
    std::vector<std::string_view> names;
    for (const Key& key : keys) names.push_back(key.name.substr(groupPrefix(keys).size()));
    return "the keys here are " + alternatives(names);
}

/// For a list or a table, only the items' types must fit: a typo inside one item does not make the fix unsafe.
void guardRespelling(FixGuard& guard, const Key& key, const JsonMember& member) {
    const Span name = member.name.span();
    const Span value = member.value.span();
    if (!member.value) return guard.withdraw(name);
    if (key.type != KeyType::List && key.type != KeyType::Table)
        return guard.require(name, {name.file, name.begin, value.end});
    const auto requireStartOf = [&](Span span) { guard.require(name, {span.file, span.begin, span.begin + 1}); };
    requireStartOf(value);
    for (const JsonValue item : member.value.items()) requireStartOf(item.span());
    for (const JsonMember entry : member.value.members()) requireStartOf(entry.value.span());
}

}  // namespace

void Loader::reportSetTwice(std::string_view name, Span where) {
    error(codes::duplicateKey, where, inQuotes(name) + " is set twice", "keep one of them");
}

const Key* Loader::guessKey(std::span<const Key> keys, std::string_view name, Span where, std::uint64_t present) {
    const auto [entry, isNew] = m_nearKeys.try_emplace({keys.data(), lowerCase(name)});
    if (isNew) entry->second = keysNear(keys, name);
    std::uint64_t likely = entry->second & ~present;
    std::uint64_t older = 0;
    for (const Key& key : keys) older |= key.isNewer ? 0 : bitOf(key);
    if ((likely & older) != 0) likely &= older;
    const Key& key = keysOf(keys.front().scope)[likely == 0 ? 0 : std::countr_zero(likely)];
    const std::string_view spelling = key.name.substr(groupPrefix(keys).size());
    // A "weight" in a file that is older than "height" must not keep it from loading.
    if (likely == 0 || (key.isNewer && !keys.front().isNewer && key.scope != Scope::Area)) {
        if (m_unknownNames.insert(entry->first.second).second) {
            warning(codes::unknownKey, where, inQuotes(name) + " is not a key here, so it is ignored",
                    likely == 0 ? helpWithUnknown(keys, name) : fmt::format("did you mean {}?", inQuotes(spelling)));
        }
        return nullptr;
    }
    std::optional<Edit> fix;
    if (where && std::has_single_bit(likely)) {
        const auto text = std::string_view(source(where.file).text).substr(where.begin, where.end - where.begin);
        if (text == name) fix = Edit{where, std::string(spelling)};
        if (text == jsonString(name)) fix = Edit{where, jsonString(spelling)};
    }
    report(Severity::Error, codes::unknownKey, where, inQuotes(name) + " is not a key", "type " + inQuotes(spelling),
           std::move(fix));
    // The readers do not know the rules' names, so they cannot tell whether such a value fits.
    if (key.type == KeyType::Rules || key.name == "ignore") m_fixGuard.withdraw(where);
    return &key;
}

void Loader::forEachKey(JsonValue object, Scope scope, const KeyVisitor& visit) {
    forEachKeyOf(object, keysOf(scope), visit);
}

void Loader::forEachKeyOf(JsonValue object, std::span<const Key> keys, const KeyVisitor& visit) {
    if (object && !object.is(JsonKind::Object)) {
        const std::string first(keys.front().name.substr(groupPrefix(keys).size()));
        error(codes::badValue, object.span(), "this must be an object of keys",
              keys.front().scope == Scope::Light ? R"(type it like {"x": 100, "y": 50})"
                                                 : fmt::format(R"(type {{"{}": ...}})", first));
    }
    std::uint64_t seen = 0;
    std::optional<std::uint64_t> present;
    for (const JsonMember member : object.members()) {
        const Key* key = keyAmong(keys, member.name.string());
        if (!key && !present) {
            present = 0;
            for (const JsonMember other : object.members()) {
                if (const Key* known = keyAmong(keys, other.name.string())) *present |= bitOf(*known);
            }
        }
        if (!key) {
            key = guessKey(keys, member.name.string(), member.name.span(), *present | seen);
            if (key) guardRespelling(m_fixGuard, *key, member);
        }
        if (!key) continue;
        if ((seen & bitOf(*key)) != 0) {
            reportSetTwice(key->name, member.name.span());
            continue;
        }
        seen |= bitOf(*key);
        if (!member.value.is(JsonKind::Null) || key->type == KeyType::Any) {
            visit(*key, {member.value, member.value.span(), member.name.span()});
        }
    }
}

bool Loader::setKey(LightDraft& draft, const Key& key, const Value& value) {
    if (key.type == KeyType::Group) return setGroup(draft, key, value);
    if (draft.has(key) && value.span && !source(value.span.file).isMap) {
        reportSetTwice(key.name, value.name ? value.name : value.span);
        return false;
    }
    // Even if its value is bad, so that the key is not also reported as missing.
    draft.setKeys |= bitOf(key);
    if (key.type != KeyType::Shape) return readField(*this, key, value, &draft.light, draft.origin);
    noteOrigin(draft.origin, key, value);
    return setShape(draft.light, key, value);
}

bool Loader::setGroup(LightDraft& draft, const Key& group, const Value& value) {
    noteOrigin(draft.origin, group, value);
    const std::span<const Key> keys = keysIn(group);
    const JsonValue json = jsonOf(value);
    if (json.is(JsonKind::Object)) {
        bool ok = true;
        forEachKeyOf(json, keys, [&](const Key& key, const Value& inner) { ok = setKey(draft, key, inner) && ok; });
        return ok;
    }
    const auto* flag = std::get_if<bool>(&value.content);
    const auto* text = std::get_if<std::string_view>(&value.content);
    if (!json.boolean(true) || (flag && !*flag) || (text && equalsIgnoringCase(*text, "false"))) {
        // Switches off what a preset switched on.
        const std::string_view none = keys.front().type == KeyType::Number ? "0" : "";
        return setKey(draft, keys.front(), {none, value.span, value.name});
    }
    if (json.boolean(false) || flag != nullptr || (text && equalsIgnoringCase(*text, "true"))) {
        error(codes::badValue, value.span,
              fmt::format("{} is switched on by its {}", inQuotes(group.name), inQuotes(keys.front().name)),
              fmt::format("type {} in place of true", describeType(keys.front())));
        return false;
    }
    return setKey(draft, keys.front(), value);
}

bool Loader::setShape(Light& light, const Key& key, const Value& value) {
    const auto text = readString(*this, key, value);
    if (!text) return false;
    light.image.clear();
    if (text->find_first_of("./\\") == std::string::npos) {
        const auto choice = readChoice(*this, key, value);
        light.shape = static_cast<Shape>(choice.value_or(0));
        return choice.has_value();
    }
    auto path = resolveLightImage(*this, *text, value.span);
    light.shape = path ? Shape::Image : Shape::Soft;
    if (path) light.image = std::move(*path);
    return light.shape == Shape::Image;
}

}  // namespace lightbake
