#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <lightbake/diagnostic.hpp>
#include <lightbake/text.hpp>
#include <ostream>

#include "code_points.hpp"

namespace lightbake {
namespace {

/// Control characters, line separators and bidirectional overrides.
bool isTerminalControl(std::uint32_t point) {
    return point < 0x20 || (point >= 0x7f && point < 0xa0) || (point >= 0x2028 && point <= 0x202e) ||
           (point >= 0x2066 && point <= 0x2069);
}

/// The cells that printable text takes in a terminal: none for a combining accent, two for CJK and emoji.
std::size_t cellsOf(std::string_view text) {
    std::size_t cells = 0;
    for (auto at = text.begin(); at != text.end();) {
        const std::uint32_t point = utf8::unchecked::next(at);
        const bool wide = (point >= 0x2e80 && point <= 0xd7a3) || (point >= 0xff01 && point <= 0xff60) ||
                          (point >= 0x1f300 && point <= 0x3ffff);
        if (point < 0x300 || point > 0x36f) cells += wide ? 2 : 1;
    }
    return cells;
}

/// Removes up to `count` code points from the front of `text`, and returns them escaped.
std::string takeCodePoints(std::string_view& text, int count) {
    std::string taken;
    for (; !text.empty() && (!startsCodePoint(text.front()) || count-- > 0); text.remove_prefix(1)) {
        taken += text.front() == '\t' ? std::string_view("    ") : text.substr(0, 1);
    }
    return printable(taken);
}

std::string painted(std::string_view text, std::string_view style, bool colored) {
    return colored ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
}

std::string underlinedLine(const Location& where, std::string_view style, bool colored) {
    std::string_view rest = where.lineText;
    const std::string before =
        (where.lineTextColumn > 1 ? "..." : "") + takeCodePoints(rest, where.column - where.lineTextColumn);
    const std::string marked =
        takeCodePoints(rest, where.endLine == where.line ? where.endColumn - where.column : codePointsIn(rest));
    const std::string number = std::to_string(where.line);
    const std::string carets(std::max<std::size_t>(cellsOf(marked), 1), '^');
    const std::string line = printable(before + marked + takeCodePoints(rest, codePointsIn(rest)));
    return fmt::format("  {} | {}\n  {:{}} | {}{}\n", number, line, "", number.size(),
                       std::string(cellsOf(before), ' '), painted(carets, style, colored));
}

}  // namespace

bool hasErrors(const Diagnostics& diagnostics) {
    return std::ranges::any_of(diagnostics, [](const Diagnostic& found) { return found.severity == Severity::Error; });
}

std::string printable(std::string_view text) {
    std::string valid;
    utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
    std::string shown;
    for (auto at = valid.begin(); at != valid.end();) {
        const auto start = at;
        const std::uint32_t point = utf8::unchecked::next(at);
        // A CI runner obeys "##[error]" anywhere in a line.
        if (!isTerminalControl(point) && (point != '[' || !shown.ends_with("##"))) {
            shown.append(start, at);
        } else if (point == '\n' || point == '\r' || point == '\t') {
            shown += point == '\n' ? "\\n" : point == '\r' ? "\\r" : "\\t";
        } else {
            shown += fmt::format("\\u{:04x}", point);
        }
    }
    return shown;
}

std::string formatDiagnostic(const Diagnostic& diagnostic, bool colored) {
    constexpr std::array<std::string_view, 3> labels{"note:", "warning:", "error:"};
    constexpr std::array<std::string_view, 3> styles{"1;36", "1;33", "1;31"};
    const auto severity = static_cast<std::size_t>(diagnostic.severity);
    const Location& where = diagnostic.location;

    std::string place = printable(pathToText(where.file));
    if (trimmed(place).starts_with("::")) place.insert(0, "./");  // Else a CI log would take the line for a command.
    if (where.line > 0) place += fmt::format(":{}:{}", where.line, where.column);
    std::string text = place.empty() ? "" : painted(place + ":", "1", colored) + " ";
    text += painted(labels[severity], styles[severity], colored) + " " + printable(diagnostic.message);
    text += " [" + printable(diagnostic.code) + "]\n";
    if (where.line > 0 && !where.lineText.empty()) text += underlinedLine(where, styles[severity], colored);
    if (!diagnostic.help.empty()) {
        text += fmt::format("  {} {}\n", painted("help:", "1;32", colored), printable(diagnostic.help));
    }
    return text;
}

std::ostream& operator<<(std::ostream& stream, const Diagnostic& diagnostic) {
    return stream << formatDiagnostic(diagnostic);
}

}  // namespace lightbake
