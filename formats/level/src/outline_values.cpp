#include "outline_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/fields.hpp>
#include <lightbake/text.hpp>

namespace lightbake {

std::optional<Outline> readOutline(Loader& loader, const Key& key, const Value& value) {
    if (key.type == KeyType::Points) {
        auto points = readPoints(loader, key, value);
        if (!points) return {};
        if (key.name == "line" && points->size() >= 2) return Line{std::move(*points)};
        if (points->size() >= 3) return Polygon{std::move(*points)};
        loader.error(codes::badValue, value.span, "a line needs two points, and a polygon three", "add a point");
        return {};
    }
    const auto read = readNumbers(loader, key, value);
    if (!read) return {};
    const std::vector<double>& numbers = *read;
    if (numbers[2] < 0 || numbers.back() < 0) {
        loader.error(
            codes::badValue, value.span, "a width, height or radius cannot be negative",
            fmt::format("type {}{}", describeType(key), numbers.size() == 4 ? ", from the top left corner" : ""));
        return {};
    }
    if (numbers.size() == 3) return Circle{{numbers[0], numbers[1]}, numbers[2]};
    return Rect{numbers[0], numbers[1], numbers[2], numbers[3]};
}

std::optional<SharedOutline> readLightSource(Loader& loader, const Key& key, const Value& value) {
    std::optional<Outline> outline;
    int count = 0;
    const auto take = [&](const Key& kind, const Value& numbers) {
        outline = readOutline(loader, kind, numbers);
        ++count;
    };
    if (jsonOf(value).is(JsonKind::Object)) loader.forEachKey(jsonOf(value), key.inner, take);
    if (const auto text = textOf(value)) {
        // A map's property may hold the object's JSON.
        std::string plain(*text);
        std::ranges::replace_if(
            plain, [](char letter) { return std::string_view("{}\":").find(letter) != std::string_view::npos; }, ' ');
        const std::string_view words = trimmed(plain);
        const std::size_t end = std::min(words.find_first_of(" ["), words.size());
        if (const Key* kind = findKey(key.inner, words.substr(0, end))) take(*kind, {words.substr(end), value.span});
    }
    if (count != 1) {
        reportWrongType(loader, key, value,
                        jsonOf(value) ? R"(type one outline, like {"line": [[0, 0], [120, 0]]})"
                                      : R"(type one outline, like "line 0,0 120,0")");
        return {};
    }
    if (!outline) return {};
    if (isValidSource(*outline)) return SharedOutline(std::move(*outline));
    loader.error(codes::limitExceeded, value.span, describeInvalidSource(*outline), "make several lights of it");
    return {};
}

}  // namespace lightbake
