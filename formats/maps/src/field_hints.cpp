#include "field_hints.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <lightbake/codes.hpp>
#include <lightbake/text.hpp>

namespace lightbake::maps {
namespace {

constexpr double degreesPerRadian = 57.2958;
constexpr double roundedFullTurn = 6.3;  // In radians, as people type it.
constexpr double maxRadiusInTiles = 24;
constexpr double amountForTrue = 0.25;

bool isFilteredBy(const MapSettings& settings, std::string_view name) {
    return settings.lights && std::ranges::any_of(*settings.lights, [&](const Selector& selector) {
               return std::ranges::any_of(selector.has,
                                          [&](const SourceName& has) { return equalsIgnoringCase(has.text, name); });
           });
}

bool nameMentions(const MapProperty& property, std::string_view part) {
    return lowerCase(property.name).find(part) != std::string::npos;
}

}  // namespace

FieldHints::Source& FieldHints::sourceOf(const LikelyKey& likely, const MapProperty& property, bool isUsed) {
    const auto [entry, isNew] = m_sources.try_emplace({likely.key, lowerCase(property.name)});
    if (isNew) entry->second = {likely, isUsed, property};
    return entry->second;
}

/// Returns false if no scale could make the value fit.
bool FieldHints::noteNumber(Source& source, const MapProperty& property) {
    const Key& key = *source.likely.key;
    if (key.type != KeyType::Number) return false;
    const std::optional<double> number = numberOf(property);
    if (!number) {
        const bool isSwitch = booleanOf(property) && key.name.ends_with(".amount");
        source.hasBoolean = source.hasBoolean || isSwitch;
        return isSwitch;
    }
    source.min = std::min(source.min, *number);
    source.max = std::max(source.max, *number);
    source.hasFraction = source.hasFraction || *number != std::floor(*number);
    return true;
}

void FieldHints::noteUse(const Key& key, const MapProperty& property, std::optional<std::size_t> firstDiagnostic) {
    Source& source = sourceOf({&key}, property, true);
    const bool isNumber = noteNumber(source, property);
    if (!firstDiagnostic) return;
    source.wasRefused = true;
    source.hasWrongType = source.hasWrongType || !isNumber;
    if (!source.diagnostic && *firstDiagnostic < m_loader.result().diagnostics.size())
        source.diagnostic = firstDiagnostic;
}

void FieldHints::noteLeftover(const MapProperty& property, const LightDraft& draft) {
    if (isUnset(property)) return;
    const auto [known, isNew] = m_likelyKeys.try_emplace(property.name);
    if (isNew && !keyOfProperty(property.name)) {
        known->second = likelyKeyOf(property.name);
        // A boolean that a filter selects the lights by is true in all of them.
        if (known->second && known->second->key->name == "enabled" && isFilteredBy(m_settings, property.name))
            known->second.reset();
    }
    const bool isRing = property.isRing && !keyOfProperty(property.name);
    const std::optional<LikelyKey> likely = isRing && !known->second ? LikelyKey{&lightKey("radius")} : known->second;
    if (!likely || draft.has(*likely->key)) return;
    if (likely->likeness == Likeness::Disputed && !numberOf(property)) return;

    Source& source = sourceOf(*likely, property, false);
    if (source.hasWrongType || noteNumber(source, property)) return;
    if (likely->key->type == KeyType::Color && hasUnknownOrder(property)) {
        source.needsFormat = true;
    } else {
        source.hasWrongType = likely->factor < 0 ? !booleanOf(property) : !fitsAsItIs(*likely->key, property);
    }
}

/// Tries the value on a loader of its own, so that a refusal is not reported.
bool FieldHints::fitsAsItIs(const Key& key, const MapProperty& property) const {
    Value value;
    if (const auto* text = std::get_if<std::string_view>(&property.content)) {
        if (key.type == KeyType::Color && hexColor(*text, false)) return true;
        if (key.type == KeyType::Shape && text->find_first_of("./\\") != std::string_view::npos) return true;
        value.content = *text;
    } else if (const auto* number = std::get_if<double>(&property.content)) {
        if (key.type == KeyType::Shape) return false;
        value.content = *number * unitOf(property, key);
    } else if (const auto* flag = std::get_if<bool>(&property.content)) {
        value.content = *flag;
    } else {
        return key.type == KeyType::Color ||
               (key.type == KeyType::Colors && !std::holds_alternative<Color>(property.content));
    }
    Loader scratch({}, m_loader.options());
    if (key.scope == Scope::Light) {
        LightDraft draft;
        return scratch.setKey(draft, key, value);
    }
    Level level;
    OutlinedDraft draft(key.scope);
    return readField(scratch, key, value, key.scope == Scope::Level ? &level : draft.owner(), draft.origin);
}

bool FieldHints::meansSomethingElse(const Key& key, const MapProperty& property) {
    if (!key.isNewer) return false;
    if (isUnset(property)) return true;
    if (fitsAsItIs(key, property) && !(key.type == KeyType::Color && hasUnknownOrder(property))) return false;
    if (m_mentioned.insert(lowerCase(property.name)).second) {
        const std::string range = rangeOf(key);
        m_loader.warning(codes::noEffect, property.span,
                         fmt::format("the property {} does not set the key of that name, which takes {}{}{}",
                                     inQuotes(property.name), describeType(key), range.empty() ? "" : ", ", range),
                         findKey(Scope::Light, key.name) && key.scope != Scope::Level
                             ? "if your game means something else by it, " + showField(key, R"("-")")
                             : "that is fine if your game means something else by it");
    }
    return true;
}

void FieldHints::askForFormat(const Key& key, const MapProperty& property, const FieldRule* rule) {
    if (!rule) sourceOf({&key}, property, true).needsFormat = true;
    if (!m_mentioned.insert(lowerCase(property.name)).second) return;
    const std::string from =
        rule && !rule->from.text.empty() ? fmt::format(R"("from": {}, )", jsonString(rule->from.text)) : "";
    m_loader.error(
        codes::ambiguousValue, property.span,
        fmt::format("the property {} is {}, which some games read as RRGGBBAA and others as AARRGGBB",
                    inQuotes(property.name), inQuotes(trimmed(std::get<std::string_view>(property.content)))),
        fmt::format(R"(if alpha comes last, {}; if it comes first, the format is "argb")",
                    showField(key, fmt::format(R"({{{}"format": "rgba"}})", from))));
}

void FieldHints::warnOfObject(const Key& key, const MapProperty& property) {
    if (!m_mentioned.insert(lowerCase(property.name)).second) return;
    m_survey.fields.emplace(key.name, R"("-")");
    m_loader.warning(codes::noEffect, property.nameSpan,
                     fmt::format("the property {} holds an object, so it does not set {}", inQuotes(property.name),
                                 inQuotes(key.name)),
                     fmt::format("make it {}; if your game means something else by it, {}", describeType(key),
                                 showField(key, R"("-")")));
}

bool FieldHints::looksLikeRadians(const Source& source) const {
    const Key& key = *source.likely.key;
    const double largest = std::max(-source.min, source.max);
    if (key.unit != "degrees" || largest <= 0 || nameMentions(source.first, "deg")) return false;
    if (nameMentions(source.first, "rad")) return true;
    if (largest > roundedFullTurn) return false;
    if (source.hasFraction) return true;
    // Whole numbers may be degrees, or stand for directions. But few would ask for so thin a cone.
    if (key.name == "spread") return !source.isUsed;
    return std::ranges::any_of(m_sources, [&](const auto& entry) {
        return entry.first.first->name == "spread" && looksLikeRadians(entry.second);
    });
}

/// The likeliest scale that puts every value in the key's range, if there is one.
std::optional<double> FieldHints::guessScale(const Source& source) const {
    const Key& key = *source.likely.key;
    const double unit = unitOf(source.first, key) * source.likely.factor;
    if (source.hasBoolean) return source.max <= 1 && source.min >= 0 ? std::optional(amountForTrue) : std::nullopt;
    if (!source.hasNumbers()) return unit;

    std::vector<double> scales;
    const bool mayBeTiles = !source.isUsed && source.likely.likeness != Likeness::Misspelling && !source.first.isRing &&
                            !nameMentions(source.first, "px") && !nameMentions(source.first, "pixel");
    if (key.name == "radius" && mayBeTiles && m_tileSize > 0 &&
        (source.max < maxRadiusInTiles || nameMentions(source.first, "tiles"))) {
        scales.push_back(m_tileSize * unit);
    }
    if (looksLikeRadians(source)) {
        // A full turn that was rounded up must not pass 360.
        scales = {degreesPerRadian * unit, std::floor(360 / roundedFullTurn) * unit};
    }
    scales.push_back(unit);
    if (key.name == "intensity" || key.name.ends_with(".amount")) {
        if (source.max > 200 && source.max <= 255) scales.push_back(0.003921);  // A byte.
        scales.insert(scales.end(), {0.01, 0.001});
    }
    for (const double scale : scales) {
        if (source.min * scale >= key.min && source.max * scale <= key.max && !(key.notZero && source.min == 0))
            return scale;
    }
    return std::nullopt;
}

/// Nullopt if the key cannot take the property's values.
std::optional<std::string> FieldHints::guessRule(const Source& source, bool isAlone) const {
    const std::optional<double> scale = guessScale(source);
    if (source.hasWrongType || !scale) return std::nullopt;
    const Key& key = *source.likely.key;
    std::vector<std::string> members;
    if (!(isAlone && source.isUsed && source.needsFormat))
        members.push_back(R"("from": )" + jsonString(source.first.name));
    if (source.needsFormat) members.emplace_back(R"("format": "rgba")");
    // A disputed unit is spelled out even if it is pixels, to show where to change it.
    const bool isDisputed = source.likely.likeness == Likeness::Disputed && !source.first.isRing;
    if (source.hasBoolean || isDisputed || *scale != unitOf(source.first, key))
        members.push_back(R"("scale": )" + jsonNumber(*scale));
    if (source.likely.factor < 0) members.emplace_back(R"("offset": 1)");
    return '{' + listed(members) + '}';
}

/// The key's whole member of `fields`: the rules that the level has, and then one for each source that fits.
std::string FieldHints::guessMember(const Key& key, const std::vector<const Source*>& sources) const {
    std::vector<std::string> rules;
    for (const FieldRule& rule : m_settings.fields) {
        if (rule.key == &key) rules.push_back(rule.json);
    }
    for (const Source* source : sources) {
        const auto rule = rules.size() < maxFieldRules ? guessRule(*source, sources.size() == 1) : std::nullopt;
        if (rule) rules.push_back(*rule);
    }
    if (rules.size() > 1) return '[' + listed(rules, SIZE_MAX) + ']';
    if (!rules.empty()) return rules.front();
    // "-" would take a shape's radius away too.
    return key.name == "radius" && !sources.front()->isUsed ? "{}" : R"("-")";
}

void FieldHints::advise(const Source& source, const std::string& setting) {
    const Key& key = *source.likely.key;
    const std::string property = "the property " + inQuotes(source.first.name);
    const Span where = source.first.nameSpan;
    const bool fits = guessRule(source, false).has_value();
    if (source.diagnostic) {
        std::string& help = m_loader.result().diagnostics[*source.diagnostic].help;
        help += (help.empty() ? "" : "; ") + ("if your game means something else by it, " + setting);
    } else if (source.isUsed) {
        if (!looksLikeRadians(source)) return;
        m_loader.warning(
            codes::ambiguousValue, where, property + " is read as degrees, but its values look like radians",
            fmt::format("if they are, {}; if they are degrees, use {}: {{}}", setting, jsonString(key.name)));
    } else if (source.likely.likeness == Likeness::Disputed && fits && !m_settings.redirects(key)) {
        const bool inTiles = m_tileSize > 1 && !source.first.isRing && guessScale(source) == m_tileSize;
        m_loader.error(
            codes::ambiguousValue, where,
            fmt::format("games disagree on what a light's {} means, and in what unit", inQuotes(source.first.name)),
            fmt::format(R"(if it is the radius{}{}; if it is not, use "radius": "-")",
                        std::string(inTiles ? " in tiles, " : ", "), setting));
    } else {
        m_loader.warning(
            codes::unknownKey, where,
            fmt::format("{} goes to the light's data, and not to {}", property, inQuotes(key.name)),
            fits ? fmt::format("to use it, rename it, or {}; to leave it, use {}: {{}}", setting, jsonString(key.name))
                 : "to use it, rename it and give it values that the key takes; to leave it, " + setting);
    }
}

std::string FieldHints::showField(const Key& key, std::string_view member) const {
    return m_settings.showSetting(fmt::format(R"("fields": {{{}: {}}})", jsonString(key.name), member));
}

void FieldHints::finish(double tileSize) {
    m_tileSize = tileSize;
    std::map<const Key*, std::vector<const Source*>> byKey;
    for (const auto& entry : m_sources) {
        const Source& source = entry.second;
        // A rule of "-" or {} means that the designer has decided. So does any rule, if the values are unusable.
        const bool isSettled = std::ranges::any_of(m_settings.fields, [&](const FieldRule& rule) {
            return rule.key == source.likely.key &&
                   (rule.json == "{}" || rule.from.text == FieldRule::fromNothing || !guessRule(source, false));
        });
        if (!isSettled) byKey[source.likely.key].push_back(&source);
    }
    for (auto& [key, sources] : byKey) {
        const auto needsRule = [&](const Source* source) {
            return !source->isUsed || source->wasRefused || source->needsFormat || looksLikeRadians(*source);
        };
        if (std::ranges::none_of(sources, needsRule)) continue;
        // The key's own name wins on a light that has both.
        std::ranges::stable_sort(sources, std::greater(), &Source::isUsed);
        const std::string member = guessMember(*key, sources);
        m_survey.fields[std::string(key->name)] = member;
        for (const Source* source : sources) advise(*source, showField(*key, member));
    }
}

}  // namespace lightbake::maps
