#include "list/list_reader.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <lightbake/codes.hpp>
#include <lightbake/foreign_format.hpp>
#include <lightbake/reading/list/layout.hpp>
#include <lightbake/text.hpp>

#include "list/record.hpp"
#include "number_help.hpp"

namespace lightbake {
namespace {

using Cells = std::span<const std::string_view>;

/// `16 * 4` and `12 tiles` are split at their spaces, which would otherwise cause a misleading error.
std::string helpWithSplitNumber(Cells cells) {
    for (std::size_t i = 1; i < cells.size(); ++i) {
        const std::string_view before = cells[i - 1].substr(cells[i - 1].find('=') + 1);
        if (!parseNumber(before)) continue;
        if (isUnitWord(cells[i])) return helpWithUnit(cells[i]);
        if (cells[i].size() == 1 && isArithmetic(cells[i]) && i + 1 < cells.size()) {
            return helpWithArithmetic(std::string(before).append(cells[i]).append(cells[i + 1]));
        }
    }
    return {};
}

/// The row starts with what was meant as a number, like `16*4` or `12px`.
bool startsWithBadNumber(Cells cells) {
    return isArithmetic(cells.front()) || isUnitWord(suffixOfNumber(cells.front()));
}

bool isTotalLabel(std::string_view cell) {
    constexpr std::string_view labels = "|total|totals|totale|grand total|sum|summe|somme|gesamt|ergebnis|";
    std::string storage;
    std::string_view label = unquoted(cell, storage);
    if (label.ends_with(':')) label.remove_suffix(1);
    return labels.find('|' + lowerCase(label) + '|') != std::string_view::npos;
}

class ListReader {
public:
    ListReader(Loader& loader, std::uint32_t file, bool isStream)
        : m_loader(loader),
          m_text(loader.source(file).text),
          m_layout(findLayout(m_text)),
          m_records(loader, file, m_layout.decimalCommas || isStream) {}

    /// One light a row, by the header if there is one.
    void readRows() {
        if (!m_layout.commentedHeader.empty()) {
            return m_loader.error(codes::ambiguousValue, m_records.spanOf(m_layout.commentedHeader),
                                  "this comment names other columns than a list without a header has",
                                  "to make it the header, remove the comment mark");
        }
        if (!m_layout.header.empty() && !takeHeader()) return;
        const bool startsWithColor = !m_columns.empty() && m_columns[0].key && m_columns[0].key->type == KeyType::Color;
        for (std::size_t at = m_layout.firstRow; at < m_text.size() && m_more; at = m_row.next) {
            splitRow(m_text, at, m_layout.separator, m_row, startsWithColor);
            if (m_row.cells.empty() || isHeaderAgain()) continue;
            ++m_lightsRead;
            if (m_columns.empty()) {
                readBareRow();
            } else {
                readHeadedRow();
            }
        }
        finish();
    }

    /// Reads like `operator>>`: one value after another, whatever separates them.
    void readStream(const std::vector<SourceName>& names) {
        auto columns = readColumns(m_loader, names);
        if (!columns) return;
        m_columns = std::move(*columns);
        if (m_layout.header.empty() && !m_layout.count.empty() && !streamStartsWithCount()) {
            m_layout.count = {};
            m_layout.firstRow = 0;
        }
        std::vector<std::string_view> record;
        for (std::size_t at = m_layout.firstRow; at < m_text.size() && m_more; at = m_row.next) {
            if (!record.empty() || !splitAsWholeRecord(at))
                splitRow(m_text, at, Separator::Any, m_row, isColorNext(record));
            for (Cells rest = m_row.cells; !rest.empty() && m_more;) {
                const Cells taken = rest.first(std::min(rest.size(), m_columns.size() - record.size()));
                record.insert(record.end(), taken.begin(), taken.end());
                rest = rest.subspan(taken.size());
                if (record.size() < m_columns.size()) break;
                const Cells named{rest.begin(), std::ranges::find_if_not(rest, isNamedCell)};
                rest = rest.subspan(named.size());
                ++m_lightsRead;
                m_more = m_records.add(m_columns, record, named);
                record.clear();
            }
        }
        if (!record.empty()) {
            m_more = false;
            m_loader.error(
                codes::syntax, m_records.spanOf(record),
                fmt::format("the file ends after {} of this light's {} values", record.size(), m_columns.size()),
                "check \"columns\", and look for a value too few or too many above");
        }
        finish();
    }

private:
    bool takeHeader() {
        std::vector<SourceName> names;
        std::string storage;
        for (const std::string_view cell : m_layout.header) {
            names.push_back({std::string(unquoted(cell, storage)), m_records.spanOf(cell)});
        }
        auto columns = readColumns(m_loader, names);
        if (columns) m_columns = std::move(*columns);
        m_xColumn = std::ranges::find(m_columns, findKey(Scope::Light, "x"), &Column::key) - m_columns.begin();
        return columns.has_value();
    }

    /// Headers repeat in files that were concatenated or paginated.
    [[nodiscard]] bool isHeaderAgain() const {
        return std::ranges::equal(m_row.cells, m_layout.header, equalsIgnoringCase);
    }

    void refuseRow(std::string_view code, Cells cells, std::string message, std::string help) {
        if (!std::exchange(m_refusedRow, true)) withdrawFixes(m_loader, m_columns);
        if (std::string cause = helpWithSplitNumber(m_row.cells); !cause.empty()) help = std::move(cause);
        m_loader.error(code, m_records.spanOf(cells), std::move(message), std::move(help));
    }

    void readHeadedRow() {
        const Cells cells = m_row.cells;
        // With a delimiter other than spaces, a cell under a column belongs to it even if it looks like `key=value`.
        const Cells mayBeNamed =
            cells.subspan(m_layout.separator == Separator::Spaces ? 0 : std::min(cells.size(), m_columns.size()));
        const Cells named{std::ranges::find_if(mayBeNamed, isNamedCell), cells.end()};
        Cells bare = cells.first(cells.size() - named.size());
        while (bare.size() > m_columns.size() && bare.back().empty()) bare = bare.first(bare.size() - 1);
        if (bare.size() > m_columns.size()) {
            return refuseRow(
                codes::syntax, bare.subspan(m_columns.size()),
                fmt::format("this row has {} cells, and the header names {}", bare.size(), m_columns.size()),
                "name the column, or - to skip it; put a cell that holds the separator in quotes");
        }
        if (bare.size() < m_columns.size() && named.empty() && refuseShortRow(bare)) return;
        if (allAreNamed(named) && !refuseTotalRow(bare)) m_more = m_records.add(m_columns, bare, named);
    }

    /// A spreadsheet's totals row would read as one more light. Detects it by both its label and its x.
    bool refuseTotalRow(Cells bare) {
        const std::optional<double> x = m_xColumn < bare.size() ? m_records.numberIn(bare[m_xColumn]) : std::nullopt;
        if (!x) return false;
        if (m_lightsRead <= 2 || std::abs(*x - m_sumOfX) > 0.5 || std::ranges::none_of(bare, isTotalLabel)) {
            m_sumOfX += *x;
            return false;
        }
        refuseRow(codes::ambiguousValue, bare, "this row holds the totals of the rows above, and is no light",
                  "delete it, or start it with # to make it a comment");
        return true;
    }

    /// Missing trailing cells take their defaults, unless a comment or a blank cell seems to explain them.
    bool refuseShortRow(Cells bare) {
        if (m_layout.separator != Separator::Spaces) {
            const auto hidden = std::ranges::count(m_row.comment, static_cast<char>(m_layout.separator));
            if (hidden == 0 || m_row.rawCellCount + hidden != m_columns.size()) return false;
            refuseRow(codes::ambiguousValue, {&m_row.comment, 1},
                      "this starts a comment, which hides the row's last cells",
                      "put the cell in quotes, or the comment on a line of its own");
            return true;
        }
        const std::size_t headerStart = m_layout.headerAt;
        const Span last = m_records.spanOf(bare.back());
        const auto isUnder = [&](std::string_view name) {
            const Span above = m_records.spanOf(name);
            return last.begin - m_row.begin < above.end - headerStart &&
                   above.begin - headerStart < last.end - m_row.begin;
        };
        const std::string_view row = m_text.substr(m_row.begin, last.end - m_row.begin);
        const Cells later =
            Cells(m_layout.header)
                .subspan(bare.size(), std::min(m_columns.size() - bare.size(), keysOf(Scope::Light).size()));
        if (trimmed(row).find("   ") == std::string_view::npos || isUnder(m_layout.header[bare.size() - 1]) ||
            std::ranges::none_of(later, isUnder)) {
            return false;
        }
        refuseRow(codes::ambiguousValue, bare.last(1), "a cell before this one seems to be left blank",
                  "type \"\" for an empty cell");
        return true;
    }

    bool allAreNamed(Cells named) {
        const auto stray = std::ranges::find_if_not(named, isNamedCell);
        if (stray == named.end()) return true;
        refuseRow(codes::syntax, {&*stray, 1}, inQuotes(*stray) + " follows a key=value, but has no key of its own",
                  "type key=value, and put a value with spaces in quotes");
        return false;
    }

    void readBareRow() {
        static const std::array<Column, 3> withColor{*columnNamed("x"), *columnNamed("y"), *columnNamed("color")};
        static const std::array<Column, 5> withChannels{withColor[0], withColor[1], {{}, 0}, {{}, 1}, {{}, 2}};
        if (m_layout.separator != Separator::Spaces) splitNamedCells(m_row);
        auto& all = m_row.cells;
        all.erase(std::remove(std::ranges::find_if(all, isNamedCell), all.end(), ""), all.end());
        const Cells named{std::ranges::find_if(all, isNamedCell), all.end()};
        Cells bare = Cells(all).first(all.size() - named.size());
        while (!bare.empty() && bare.back().empty()) bare = bare.first(bare.size() - 1);
        const bool hasPosition = bare.size() >= 2 && (m_records.numberIn(bare[0]) || m_records.numberIn(bare[1]));
        if (!hasPosition && (!bare.empty() || named.empty())) return refuseStrangeRow();
        if (!allAreNamed(named) || refuseToGuess(bare)) return;
        m_more = m_records.add(bare.size() == 5 ? std::span<const Column>(withChannels) : withColor, bare, named);
    }

    void refuseStrangeRow() {
        if (isHeader(m_row.cells)) {
            m_more = false;
            return refuseRow(codes::syntax, m_row.cells, "this header comes after rows that start with a number",
                             "move it to the top, or start those rows with # to make them comments");
        }
        refuseRow(codes::syntax, m_row.cells, "this row does not start with a light's x and y",
                  startsWithBadNumber(m_row.cells)
                      ? helpWithNumber(m_row.cells.front(), "pixels")
                      : "keep to one separator; a comment starts with #, and a header must name both x and y");
    }

    /// Games order extra numbers in every possible way, so they need a header.
    bool refuseToGuess(Cells bare) {
        if (bare.size() <= 2) return false;
        const Cells more = bare.subspan(2);
        if (more.size() == 1 && !m_records.numberIn(more[0]) && !isUnitWord(more[0])) return false;
        std::string message = "without a header, there is no telling what this is";
        if (more.size() == 3) {
            double largest = 0;
            bool hasSmallFraction = false;
            for (const std::string_view cell : more) {
                const double number = m_records.numberIn(cell).value_or(0);
                largest = std::max(largest, number);
                hasSmallFraction = hasSmallFraction || (number > 0 && number < 1);
            }
            const bool startsWithWord = !m_records.numberIn(more[0]);
            if (!startsWithWord && largest <= 255 && (largest <= 8 || !hasSmallFraction)) return false;
            if (!startsWithWord) message = "without a header these are r g b, but they do not look like a colour";
        }
        refuseRow(codes::ambiguousValue, more, message,
                  "add a header row with your own columns, like: " + likelyHeader(more));
        return true;
    }

    std::string likelyHeader(Cells more) {
        std::vector<std::string_view> names{"radius", "intensity", "angle"};
        if (!m_records.numberIn(more[0])) {
            names.insert(names.begin(), "color");
        } else if (more.size() > 3) {
            names.insert(names.begin(), {"r", "g", "b"});
        }
        constexpr std::size_t maxShown = 20;
        names.resize(std::min(more.size(), maxShown), "-");
        const std::string separator{static_cast<char>(m_layout.separator)};
        return fmt::format("x{0}y{0}{1}", separator, fmt::join(names, separator));
    }

    /// A lone first number may also be the first value of a record that runs over several lines.
    bool streamStartsWithCount() {
        std::size_t values = 0;
        std::size_t onSecondLine = 0;
        for (std::size_t at = m_layout.firstRow; at < m_text.size(); at = m_row.next) {
            if (!splitAsWholeRecord(at)) splitRow(m_text, at, Separator::Any, m_row, true);
            values += m_row.cells.size() - std::ranges::count_if(m_row.cells, isNamedCell);
            if (onSecondLine == 0) onSecondLine = values;
        }
        return (values + 1) % m_columns.size() != 0 || onSecondLine == m_columns.size();
    }

    [[nodiscard]] bool isColorNext(Cells record) const {
        const Key* key = m_columns[record.size()].key;
        return key && key->type == KeyType::Color;
    }

    /// A spreadsheet's row, which may have empty cells and decimal commas.
    bool splitAsWholeRecord(std::size_t at) {
        for (const Separator separator : {Separator::Semicolon, Separator::Tab, Separator::Comma}) {
            splitRow(m_text, at, separator, m_row, isColorNext({}));
            if (m_row.cells.empty()) return true;
            if (m_row.cells.size() != m_columns.size()) continue;
            const auto isOneValue = [this](std::string_view cell) {
                return cell.find_first_of(" \t,;") == std::string_view::npos || m_records.numberIn(cell);
            };
            if (std::ranges::all_of(m_row.cells, isOneValue)) return true;
        }
        return false;
    }

    void finish() {
        m_records.finish();
        if (!m_more || m_layout.count.empty() || parseNumber(m_layout.count) == static_cast<double>(m_lightsRead))
            return;
        m_loader.error(codes::badValue, m_records.spanOf(m_layout.count),
                       fmt::format("this line counts the lights, but there are {}", m_lightsRead),
                       fmt::format("if none is missing, type {} or delete the line", m_lightsRead));
    }

    Loader& m_loader;
    std::string_view m_text;
    ListLayout m_layout;
    RecordReader m_records;
    std::vector<Column> m_columns;
    ListRow m_row;
    std::size_t m_lightsRead = 0;
    std::size_t m_xColumn = 0;
    double m_sumOfX = 0;
    bool m_more = true;
    bool m_refusedRow = false;
};

}  // namespace

void readLightList(Loader& loader, std::uint32_t file, const std::vector<SourceName>& columns) {
    if (loader.refuseForeign(file, foreignFormatOfText(loader.source(file).text))) return;
    if (trimmed(loader.source(file).text).empty()) {
        loader.warning(codes::noEffect, {file}, "this light list is empty",
                       "type a light a line, like: 120 340 orange");
    }
    ListReader reader(loader, file, !columns.empty());
    if (columns.empty()) {
        reader.readRows();
    } else {
        reader.readStream(columns);
    }
}

}  // namespace lightbake
