#pragma once

#include <cstdint>
#include <filesystem>
#include <lightbake/source.hpp>
#include <string>
#include <string_view>

namespace lightbake::lsp {

/// What a position's `character` counts. It is UTF-16 unless the client offers another.
enum class Units { Utf8, Utf16, Utf32 };

/// As the protocol spells it.
[[nodiscard]] std::string_view nameOf(Units units);

/// Replaces a byte-order mark with spaces and each NUL with a control character, since the loader would drop or refuse
/// them. Positions are unchanged.
[[nodiscard]] std::string withStandIns(std::string text, Units units);

/// Zero-based.
struct Position {
    std::uint32_t line = 0;
    std::uint32_t character = 0;
};

/// Converts between byte offsets and positions. It resumes from its last result, so many positions on one long line
/// cost one pass over it.
class Positions {
public:
    Positions(const SourceFile& file, Units units) : m_file(file), m_units(units) {}

    [[nodiscard]] Position at(std::uint32_t offset);

    /// A position past the end of its line is clamped to it.
    [[nodiscard]] std::uint32_t offsetOf(Position position) const;

private:
    [[nodiscard]] std::uint32_t unitsOf(char byte) const;

    const SourceFile& m_file;
    Units m_units;
    std::uint32_t m_offset = 0;
    Position m_position;
};

[[nodiscard]] bool isFileUri(std::string_view uri);

/// Returns a placeholder path for a non-file URI, such as an unsaved buffer's.
[[nodiscard]] std::filesystem::path pathOfUri(std::string_view uri);
[[nodiscard]] std::string uriOfPath(const std::filesystem::path& path);

}  // namespace lightbake::lsp
