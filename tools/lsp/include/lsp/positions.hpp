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

/// An editor's text with blanks for a byte-order mark and a control character for each NUL, which the loader would drop
/// or refuse. Every position stays where it was.
[[nodiscard]] std::string withStandIns(std::string text, Units units);

/// From 0.
struct Position {
    std::uint32_t line = 0;
    std::uint32_t character = 0;
};

/// Between byte offsets and positions. It goes on from its last answer, so that many positions on one long line cost
/// one pass over it.
class Positions {
public:
    Positions(const SourceFile& file, Units units) : m_file(file), m_units(units) {}

    [[nodiscard]] Position at(std::uint32_t offset);

    /// A position past the end of its line is that end.
    [[nodiscard]] std::uint32_t offsetOf(Position position) const;

private:
    [[nodiscard]] std::uint32_t unitsOf(char byte) const;

    const SourceFile& m_file;
    Units m_units;
    std::uint32_t m_offset = 0;
    Position m_position;
};

[[nodiscard]] bool isFileUri(std::string_view uri);

/// For a URI that is no file's, like that of an unsaved buffer, a path that stands for it.
[[nodiscard]] std::filesystem::path pathOfUri(std::string_view uri);
[[nodiscard]] std::string uriOfPath(const std::filesystem::path& path);

}  // namespace lightbake::lsp
