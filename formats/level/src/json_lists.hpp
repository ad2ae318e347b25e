#pragma once

#include <initializer_list>
#include <lightbake/json.hpp>
#include <lightbake/point.hpp>
#include <span>
#include <string>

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

[[nodiscard]] inline std::string jsonNumbers(std::initializer_list<double> numbers) {
    return jsonList(numbers, [](double number) { return jsonNumber(number); });
}

[[nodiscard]] inline std::string jsonPoints(std::span<const Point> points) {
    return jsonList(points, [](Point point) { return jsonNumbers({point.x, point.y}); });
}

}  // namespace lightbake
