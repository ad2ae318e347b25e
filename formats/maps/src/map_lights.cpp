#include "map_lights.hpp"

#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/fields.hpp>
#include <lightbake/parse_color.hpp>
#include <lightbake/reading/level_assembly.hpp>
#include <lightbake/text.hpp>

#include "light_shape.hpp"
#include "map_walls.hpp"

namespace lightbake::maps {
namespace {

/// A Tiled class, or an LDtk point, tile or reference. No key accepts one directly.
bool holdsObject(const MapProperty& property) {
    return property.json.starts_with('{') && property.json != "{}" && isUnset(property);
}

/// "flicker" for each key of that group, and else the key's own name.
std::string_view groupNameOf(const Key& key) {
    return key.name.substr(0, key.name.find('.'));
}

bool isAlphaFirst(const MapProperty& property, const FieldRule* rule) {
    return rule && rule->alphaFirst ? *rule->alphaFirst : property.alphaFirst;
}

/// Turns each #AARRGGBB in a list of colours into the #RRGGBBAA of a level file.
std::string withAlphaLast(std::string_view list) {
    std::string text(list);
    for (std::size_t hash = text.find('#'); hash != std::string::npos; hash = text.find('#', hash + 1)) {
        const std::size_t end = std::min(text.find_first_not_of("0123456789abcdefABCDEF", hash + 1), text.size());
        char* digits = text.data() + hash + 1;
        if (end - hash - 1 == 8) std::rotate(digits, digits + 2, digits + 8);
    }
    return text;
}

}  // namespace

std::string dataOf(Properties properties) {
    std::string data;
    for (const MapProperty* property : properties) {
        if (!property->json.empty())
            data += (data.empty() ? '{' : ',') + jsonString(property->name) + ':' + property->json;
    }
    return data.empty() ? data : data + '}';
}

const MapProperty* ringForRadius(Properties properties, const MapSettings& settings) {
    const Key& radius = lightKey("radius");
    if (std::ranges::none_of(properties, &MapProperty::isRing) || settings.redirects(radius)) return nullptr;
    std::vector<const MapProperty*> rings;
    for (const MapProperty* property : properties) {
        const Key* key = keyOfProperty(property->name);
        if (key == &radius) return nullptr;
        const auto readsIt = [&](const FieldRule& rule) { return equalsIgnoringCase(rule.from.text, property->name); };
        if (property->isRing && !key && std::ranges::none_of(settings.fields, readsIt)) rings.push_back(property);
    }
    return rings.size() == 1 ? rings.front() : nullptr;
}

bool hasRingAsRadius(Properties properties, const MapSettings& settings) {
    const Key& radius = lightKey("radius");
    const MapProperty* ring = ringForRadius(properties, settings);
    return std::ranges::any_of(properties, [&](const MapProperty* property) {
        if (!property->isRing || isUnset(*property)) return false;
        return property == ring || settings.ruleFrom(radius, property->name) ||
               (keyOfProperty(property->name) == &radius && !settings.redirects(radius));
    });
}

LightDraft LightMaker::make(const MapObject& object, Properties properties) {
    m_madeAny = true;
    LightDraft draft;
    draft.origin.span = object.span;

    PropertyRefs rest(properties.begin(), properties.end());
    std::optional<Outline> source = takeSource(object, rest);
    const bool radiusIsWidth = takeFields(draft, object, rest);
    takeOwnNames(draft, rest);
    takeRing(draft, properties, rest);
    takeChannels(draft, rest);
    const MapProperty* red = findProperty(rest, "g") && findProperty(rest, "b") ? findProperty(rest, "r") : nullptr;
    for (const MapProperty* property : rest) {
        if (property != red) m_hints.noteLeftover(*property, draft);
    }

    const Key& radius = lightKey("radius");
    if (source && !draft.light.source) {
        setSource(draft, std::move(*source), object.span);
    } else {
        setShape(draft, object,
                 (draft.has(radius) && !radiusIsWidth) || m_settings.ruleFrom(radius, FieldRule::fromNothing));
        turnWithTile(draft, object);
    }
    if (const std::string data = dataOf(rest); !data.empty()) {
        m_loader.setKey(draft, lightKey("data"), {std::string_view(data), object.span});
    }
    return draft;
}

std::optional<Outline> LightMaker::takeSource(const MapObject& object, PropertyRefs& rest) const {
    if (object.source) return object.source;
    if (m_settings.redirects(lightKey("source"))) return std::nullopt;
    const MapProperty* property = findProperty(rest, "source");
    // An enum holds "true" as text. A number is something else, such as an object's id.
    const std::optional<bool> flag = property && !numberOf(*property) ? booleanOf(*property) : std::nullopt;
    if (!flag.value_or(object.form == Form::Polyline)) return std::nullopt;
    std::optional<Outline> outline = outlineOf(object, object.toWorld);
    if (outline && flag.has_value()) std::erase(rest, property);
    return outline;
}

void LightMaker::setSource(LightDraft& draft, Outline inWorld, Span where) {
    const Point middle = rounded(extentOf(inWorld).middle());
    if (!draft.has(lightKey("x"))) m_loader.setKey(draft, lightKey("x"), {middle.x, where});
    if (!draft.has(lightKey("y"))) m_loader.setKey(draft, lightKey("y"), {middle.y, where});
    // The light's angle will turn it, and it is to stay where it was drawn.
    const Key& angle = lightKey("angle");
    const LightDraft* parent = draft.has(angle) ? &draft : m_loader.assembly().inheritedFrom(draft, angle);
    const Affine toLight = Affine::moved(middle * -1).then(Affine::turned(parent ? -parent->light.angle : 0));
    Outline outline = transformed(std::move(inWorld), toLight);
    if (!isValidSource(outline)) {
        return m_loader.error(codes::limitExceeded, where, describeInvalidSource(outline), "make several lights of it");
    }
    draft.light.source = std::move(outline);
    draft.setKeys |= bitOf(lightKey("source"));
    noteOrigin(draft.origin, lightKey("source"), {{}, where});
}

bool LightMaker::takeFields(LightDraft& draft, const MapObject& object, PropertyRefs& rest) {
    bool radiusIsWidth = false;
    PropertyRefs taken;
    for (const FieldRule& rule : m_settings.fields) {
        const std::string& from = rule.from.text;
        const bool isSide = from == "@width" || from == "@height";
        const MapProperty* property = from.empty() || isSide ? nullptr : findProperty(rest, from);
        if (!isSide && !property) continue;
        m_usedRules.insert(&rule);
        if (draft.has(*rule.key)) continue;
        if (property) {
            if (holdsObject(*property)) m_hints.warnOfObject(*rule.key, *property);
            set(draft, *rule.key, *property, &rule);
            taken.push_back(property);
        } else if (const double side = from == "@width" ? object.width : object.height; side != 0) {
            set(draft, *rule.key, {from, side, {}, {}, object.span}, &rule);
            radiusIsWidth = radiusIsWidth || (from == "@width" && rule.key->name == "radius");
        }
    }
    for (const MapProperty* property : taken) std::erase(rest, property);
    return radiusIsWidth;
}

void LightMaker::takeOwnNames(LightDraft& draft, PropertyRefs& rest) {
    std::vector<std::pair<const Key*, const MapProperty*>> objects;
    std::erase_if(rest, [&](const MapProperty* property) {
        const Key* key = keyOfProperty(property->name);
        if (!key || draft.has(*key) || m_settings.redirects(*key)) return false;
        if (holdsObject(*property)) {
            objects.emplace_back(key, property);
            return false;
        }
        const FieldRule* rule = m_settings.ruleForOwnName(*key);
        if (!(rule && rule->convertsValue()) && m_hints.meansSomethingElse(*key, *property)) return false;
        set(draft, *key, *property, rule);
        return true;
    });
    // An object property counts as used if its members set keys.
    for (const auto& object : objects) {
        const auto isGiven = [&](const Key& key) {
            return groupNameOf(key) == groupNameOf(*object.first) && (draft.has(key) || m_settings.redirects(key));
        };
        if (std::ranges::any_of(keysOf(Scope::Light), isGiven)) {
            std::erase(rest, object.second);
        } else {
            m_hints.warnOfObject(*object.first, *object.second);
        }
    }
}

void LightMaker::takeRing(LightDraft& draft, Properties properties, PropertyRefs& rest) {
    const MapProperty* ring = ringForRadius(properties, m_settings);
    const Key& radius = lightKey("radius");
    if (!ring || draft.has(radius)) return;
    set(draft, radius, *ring, m_settings.ruleForOwnName(radius));
    std::erase(rest, ring);
    m_survey.remarks.insert(inQuotes(ring->name) + " is drawn as a ring, so it is the radius");
}

bool LightMaker::setOtherKey(const Key& key, const MapProperty& property, void* owner, Origin& origin) {
    const Key* ofLight = key.scope == Scope::Level ? nullptr : findKey(Scope::Light, key.name);
    const FieldRule* rule = ofLight ? m_settings.ruleFrom(*ofLight, property.name) : nullptr;
    if (rule) m_usedRules.insert(rule);
    if (!rule && ofLight) {
        if (m_settings.redirects(*ofLight)) return false;
        rule = m_settings.ruleForOwnName(*ofLight);
    }
    if (!(rule && rule->convertsValue()) && m_hints.meansSomethingElse(key, property)) return false;
    // Hints are about `fields`, which name light keys.
    assign(ofLight && ofLight->type == key.type ? *ofLight : key, property, rule,
           [&](const Value& value) { return readField(m_loader, key, value, owner, origin); });
    return true;
}

/// Sets only what no property did. What the shape does not say is left to the light's preset.
void LightMaker::setShape(LightDraft& draft, const MapObject& object, bool isMarker) {
    const auto setNumber = [&](std::string_view name, double value) {
        const Key& key = lightKey(name);
        if (draft.has(key)) return;
        if (const FieldRule* rule = m_settings.ruleForOwnName(key))
            value = value * rule->scale.value_or(1) + rule->offset;
        m_loader.setKey(draft, key, {rounded(value), object.span});
    };
    const LightShape shape = lightShapeOf(object, isMarker);
    setNumber("x", shape.position.x);
    setNumber("y", shape.position.y);
    if (shape.radius && !isMarker) setNumber("radius", *shape.radius);
    // An offset says which way a tile's art points, so it applies even if the tile is not rotated.
    const FieldRule* angleRule = m_settings.ruleForOwnName(lightKey("angle"));
    const bool isOffset = object.turn && angleRule && angleRule->offset != 0;
    if (rounded(shape.angle) != 0 || shape.spread != 360 || isOffset) setNumber("angle", shape.angle);
    if (shape.spread != 360) setNumber("spread", shape.spread);
    if (rounded(shape.stretch) != 1) setNumber("stretch", std::max(shape.stretch, 0.001));
}

void LightMaker::turnWithTile(LightDraft& draft, const MapObject& object) {
    if (object.turn.value_or(TileTurn()) == TileTurn()) return;
    const Key& angle = lightKey("angle");
    const LightDraft* parent = draft.has(angle) ? &draft : m_loader.assembly().inheritedFrom(draft, angle);
    const double turned = object.turn->toWorld(parent ? parent->light.angle : 0);
    m_loader.setKey(draft, angle, {rounded(turned), draft.origin.spanOf("angle")});
}

void LightMaker::set(LightDraft& draft, const Key& key, const MapProperty& property, const FieldRule* rule) {
    assign(key, property, rule, [&](const Value& value) { return m_loader.setKey(draft, key, value); });
}

void LightMaker::assign(const Key& key, const MapProperty& property, const FieldRule* rule,
                        const std::function<bool(const Value&)>& store) {
    if (isUnset(property)) return;
    std::optional<Value> value;
    std::string reordered;
    const auto* text = std::get_if<std::string_view>(&property.content);
    std::optional<double> number = numberOf(property);
    const std::optional<bool> scaledBoolean = rule && rule->scale ? booleanOf(property) : std::nullopt;
    if (scaledBoolean) number = *scaledBoolean ? 1 : 0;

    if (key.type == KeyType::Number && number) {
        const double unit = unitOf(property, key);
        value = Value{rule ? *number * rule->scale.value_or(unit) + rule->offset : *number * unit};
        if (unit != property.unit && !(rule && rule->scale))
            m_survey.remarks.insert(inQuotes(property.name) + " is read as a percentage");
    } else if (key.type == KeyType::Boolean && scaledBoolean) {
        value = Value{*number * *rule->scale + rule->offset != 0};
    } else if (key.type == KeyType::Text && std::holds_alternative<double>(property.content) &&
               !property.json.empty()) {
        value = Value{std::string_view(property.json)};  // Every digit of a long id.
    } else if (key.type == KeyType::Colors && text && isAlphaFirst(property, rule)) {
        reordered = withAlphaLast(*text);
        value = Value{std::string_view(reordered)};
    } else {
        value = plainValue(key, property, rule);
    }
    if (!value) return;
    value->span = property.span;
    value->name = property.nameSpan;

    const std::size_t firstDiagnostic = m_loader.result().diagnostics.size();
    const bool fits = store(*value);
    if (!rule && key.scope == Scope::Light)
        m_hints.noteUse(key, property, fits ? std::nullopt : std::optional(firstDiagnostic));
}

/// Returns nullopt for a hex colour whose channel order is unknown.
std::optional<Value> LightMaker::plainValue(const Key& key, const MapProperty& property, const FieldRule* rule) {
    if (const auto* colors = std::get_if<std::vector<Color>>(&property.content)) {
        return key.type == KeyType::Color ? Value{colors->front()} : Value{std::span<const Color>(*colors)};
    }
    if (const auto* color = std::get_if<Color>(&property.content)) return Value{*color};
    if (const auto* flag = std::get_if<bool>(&property.content)) return Value{*flag};
    if (const auto* number = std::get_if<double>(&property.content)) return Value{*number};

    const std::string_view text = trimmed(std::get<std::string_view>(property.content));
    const auto color = key.type == KeyType::Color ? hexColor(text, isAlphaFirst(property, rule)) : std::nullopt;
    if (!color) return Value{text};
    if ((rule && rule->alphaFirst.has_value()) || !hasUnknownOrder(property)) return Value{*color};
    m_hints.askForFormat(key, property, rule);
    return std::nullopt;
}

/// Beside g and b, r can only be red.
void LightMaker::takeChannels(LightDraft& draft, PropertyRefs& rest) {
    const Key& color = lightKey("color");
    if (draft.has(color) || m_settings.redirects(color)) return;
    std::vector<const MapProperty*> channels;
    for (const char* name : {"r", "g", "b", "a"}) {
        const MapProperty* channel = findProperty(rest, name);
        if (!channel || !numberOf(*channel)) break;
        channels.push_back(channel);
    }
    if (channels.size() < 3) return;
    const ParsedColor parsed =
        colorFromChannels(*numberOf(*channels[0]), *numberOf(*channels[1]), *numberOf(*channels[2]),
                          channels.size() > 3 ? *numberOf(*channels[3]) : 1);
    if (parsed) {
        m_loader.setKey(draft, color, {*parsed.color, channels[0]->span});
    } else {
        m_loader.error(parsed.code, channels[0]->span, parsed.message, parsed.help);
        noteOrigin(draft.origin, color, {{}, channels[0]->span});
    }
    for (const MapProperty* channel : channels) std::erase(rest, channel);
}

void LightMaker::finish(double tileSize) {
    m_hints.finish(tileSize);
    for (const FieldRule& rule : m_settings.fields) {
        const std::string& from = rule.from.text;
        if (!m_madeAny || from.empty() || from == FieldRule::fromNothing || m_usedRules.contains(&rule)) continue;
        m_loader.warning(codes::noEffect, rule.from.span, "no light of the map has a property " + inQuotes(from),
                         "name one of its lights' properties, \"@width\" or \"@height\"");
    }
}

}  // namespace lightbake::maps
