#pragma once

#include <cstdint>
#include <lightbake/color.hpp>
#include <lightbake/json.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace lightbake {

/// A colour, or why the text is not one.
struct ParsedColor {
    std::optional<Color> color;
    std::string_view code;  ///< `bad-value` or `ambiguous-value`.
    std::string message;
    std::string help;

    explicit operator bool() const { return color.has_value(); }
};

struct NamedColor {
    std::string_view name;
    std::uint32_t rgb = 0;
};

/// The CSS names, in order.
[[nodiscard]] std::span<const NamedColor> namedColors();

/// Reads `#rgb`, `#rgba`, `#rrggbb`, `#rrggbbaa`, a CSS name, CSS `rgb(...)`, a temperature like `2700K`, or three or
/// four numbers like `255,160,64` or `[1, 0.6, 0.25]`.
[[nodiscard]] ParsedColor parseColor(std::string_view text);

/// Such text in a string, `[r, g, b]`, `[r, g, b, a]` or `{"r", "g", "b", "a"}`.
[[nodiscard]] ParsedColor parseColor(JsonValue json);

/// Numbers are 0 to 1 when r, g and b are all at most 1, else 0 to 255. Alpha is judged on its own.
[[nodiscard]] ParsedColor colorFromChannels(double r, double g, double b, double a = 1);

/// The colour of a black body, with its largest channel at 1.
[[nodiscard]] Color colorOfTemperature(double kelvin);

/// `#rrggbbaa`. Without `alwaysAlpha`, `#rrggbb` if the colour is opaque.
[[nodiscard]] std::string toHex(Color color, bool alwaysAlpha = false);

}  // namespace lightbake
