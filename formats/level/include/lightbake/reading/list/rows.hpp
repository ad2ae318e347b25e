#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace lightbake {

enum class Separator : char { Semicolon = ';', Tab = '\t', Comma = ',', Spaces = ' ', Any = 0 };

/// Cells are views of the file's text, with their quotes and without the blanks round them.
struct ListRow {
    std::vector<std::string_view> cells;  ///< Without the empty ones at the end.
    std::size_t rawCellCount = 0;         ///< Including the empty ones.
    std::string_view comment;
    std::size_t begin = 0;
    std::size_t next = 0;  ///< Where the next row begins.
};

/// Splits the row that starts at `at`. Nothing splits inside quotes or brackets. A `#` at the start of the row opens a
/// comment, unless `mayStartWithColor` and it is a hex colour.
void splitRow(std::string_view text, std::size_t at, Separator separator, ListRow& row, bool mayStartWithColor = false);

/// Strips the quotes. `storage` holds the result if a doubled quote had to be unescaped.
[[nodiscard]] std::string_view unquoted(std::string_view cell, std::string& storage);

/// The `key` of a cell like `key=value`, or empty.
[[nodiscard]] std::string_view nameInCell(std::string_view cell);

[[nodiscard]] inline bool isNamedCell(std::string_view cell) {
    return !nameInCell(cell).empty();
}

/// Splits cells like `#ffa040 radius=220` further, as a list without a header may mix spaces in after its columns.
void splitNamedCells(ListRow& row);

}  // namespace lightbake
