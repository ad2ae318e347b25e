#include "maps/map_model.hpp"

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

std::string squashed(std::string_view name) {
    std::string word = lowerCase(name);
    std::erase_if(word, [](unsigned char c) { return c < 128 && (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
    return word;
}

bool isLightClass(std::string_view name) {
    const std::string word = squashed(name);
    return word == "light" || word == "pointlight" || word == "spotlight";
}

bool isWallWord(std::string_view name) {
    const std::string word = squashed(name);
    return word == "wall" || word == "walls";
}

std::optional<Color> hexColor(std::string_view text, bool alphaFirst) {
    text = trimmed(text);
    std::string digits(text.substr(text.starts_with('#') ? 1 : 0));
    if (digits.size() != 6 && digits.size() != 8) return std::nullopt;
    if (digits.size() == 8 && alphaFirst) digits = digits.substr(2) + digits.substr(0, 2);
    return parseColor('#' + digits).color;
}

double tidy(double value) {
    return std::round(value * 1000) / 1000 + 0.0;  // The sum turns -0 into 0.
}

Point tidy(Point point) {
    return {tidy(point.x), tidy(point.y)};
}

}  // namespace lightbake::maps
