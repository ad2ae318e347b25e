#pragma once

#include <cstdint>
#include <filesystem>
#include <lightbake/point.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>

/// Helpers for hand-written text. Case folding is ASCII only.
namespace lightbake {

[[nodiscard]] std::string lowerCase(std::string_view text);
[[nodiscard]] bool equalsIgnoringCase(std::string_view left, std::string_view right);

[[nodiscard]] bool comesBeforeIgnoringCase(std::string_view left, std::string_view right);

[[nodiscard]] bool isUtf8(std::string_view text);

/// The byte length of the first character if it is white space, else 0.
[[nodiscard]] std::size_t blankLength(std::string_view text);

/// Without the white space at its ends, no-break spaces included.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// A finite decimal number with nothing but white space round it, whatever the locale.
[[nodiscard]] std::optional<double> parseNumber(std::string_view text);

/// The same, or a time like 18:30.
[[nodiscard]] std::optional<double> parseHour(std::string_view text);

/// With exactly this many digits after the point.
[[nodiscard]] std::string withDecimals(double number, int decimals);

/// With no more than `decimals` digits after the point, and no zeros at the end.
[[nodiscard]] std::string formatShort(double number, int decimals = 2);
[[nodiscard]] std::string formatShort(Point point);

/// A likely typo: four letters or more, and one edit or swap away, or the same but for `_`, `-` and spaces.
[[nodiscard]] bool isNearMiss(std::string_view written, std::string_view name);

/// In quotes for a message, and cut short if it is long.
[[nodiscard]] std::string inQuotes(std::string_view text);

/// "1 light", "2 lights".
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun);

/// "a, b or c".
[[nodiscard]] std::string alternatives(std::span<const std::string_view> words);

/// For a name that is not among `names`: the one that it nearly is, or else a short list of them. May be empty.
[[nodiscard]] std::string helpWithName(std::string_view written, std::span<const std::string_view> names,
                                       std::string_view plural);

/// For an argument or a part of a name. On Windows, a path that is made from a `std::string` is not read as UTF-8.
[[nodiscard]] std::filesystem::path pathFromUtf8(std::string_view text);

/// A path from UTF-8 text with either kind of slash, and back with forward slashes.
[[nodiscard]] std::filesystem::path pathFromText(std::string_view text);
[[nodiscard]] std::string pathToText(const std::filesystem::path& path);

/// As the path of a URI: all but slashes and the unreserved characters become %XX.
[[nodiscard]] std::string percentEncoded(std::string_view path);

}  // namespace lightbake
