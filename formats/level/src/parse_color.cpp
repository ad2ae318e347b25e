#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <lightbake/codes.hpp>
#include <lightbake/json.hpp>
#include <lightbake/parse_color.hpp>
#include <lightbake/text.hpp>
#include <vector>

namespace lightbake {
namespace {

constexpr std::string_view colorSpellings =
    R"-(type a colour like "#ffa040", "orange", "rgb(255, 160, 64)", "2700K" or [1, 0.6, 0.25])-";

ParsedColor badColor(std::string message, std::string help = std::string(colorSpellings)) {
    return {{}, codes::badValue, std::move(message), std::move(help)};
}

float fromByte(double channel) {
    return static_cast<float>(channel) / 255;
}

long toByte(float channel) {
    return channel > 0 ? std::lround(std::min(channel, 1.0F) * 255) : 0;
}

Color fromRgba(std::uint32_t rgba) {
    return {fromByte(rgba >> 24), fromByte((rgba >> 16) & 255), fromByte((rgba >> 8) & 255), fromByte(rgba & 255)};
}

bool hasFraction(double number) {
    return number != std::floor(number);
}

std::optional<Color> fromHexDigits(std::string_view digits) {
    std::uint32_t bits = 0;
    const char* end = digits.data() + digits.size();
    if (digits.size() > 8 || std::from_chars(digits.data(), end, bits, 16).ptr != end) return {};
    if (digits.size() == 8) return fromRgba(bits);
    if (digits.size() == 6) return fromRgba(bits << 8 | 0xff);
    if (digits.size() != 3 && digits.size() != 4) return {};
    if (digits.size() == 3) bits = bits << 4 | 0xf;
    return fromRgba(((bits & 0xf000) << 12 | (bits & 0xf00) << 8 | (bits & 0xf0) << 4 | (bits & 0xf)) * 0x11);
}

/// At most five, which is one too many for a colour.
std::vector<std::string_view> channelWords(std::string_view text) {
    constexpr std::string_view gaps = " \t,;/";
    std::vector<std::string_view> words;
    for (std::size_t at = text.find_first_not_of(gaps); at < text.size() && words.size() < 5;) {
        const std::size_t end = std::min(text.find_first_of(gaps, at), text.size());
        words.push_back(text.substr(at, end - at));
        at = text.find_first_not_of(gaps, end);
    }
    return words;
}

ParsedColor fromCssFunction(std::string_view text) {
    const std::size_t open = text.find('(');
    const auto words = channelWords(text.substr(open + 1, text.size() - open - 2));
    const std::string help = "type red, green and blue from 0 to 255, and alpha from 0 to 1: rgb(255, 160, 64, 0.5)";
    if (words.size() != 3 && words.size() != 4) return badColor("rgb() takes three or four numbers", help);
    std::array<double, 4> channels{0, 0, 0, 1};
    for (std::size_t i = 0; i < words.size(); ++i) {
        const bool isPercent = words[i].ends_with('%');
        const double top = isPercent ? 100 : i == 3 ? 1 : 255;
        const auto number = parseNumber(words[i].substr(0, words[i].size() - (isPercent ? 1 : 0)));
        if (!number || *number < 0 || *number > top)
            return badColor(inQuotes(words[i]) + " is out of place here", help);
        channels[i] = i == 3 ? *number / top : *number * 255 / top;
    }
    const auto [r, g, b, a] = channels;
    if (std::max({r, g, b}) <= 1 && text.find('%') == std::string_view::npos &&
        (hasFraction(r) || hasFraction(g) || hasFraction(b))) {
        return {{}, codes::ambiguousValue, "rgb() counts to 255, so this would be black", "for 0 to 1, type [r, g, b]"};
    }
    return {Color{fromByte(r), fromByte(g), fromByte(b), static_cast<float>(a)}};
}

std::optional<ParsedColor> fromNumberList(std::string_view text) {
    if ((text.starts_with('[') && text.ends_with(']')) || (text.starts_with('(') && text.ends_with(')'))) {
        text = text.substr(1, text.size() - 2);
    }
    // Commas beside other gaps may be decimal commas: "0,5 1 1".
    const bool hasDecimalCommas =
        text.find(';') != std::string_view::npos ||
        (text.find(' ') != std::string_view::npos && text.find(", ") == std::string_view::npos);
    std::string plain(text);
    if (hasDecimalCommas) std::ranges::replace(plain, ',', '.');
    const auto words = channelWords(plain);
    if (words.size() != 3 && words.size() != 4) return {};
    std::array<double, 4> channels{0, 0, 0, 1};
    for (std::size_t i = 0; i < words.size(); ++i) {
        const auto number = parseNumber(words[i]);
        if (!number) return {};
        channels[i] = *number;
    }
    return colorFromChannels(channels[0], channels[1], channels[2], channels[3]);
}

ParsedColor fromName(std::string_view text) {
    std::string name = lowerCase(text);
    std::erase_if(name, [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
    if (name == "transparent") return {Color{0, 0, 0, 0}};
    const auto all = namedColors();
    const auto found = std::ranges::lower_bound(all, name, {}, &NamedColor::name);
    if (found != all.end() && found->name == name) return {fromRgba(found->rgb << 8 | 0xff)};

    const std::string message = inQuotes(text) + " is not a colour";
    const std::string digits = name.starts_with("0x") ? name.substr(2) : name;
    const auto number = parseNumber(text);
    if (number && *number >= 1000 && *number <= 40'000)
        return badColor(message, fmt::format("for a temperature, type {}K", name));
    // Six digits are likelier hex that lacks its #.
    if (number && name.size() > 6 && name.find_first_not_of("0123456789") == std::string::npos) {
        return badColor(message, "type a colour that was packed into a number in hex, like #ffa040");
    }
    if (digits.size() >= 6 && fromHexDigits(digits)) {
        return badColor(message,
                        fmt::format("type #{}{}", digits, digits.size() == 8 ? " if its alpha comes last" : ""));
    }
    for (const NamedColor& named : all) {
        if (isNearMiss(name, named.name)) return badColor(message, "type " + inQuotes(named.name));
    }
    return badColor(message);
}

}  // namespace

ParsedColor parseColor(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('#')) {
        if (const auto color = fromHexDigits(text.substr(1))) return {color};
        return badColor(inQuotes(text) + " is not a colour", "type 3, 4, 6 or 8 hex digits after the #, like #ffa040");
    }
    const std::string_view function = trimmed(text.substr(0, text.find('(')));
    if (text.ends_with(')') && (equalsIgnoringCase(function, "rgb") || equalsIgnoringCase(function, "rgba"))) {
        return fromCssFunction(text);
    }
    if (text.ends_with('K') || text.ends_with('k')) {
        if (const auto kelvin = parseNumber(text.substr(0, text.size() - 1))) {
            if (*kelvin >= 1000 && *kelvin <= 40'000) return {colorOfTemperature(*kelvin)};
            return badColor("a temperature runs from 1000K to 40000K", "a candle is 1900K, and daylight 6500K");
        }
    }
    if (auto listed = fromNumberList(text)) return *listed;
    return fromName(text);
}

ParsedColor colorFromChannels(double r, double g, double b, double a) {
    for (const double channel : {r, g, b, a}) {
        if (!(channel >= 0 && channel <= 255)) {
            return badColor(fmt::format("a colour's numbers run from 0 to 1 or from 0 to 255, and {} is in neither",
                                        jsonNumber(channel)),
                            "for a brighter light, raise \"intensity\"");
        }
    }
    const double largest = std::max({r, g, b});
    if ((largest > 1 && largest <= 8 && (hasFraction(r) || hasFraction(g) || hasFraction(b))) ||
        (a > 1 && a <= 8 && hasFraction(a))) {
        return {{},
                codes::ambiguousValue,
                "this colour is too bright for 0 to 1, and too dark for 0 to 255",
                "keep its numbers at most 1, and put the brightness in \"intensity\""};
    }
    const auto scaled = [](double channel, double top) {
        return top > 1 ? fromByte(channel) : static_cast<float>(channel);
    };
    return {Color{scaled(r, largest), scaled(g, largest), scaled(b, largest), scaled(a, a)}};
}

// Krystek's 1985 fit of the Planckian locus in CIE 1960 (u, v), then XYZ to sRGB.
Color colorOfTemperature(double kelvin) {
    const double t = kelvin;
    const double u =
        (0.860117757 + 1.54118254e-4 * t + 1.28641212e-7 * t * t) / (1 + 8.42420235e-4 * t + 7.08145163e-7 * t * t);
    const double v =
        (0.317398726 + 4.22806245e-5 * t + 4.20481691e-8 * t * t) / (1 - 2.89741816e-5 * t + 1.61456053e-7 * t * t);
    const double x = 1.5 * u / v;
    const double z = (2 - 0.5 * u - 5 * v) / v;
    const double r = 3.2406 * x - 1.5372 - 0.4986 * z;
    const double g = -0.9689 * x + 1.8758 + 0.0415 * z;
    const double b = 0.0557 * x - 0.2040 + 1.0570 * z;
    const auto stored = [largest = std::max({r, g, b})](double linear) {
        const double share = std::max(linear / largest, 0.0);
        return fromByte(
            std::round(255 * (share <= 0.0031308 ? 12.92 * share : 1.055 * std::pow(share, 1 / 2.4) - 0.055)));
    };
    return {stored(r), stored(g), stored(b), 1};
}

std::string toHex(Color color, bool alwaysAlpha) {
    std::string text =
        fmt::format("#{:02x}{:02x}{:02x}{:02x}", toByte(color.r), toByte(color.g), toByte(color.b), toByte(color.a));
    if (!alwaysAlpha && text.ends_with("ff")) text.resize(7);
    return text;
}

}  // namespace lightbake
