#include "number_help.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <lightbake/json.hpp>
#include <lightbake/text.hpp>
#include <optional>

namespace lightbake {
namespace {

constexpr std::string_view decimalDigits = "0123456789";
constexpr std::string_view operatorSigns = "*/+-";

bool isAsciiLetter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

bool hasAnyOf(std::string_view text, std::string_view letters) {
    return text.find_first_of(letters) != std::string_view::npos;
}

/// The value of two numbers and the operator between them.
std::optional<double> valueOfOperation(std::string_view text) {
    const std::size_t at = text.find_first_of(operatorSigns, 1);
    if (at == std::string_view::npos) return {};
    const auto left = parseNumber(text.substr(0, at));
    const auto right = parseNumber(text.substr(at + 1));
    if (!left || !right) return {};
    const double value = text[at] == '*'   ? *left * *right
                         : text[at] == '/' ? *left / *right
                         : text[at] == '+' ? *left + *right
                                           : *left - *right;
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

/// For digits with marks between them: `1,5`, `1 200`, `1'200`, `1_200` or `10 20`.
std::string helpWithDigitGroups(std::string_view text) {
    if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
    // The escapes are the bytes of the no-break spaces.
    if (text.find_first_not_of("0123456789.,'_ \xc2\xa0\xe2\x80\xaf") != std::string_view::npos) return {};
    if (!hasAnyOf(text, decimalDigits) || parseNumber(text)) return {};
    text = trimmed(text);
    const std::size_t space = text.rfind(' ');
    if (space != std::string_view::npos) {
        const std::string_view last = text.substr(space + 1);
        if (std::min(last.find_first_of(".,"), last.size()) != 3 || text[space - 1] == ',') return "type one number";
    }
    return "type a point before decimals, and nothing between thousands";
}

}  // namespace

bool isArithmetic(std::string_view text) {
    text = trimmed(text);
    if (text.size() == 1) return hasAnyOf(text, "*/+");
    if (text.empty() || parseNumber(text)) return false;
    if (text.starts_with('=') || text.find("\u00d7") != std::string_view::npos) return true;
    // With letters, a slash or a hyphen is more likely part of a path or a name, and two hyphens are a date.
    if (std::ranges::any_of(text, isAsciiLetter)) {
        const auto has = [text](const char* part) { return text.find(part) != std::string_view::npos; };
        return hasAnyOf(text, decimalDigits) ? hasAnyOf(text, "*+") || has(" / ") || has(" - ") : has(" * ");
    }
    return hasAnyOf(text, decimalDigits) &&
           (hasAnyOf(text.substr(1), "*/+^") || valueOfOperation(text) || text.find(" - ") != std::string_view::npos);
}

bool isUnitWord(std::string_view text) {
    constexpr std::string_view words =
        " px pixel pixels tile tiles cell cells square squares unit units m cm ft feet deg degree degrees rad radians "
        "ms s sec secs second seconds % \u00b0 ";
    return !text.empty() && text.size() < 10 && words.find(' ' + lowerCase(text) + ' ') != std::string_view::npos;
}

std::string_view suffixOfNumber(std::string_view text) {
    text = trimmed(text);
    const std::size_t end = text.find_first_not_of("0123456789.,+-");
    if (end == std::string_view::npos || !hasAnyOf(text.substr(0, end), decimalDigits)) return {};
    const std::string_view suffix = trimmed(text.substr(end));
    return isUnitWord(suffix) || std::ranges::all_of(suffix, isAsciiLetter) ? suffix : std::string_view();
}

std::string helpWithArithmetic(std::string_view text) {
    const std::optional<double> value = valueOfOperation(trimmed(text));
    return "arithmetic is not worked out: type the result" + (value ? ", " + formatShort(*value, 6) : "");
}

std::string helpWithUnit(std::string_view written, std::string_view unit) {
    return fmt::format("type the number {}, without {}",
                       unit.empty() ? "in the key's own unit" : "of " + std::string(unit), inQuotes(written));
}

std::string helpWithNumber(std::string_view text, std::string_view unit) {
    text = trimmed(text);
    const std::string lower = lowerCase(text);
    if (isArithmetic(text)) return helpWithArithmetic(text);
    if (lower.starts_with("0x") && lower.find_first_not_of("0123456789abcdef", 2) == std::string::npos) {
        return R"(type a number in decimal, and a colour like "#ff8040")";
    }
    if (lower == "nan" || lower == "inf" || lower == "-inf" || lower.ends_with("infinity"))
        return "type a finite number";
    if (text.starts_with('#') && (text.ends_with('!') || text.ends_with('?') || text == "#N/A")) {
        return "a formula failed in the spreadsheet: make it give a number, and save again";
    }
    const std::string_view suffix = isUnitWord(text) ? text : suffixOfNumber(text);
    if (equalsIgnoringCase(suffix, "am") || equalsIgnoringCase(suffix, "pm"))
        return "type the hour on a 24-hour clock, like 18 for 6pm";
    if (equalsIgnoringCase(suffix, "f")) return "type the number without " + inQuotes(suffix);
    return suffix.empty() ? helpWithDigitGroups(text) : helpWithUnit(suffix, unit);
}

}  // namespace lightbake
