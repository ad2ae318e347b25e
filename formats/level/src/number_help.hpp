#pragma once

#include <string>
#include <string_view>

/// Explains why text that was meant as a number does not parse, and what to type instead.
namespace lightbake {

/// Like `16*4`, `TILE * 2`, `1/3`, a spreadsheet's `=A1`, or an operator alone.
[[nodiscard]] bool isArithmetic(std::string_view text);

/// Like `tiles`, `px` or `ms`.
[[nodiscard]] bool isUnitWord(std::string_view text);

/// What follows the number that the text starts with, if that is a word or a unit's sign: `tiles` of `12 tiles`.
[[nodiscard]] std::string_view suffixOfNumber(std::string_view text);

[[nodiscard]] std::string helpWithArithmetic(std::string_view text);

/// `unit` is the one that the number must be in, or empty if that is not known.
[[nodiscard]] std::string helpWithUnit(std::string_view written, std::string_view unit = {});

/// Empty if the text shows no cause.
[[nodiscard]] std::string helpWithNumber(std::string_view text, std::string_view unit = {});

}  // namespace lightbake
