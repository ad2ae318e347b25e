#include <algorithm>
#include <array>
#include <cmath>
#include <lightbake/parse_color.hpp>
#include <lightbake/text.hpp>

#include "lsp/features.hpp"
#include "places.hpp"
#include "reading.hpp"

namespace lightbake::lsp {
namespace {

float differenceOf(Color left, Color right) {
    return 255 * std::max({std::abs(left.r - right.r), std::abs(left.g - right.g), std::abs(left.b - right.b),
                           std::abs(left.a - right.a)});
}

std::string likeHex(Color color, std::string_view written) {
    std::string text = toHex(color, written.size() == 5 || written.size() == 9);
    std::string brief = "#";
    for (std::size_t i = 1; i < text.size() && text[i] == text[i + 1]; i += 2) brief += text[i];
    if (written.size() <= 5 && 2 * brief.size() - 1 == text.size()) text = brief;
    if (written != lowerCase(written)) {
        for (char& digit : text) digit = digit >= 'a' ? static_cast<char>(digit - 'a' + 'A') : digit;
    }
    return text;
}

std::optional<std::string> asName(Color color) {
    for (const NamedColor& named : namedColors()) {
        if (differenceOf(*parseColor(named.name).color, color) < 0.5F) return std::string(named.name);
    }
    return {};
}

/// A picker seldom lands on the black-body curve exactly.
std::optional<std::string> asTemperature(Color color, char letter) {
    std::optional<std::string> best;
    float minDifference = 4;
    for (int kelvin = 1000; kelvin <= 40'000; kelvin += 50) {
        const float difference = differenceOf(colorOfTemperature(kelvin), color);
        if (difference >= minDifference) continue;
        minDifference = difference;
        best = std::to_string(kelvin) + letter;
    }
    return best;
}

/// A colour written as numbers, with any punctuation.
class NumberSpelling {
public:
    explicit NumberSpelling(std::string_view written)
        : m_written(written), m_isCss(lowerCase(written).starts_with("rgb")) {
        const bool isBare = written.find_first_of("[{(") == std::string_view::npos;
        m_decimalCommas = isBare && written.find_first_of(";\t") != std::string_view::npos &&
                          written.find(',') != std::string_view::npos;
        const char* digits = m_decimalCommas ? "0123456789.,%" : "0123456789.%";
        for (std::size_t at = written.find_first_of("0123456789."); at < written.size() && m_numbers.size() < 5;) {
            const std::size_t end = std::min(written.find_first_not_of(digits, at), written.size());
            m_numbers.push_back({at, end, channelAt(at)});
            at = written.find_first_of("0123456789.", end);
        }
    }

    [[nodiscard]] std::optional<std::string> write(Color color) const {
        if (m_numbers.size() != 3 && m_numbers.size() != 4) return {};
        const std::array<float, 4> channels{color.r, color.g, color.b, color.a};
        const auto isLarge = [this](const Number& number) { return number.channel < 3 && valueOf(number) > 1; };
        // Bytes that are all 0 or 1 would be read as fractions.
        const bool inBytes =
            m_isCss || (std::ranges::any_of(m_numbers, isLarge) && std::max({color.r, color.g, color.b}) > 1.5F / 255);
        std::string text;
        std::size_t at = 0;
        for (const Number& number : m_numbers) {
            const float channel = channels[number.channel];
            const bool isByte = number.channel < 3 ? inBytes : valueOf(number) > 1 && channel > 1.5F / 255;
            text += m_written.substr(at, number.begin - at);
            text += m_written[number.end - 1] == '%' ? rounded(100 * channel, 10) + "%"
                    : isByte                         ? rounded(255 * channel, 1)
                                                     : rounded(channel, 1000);
            at = number.end;
        }
        if (m_numbers.size() == 3 && color.a < 254.5F / 255 && at < m_written.size())
            text += alphaGap() + rounded(color.a, 1000);
        return text.append(m_written.substr(at));
    }

private:
    struct Number {
        std::size_t begin = 0;
        std::size_t end = 0;
        std::size_t channel = 0;
    };

    /// In an object, the channel comes from the preceding key.
    [[nodiscard]] std::size_t channelAt(std::size_t at) const {
        const std::size_t inTurn = std::min<std::size_t>(m_numbers.size(), 3);
        if (!m_written.starts_with('{')) return inTurn;
        const std::size_t name = m_written.find_first_not_of("{,\" \t\r\n", m_written.find_last_of("{,", at));
        const std::size_t channel = std::string_view("rgba").find(static_cast<char>(m_written[name] | 0x20));
        return channel < 4 ? channel : inTurn;
    }

    [[nodiscard]] double valueOf(const Number& number) const {
        std::string text(m_written.substr(number.begin, number.end - number.begin));
        std::ranges::replace(text, ',', '.');
        return parseNumber(text).value_or(0);
    }

    [[nodiscard]] std::string rounded(float value, double steps) const {
        std::string text = jsonNumber(std::round(value * steps) / steps);
        if (m_decimalCommas) std::ranges::replace(text, '.', ',');
        return text;
    }

    [[nodiscard]] std::string alphaGap() const {
        if (m_written.starts_with('{')) return R"(, "a": )";
        const std::string gap(m_written.substr(m_numbers[1].end, m_numbers[2].begin - m_numbers[1].end));
        return m_isCss && gap.find(',') == std::string::npos ? " / " : gap;
    }

    std::string_view m_written;
    bool m_isCss;
    bool m_decimalCommas = false;
    std::vector<Number> m_numbers;
};

std::optional<std::string> inSameNotation(Color color, std::string_view written) {
    if (written.starts_with('#')) return likeHex(color, written);
    if (written.find_first_of("0123456789") == std::string_view::npos) return asName(color);
    if (written.ends_with('K') || written.ends_with('k')) return asTemperature(color, written.back());
    return NumberSpelling(written).write(color);
}

std::vector<Swatch> swatchesOfList(const Document& document, const Analysis* level) {
    std::vector<Swatch> found;
    const auto file = indexIn(level, document);
    for (std::size_t i = 0; file && i < level->loaded().level.lights.size() && found.size() < maxMarks; ++i) {
        const KeyOrigin* written = level->loaded().origins.lights[i].find("color");
        if (!written || written->value.file != *file) continue;
        const Span span = written->value;
        if (!found.empty() && span.begin <= found.back().span.begin) break;  // The file is included again.
        std::string text(
            withoutQuotes(std::string_view(document.source.text).substr(span.begin, span.end - span.begin)));
        std::ranges::replace(text, '\t', ';');
        // Channel columns that are apart or out of order cannot be picked as one.
        const Color color = level->loaded().level.lights[i].color;
        const auto parsed = parseColor(text).color;
        if (parsed && parsed->r == color.r && parsed->g == color.g && parsed->b == color.b)
            found.push_back({span, *parsed});
    }
    return found;
}

}  // namespace

std::vector<Swatch> swatches(const Document& document, const Analysis* level) {
    if (document.isList) return swatchesOfList(document, level);
    std::vector<Swatch> found;
    forEachPlace(JsonDocument(document.source.text).root(), [&found](const Place& place) {
        if (place.role != Place::Role::Value || found.size() >= maxMarks) return;
        if (place.key->type != KeyType::Color && place.key->type != KeyType::Colors) return;
        if (const auto color = parseColor(place.json).color) found.push_back({place.span, *color});
    });
    return found;
}

std::vector<std::string> spellings(Color color, std::string_view written) {
    const std::string_view inner = withoutQuotes(written);
    const std::string quote = inner.size() < written.size() ? "\"" : "";
    std::vector<std::string> ways;
    const auto add = [&ways](const std::string& way) {
        if (std::ranges::count(ways, way) == 0) ways.push_back(way);
    };
    const auto same = inSameNotation(color, inner);
    if (same) add(quote + *same + quote);
    // Bare numbers may be columns of their own, where nothing else fits.
    if (same && quote.empty() && inner.find_first_not_of("0123456789.,; \t") == std::string_view::npos) return ways;
    const std::string otherQuote = written.starts_with('[') || written.starts_with('{') ? "\"" : quote;
    add(otherQuote + toHex(color) + otherQuote);
    if (const auto name = asName(color)) add(otherQuote + *name + otherQuote);
    return ways;
}

}  // namespace lightbake::lsp
