#pragma once

#include <initializer_list>
#include <lightbake/json.hpp>
#include <lightbake/name_order.hpp>
#include <lightbake/point.hpp>
#include <lightbake/wall.hpp>
#include <span>
#include <string>
#include <utility>

namespace lightbake {

/// A JSON array on one line.
template <typename Items, typename Write>
[[nodiscard]] std::string jsonList(const Items& items, Write write) {
    std::string text = "[";
    for (const auto& item : items) {
        if (text.size() > 1) text += ", ";
        text += write(item);
    }
    return text + "]";
}

/// A JSON object on one line. Empty if it has no entries.
template <typename Entry, typename Write>
[[nodiscard]] std::string jsonTable(const ByName<Entry>& entries, Write write) {
    std::string text;
    for (const auto& [name, entry] : entries)
        text += (text.empty() ? "{" : ", ") + jsonString(name) + ": " + write(entry);
    return text.empty() ? text : text + "}";
}

[[nodiscard]] inline std::string jsonNumbers(std::initializer_list<double> numbers) {
    return jsonList(numbers, [](double number) { return jsonNumber(number); });
}

[[nodiscard]] inline std::string jsonPoints(std::span<const Point> points) {
    return jsonList(points, [](Point point) { return jsonNumbers({point.x, point.y}); });
}

inline std::string jsonRect(const Rect& rect) {
    return jsonNumbers({rect.x, rect.y, rect.width, rect.height});
}

/// Its key and its value.
inline std::pair<std::string_view, std::string> jsonOutline(const Outline& outline) {
    if (const auto* rect = std::get_if<Rect>(&outline)) return {"rect", jsonRect(*rect)};
    if (const auto* circle = std::get_if<Circle>(&outline))
        return {"circle", jsonNumbers({circle->center.x, circle->center.y, circle->radius})};
    if (const auto* line = std::get_if<Line>(&outline)) return {"line", jsonPoints(line->points)};
    return {"polygon", jsonPoints(std::get<Polygon>(outline).points)};
}

}  // namespace lightbake
