#pragma once

#include <lightbake/reading/list/columns.hpp>
#include <lightbake/reading/list/rows.hpp>
#include <optional>

namespace lightbake {

/// How a light list is laid out, judged from its first rows. Views are of the file's text.
struct ListLayout {
    Separator separator = Separator::Spaces;
    bool decimalCommas = false;  ///< `12,5` is a number.
    std::vector<std::string_view> header;
    std::string_view count;            ///< A first line that counts the lights.
    std::string_view commentedHeader;  ///< A comment above rows without a header, which names other columns than ours.
    std::size_t firstRow = 0;
    std::size_t headerAt = 0;
};

[[nodiscard]] ListLayout findLayout(std::string_view text);

/// `columnNamed` for a cell that may be in quotes.
[[nodiscard]] std::optional<Column> columnOfCell(std::string_view cell);

/// Whether cells name both x and y.
[[nodiscard]] bool isHeader(const std::vector<std::string_view>& cells);

/// A number as a spreadsheet with commas for decimals writes it.
struct LocalNumber {
    std::optional<double> value;
    bool hasDecimalComma = false;
    bool mayBeThousands = false;  ///< Its only point or comma precedes three digits, as in 1,200 or 1.200.
};

[[nodiscard]] LocalNumber parseLocalNumber(std::string_view text);

}  // namespace lightbake
