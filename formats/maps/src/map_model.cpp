#include "map_model.hpp"

#include <algorithm>
#include <cmath>
#include <lightbake/parse_color.hpp>
#include <lightbake/text.hpp>

namespace lightbake::maps {

MapProperty::Content contentOfJson(JsonValue value) {
    if (value.is(JsonKind::Boolean)) return value.boolean();
    if (value.is(JsonKind::Number)) return value.number();
    if (value.is(JsonKind::String)) return value.string();
    return {};
}

const MapProperty* findProperty(Properties properties, std::string_view name) {
    for (const MapProperty* property : properties) {
        if (equalsIgnoringCase(property->name, name)) return property;
    }
    return nullptr;
}

std::optional<double> numberOf(const MapProperty& property) {
    if (const auto* number = std::get_if<double>(&property.content)) return *number;
    if (const auto* text = std::get_if<std::string_view>(&property.content)) return parseNumber(*text);
    return std::nullopt;
}

std::optional<bool> booleanOf(const MapProperty& property) {
    if (const auto* flag = std::get_if<bool>(&property.content)) return *flag;
    if (const auto number = numberOf(property); number == 0.0 || number == 1.0) return number == 1.0;
    const auto* text = std::get_if<std::string_view>(&property.content);
    const std::string word = text ? lowerCase(trimmed(*text)) : "";
    return word == "true" || word == "false" ? std::optional(word == "true") : std::nullopt;
}

bool hasUnknownOrder(const MapProperty& property) {
    const auto* text = std::get_if<std::string_view>(&property.content);
    return text && !property.hasKnownOrder && trimmed(*text).size() == 8 && hexColor(*text, false);
}

bool isUnset(const MapProperty& property) {
    const auto* text = std::get_if<std::string_view>(&property.content);
    return text ? trimmed(*text).empty() : std::holds_alternative<std::monostate>(property.content);
}

bool isTruthy(const MapProperty& property) {
    const auto* flag = std::get_if<bool>(&property.content);
    const auto* text = std::get_if<std::string_view>(&property.content);
    return property.json != "null" && !(flag && !*flag) &&
           !(text && (text->empty() || equalsIgnoringCase(*text, "false")));
}

double unitOf(const MapProperty& property, const Key& key) {
    const bool isShare = key.name == "intensity" || key.name.ends_with(".amount");
    return property.isPercent && isShare ? 0.01 : property.unit;
}

const Key* keyOfProperty(std::string_view name, Scope scope) {
    // A property of a class like Light may hold the keys, and LDtk allows no dot in a name.
    if (const std::size_t dot = name.find('.');
        scope == Scope::Light && dot != std::string_view::npos && isLightClass(name.substr(0, dot))) {
        name.remove_prefix(dot + 1);
    }
    std::string dotted(name);
    std::replace(dotted.begin(), dotted.end(), '_', '.');
    const Key* key = findKey(scope, dotted);
    if (!key && dotted != name) key = findKey(scope, name);
    if (key && key->type == KeyType::Group) return &keysIn(*key).front();
    return key && key->type != KeyType::Any && (key->field || scope == Scope::Light) ? key : nullptr;
}

TileTurn::TileTurn(const Sprite& sprite) : m_rotation(sprite.rotation) {
    // Mirroring about an axis at angle m maps an angle a to 2m - a.
    for (const auto& [applies, mirror] : {std::pair(sprite.transpose, 45), {sprite.flipX, 90}, {sprite.flipY, 0}}) {
        if (!applies) continue;
        m_mirrored = !m_mirrored;
        m_flipAngle = 2 * mirror - m_flipAngle;
    }
    m_flipAngle += sprite.spin;
}

double TileTurn::toWorld(double angle) const {
    if (!m_mirrored && m_flipAngle == 0) return angle + m_rotation;
    const double flipped = m_flipAngle + (m_mirrored ? -angle : angle);
    return flipped - 360 * std::floor(flipped / 360) + m_rotation;
}

double TileTurn::toTile(double angle) const {
    return std::remainder((m_mirrored ? -1 : 1) * (angle - m_rotation - m_flipAngle), 360);
}

std::string normalizedName(std::string_view name) {
    std::string word = lowerCase(name);
    std::erase_if(word, [](unsigned char c) { return c < 128 && (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
    return word;
}

std::vector<std::string> wordsOfName(std::string_view name) {
    std::vector<std::string> words;
    const auto isLower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    const auto isUpper = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    for (std::size_t at = 0, start = 0; at <= name.size(); ++at) {
        const bool isLetter = at < name.size() && (isLower(name[at]) || isUpper(name[at]));
        if (isLetter && !(at > start && isUpper(name[at]) && isLower(name[at - 1]))) continue;
        if (at > start) words.push_back(lowerCase(name.substr(start, at - start)));
        start = isLetter ? at : at + 1;
    }
    return words;
}

bool isLightClass(std::string_view name) {
    const std::string word = normalizedName(name);
    return word == "light" || word == "pointlight" || word == "spotlight";
}

bool isWallWord(std::string_view name) {
    const std::string word = normalizedName(name);
    return word == "wall" || word == "walls";
}

std::optional<Color> hexColor(std::string_view text, bool alphaFirst) {
    text = trimmed(text);
    std::string digits(text.substr(text.starts_with('#') ? 1 : 0));
    if (digits.size() != 6 && digits.size() != 8) return std::nullopt;
    if (digits.size() == 8 && alphaFirst) digits = digits.substr(2) + digits.substr(0, 2);
    return parseColor('#' + digits).color;
}

double rounded(double value) {
    return std::round(value * 1000) / 1000 + 0.0;  // The sum turns -0 into 0.
}

Point rounded(Point point) {
    return {rounded(point.x), rounded(point.y)};
}

}  // namespace lightbake::maps
