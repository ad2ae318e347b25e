#include <fast_float/fast_float.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <lightbake/name_order.hpp>
#include <lightbake/os/files.hpp>
#include <lightbake/text.hpp>

#include "code_points.hpp"

namespace lightbake {
namespace {

char lowerLetter(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

std::string withoutJoiners(std::string text) {
    std::erase_if(text, [](char letter) { return letter == '_' || letter == '-' || letter == ' '; });
    return text;
}

bool isOneEditApart(std::string_view left, std::string_view right) {
    if (left.size() < right.size()) std::swap(left, right);
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
    left.remove_prefix(same);
    right.remove_prefix(same);
    if (left.empty()) return false;
    if (left.size() != right.size()) return left.substr(1) == right;
    if (left.substr(1) == right.substr(1)) return true;
    return left[0] == right[1] && left[1] == right[0] && left.substr(2) == right.substr(2);
}

}  // namespace

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), lowerLetter);
    return lower;
}

bool equalsIgnoringCase(std::string_view left, std::string_view right) {
    return std::ranges::equal(left, right, {}, lowerLetter, lowerLetter);
}

bool NameOrder::operator()(std::string_view left, std::string_view right) const {
    return comesBeforeIgnoringCase(left, right);
}

bool comesBeforeIgnoringCase(std::string_view left, std::string_view right) {
    return std::ranges::lexicographical_compare(left, right, {}, lowerLetter, lowerLetter);
}

std::size_t blankLength(std::string_view text) {
    if (text.empty()) return 0;
    if (text.front() == ' ' || (text.front() >= '\t' && text.front() <= '\r')) return 1;
    if ((text.front() & 0x80) == 0) return 0;
    // No-break, thin, zero-width and ideographic spaces, and the byte-order mark of a concatenated file.
    for (const std::string_view blank : {"\u00a0", "\u202f", "\u2009", "\u200b", "\u3000", "\ufeff"}) {
        if (text.starts_with(blank)) return blank.size();
    }
    return 0;
}

std::string_view trimmed(std::string_view text) {
    while (const std::size_t length = blankLength(text)) text.remove_prefix(length);
    while (!text.empty()) {
        std::size_t last = text.size() - 1;
        while (last > 0 && !startsCodePoint(text[last])) --last;
        if (blankLength(text.substr(last)) == 0) break;
        text = text.substr(0, last);
    }
    return text;
}

std::optional<double> parseNumber(std::string_view text) {
    constexpr std::string_view typesetMinus = "\xe2\x88\x92";
    text = trimmed(text);
    const bool negative = text.starts_with(typesetMinus);
    if (negative || text.starts_with('+')) {
        text.remove_prefix(negative ? typesetMinus.size() : 1);
        if (text.starts_with('-')) return {};
    }
    double number = 0;
    // libc++ has no std::from_chars for doubles before version 20.
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return {};
    return negative ? -number : number;
}

std::optional<double> parseHour(std::string_view text) {
    text = trimmed(text);
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos) return parseNumber(text);
    const auto hours = parseNumber(text.substr(0, colon));
    const auto minutes = parseNumber(text.substr(colon + 1));
    const bool isClock = text.size() == colon + 3 && text.find_first_not_of("0123456789:") == std::string_view::npos;
    return isClock && hours && minutes && *minutes < 60 ? std::optional(*hours + *minutes / 60) : std::nullopt;
}

std::string withDecimals(double number, int decimals) {
    std::array<char, 400> digits{};
    return {
        digits.data(),
        std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::fixed, decimals).ptr};
}

std::string formatShort(double number, int decimals) {
    std::string text = withDecimals(number, decimals);
    if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text == "-0" ? "0" : text;
}

std::string formatShort(Point point) {
    return formatShort(point.x) + "," + formatShort(point.y);
}

bool isNearMiss(std::string_view written, std::string_view name) {
    if (written.size() < 4 || written.size() > 2 * name.size()) return false;
    // One typo cannot change both ends.
    if (lowerLetter(written.front()) != lowerLetter(name.front()) &&
        lowerLetter(written.back()) != lowerLetter(name.back()))
        return false;
    const std::string left = lowerCase(written);
    const std::string right = lowerCase(name);
    return left != right && (isOneEditApart(left, right) || withoutJoiners(left) == withoutJoiners(right));
}

std::string inQuotes(std::string_view text) {
    std::size_t size = std::min<std::size_t>(text.size(), 80);
    while (size > 0 && size < text.size() && !startsCodePoint(text[size])) --size;
    return '"' + std::string(text.substr(0, size)) + (size < text.size() ? "...\"" : "\"");
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string helpWithName(std::string_view written, std::span<const std::string_view> names, std::string_view plural) {
    const auto near = std::ranges::find_if(names, [&](std::string_view name) { return isNearMiss(written, name); });
    if (near != names.end()) return "type " + inQuotes(*near);
    return names.empty() || names.size() > 8 ? "" : fmt::format("the {} are {}", plural, alternatives(names));
}

std::string percentEncoded(std::string_view path) {
    std::string encoded;
    for (const char letter : path) {
        const auto byte = static_cast<unsigned char>(letter);
        if ((byte >= '-' && byte <= '9') || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') || byte == '_' ||
            byte == '~') {
            encoded += letter;
        } else {
            encoded += fmt::format("%{:02X}", byte);
        }
    }
    return encoded;
}

std::string alternatives(std::span<const std::string_view> words) {
    if (words.size() < 2) return std::string(words.empty() ? "" : words.front());
    return fmt::format("{} or {}", fmt::join(words.first(words.size() - 1), ", "), words.back());
}

std::filesystem::path pathFromUtf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::filesystem::path pathFromText(std::string_view text) {
    std::string letters(text);
    std::ranges::replace(letters, '\\', '/');
    return pathFromUtf8(letters);
}

std::string pathToText(const std::filesystem::path& path) {
    const std::u8string letters = path.generic_u8string();
    const bool lostASlash = os::isNetworkPath(path) && !letters.starts_with(u8"//");
    return std::string(letters.begin(), letters.end()).insert(0, lostASlash ? "/" : "");
}

}  // namespace lightbake
