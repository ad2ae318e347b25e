#include <algorithm>
#include <array>
#include <lightbake/reading/list/columns.hpp>
#include <lightbake/reading/list/layout.hpp>
#include <lightbake/text.hpp>

namespace lightbake {
namespace {

constexpr std::array<Separator, 4> separatorOrder{Separator::Semicolon, Separator::Tab, Separator::Comma,
                                                  Separator::Spaces};

std::size_t indexOfColumn(const std::vector<std::string_view>& cells, std::string_view name) {
    const Column wanted{findKey(Scope::Light, name)};
    return std::ranges::find_if(cells, [&](std::string_view cell) { return columnOfCell(cell) == wanted; }) -
           cells.begin();
}

std::size_t knownColumns(const std::vector<std::string_view>& cells) {
    return std::ranges::count_if(cells, [](std::string_view cell) { return columnOfCell(cell).has_value(); });
}

bool isNumberAt(const ListRow& row, std::size_t index) {
    std::string storage;
    return index < row.cells.size() && parseLocalNumber(unquoted(row.cells[index], storage)).value;
}

bool isKeyAt(const ListRow& row, std::size_t index) {
    return index < row.cells.size() && findKey(Scope::Light, nameInCell(row.cells[index]));
}

bool isCount(const ListRow& words) {
    return words.cells.size() == 1 && words.cells[0].find_first_not_of("0123456789") == std::string_view::npos;
}

std::optional<Separator> splitAsHeader(std::string_view text, std::size_t at, ListRow& row) {
    for (const Separator separator : separatorOrder) {
        splitRow(text, at, separator, row);
        if (isHeader(row.cells)) return separator;
    }
    return {};
}

/// Whether the tabs are only alignment: every row parses when split at spaces, and some row parses only that way.
bool tabsAreSpaces(std::string_view text, std::size_t headerAt, const std::vector<std::string_view>& header) {
    ListRow byTabs;
    ListRow bySpaces;
    splitRow(text, headerAt, Separator::Spaces, bySpaces);
    const std::size_t columns = bySpaces.cells.size();
    const auto isEmpty = [](std::string_view cell) { return cell.empty(); };
    if (columns != header.size() - std::ranges::count_if(header, isEmpty))
        return knownColumns(bySpaces.cells) == columns;
    const std::size_t x = indexOfColumn(header, "x");
    const std::size_t y = indexOfColumn(header, "y");
    bool tabsFail = false;
    for (std::size_t at = bySpaces.next; at < text.size(); at = byTabs.next) {
        splitRow(text, at, Separator::Tab, byTabs, true);
        splitRow(text, at, Separator::Spaces, bySpaces, true);
        if (byTabs.cells.empty()) continue;
        const bool hasGap = std::ranges::any_of(byTabs.cells, isEmpty);
        std::erase_if(bySpaces.cells, isNamedCell);
        if (bySpaces.cells.size() > columns || (hasGap && bySpaces.cells.size() < columns)) return false;
        tabsFail = tabsFail || !isNumberAt(byTabs, x) || !isNumberAt(byTabs, y) ||
                   (hasGap && byTabs.cells.size() > header.size());
        for (std::size_t i = 0; i < std::min(header.size(), byTabs.cells.size()); ++i) {
            const bool hidesCells = !hasGap && byTabs.cells.size() < bySpaces.cells.size() && isNumberAt(bySpaces, i) &&
                                    !isNumberAt(byTabs, i);
            tabsFail = tabsFail || hidesCells || (header[i].empty() && !byTabs.cells[i].empty());
        }
    }
    return tabsFail;
}

/// Without a header an empty cell means nothing, so tabs are always spaces.
void chooseByFirstRow(std::string_view text, std::size_t at, ListLayout& layout) {
    ListRow row;
    for (const Separator separator : separatorOrder) {
        splitRow(text, at, separator, row);
        if (separator == Separator::Tab) std::erase(row.cells, "");
        if (!isKeyAt(row, 0) || !isKeyAt(row, 1)) {
            if (!isNumberAt(row, 0)) continue;
            splitNamedCells(row);
            if (!isNumberAt(row, 1)) continue;
        }
        layout.separator = separator == Separator::Tab ? Separator::Spaces : separator;
        layout.decimalCommas = separator == Separator::Tab || separator == Separator::Semicolon;
        return;
    }
    // A first row with a typo still shows its separator.
    splitRow(text, at, Separator::Spaces, row);
    const std::string_view first = row.cells.empty() ? "" : row.cells[0];
    if (first.find(';') != std::string_view::npos) {
        layout = {Separator::Semicolon, true, {}, layout.count, {}, layout.firstRow};
    } else if (row.cells.size() == 1 && first.find(',') != std::string_view::npos) {
        layout.separator = Separator::Comma;
    }
}

/// Whether a comment names as many columns as the row has, but not those that a list without a header has.
bool namesOtherColumns(std::string_view comment, const ListRow& row) {
    ListRow names;
    const std::size_t start = std::min(comment.find_first_not_of("#/"), comment.size());
    splitRow(comment, start, Separator::Any, names);
    if (comment.starts_with("#,") || comment.starts_with("#;")) names.cells.insert(names.cells.begin(), "-");
    const std::size_t count = names.cells.size();
    if (count != row.cells.size() || !isHeader(names.cells) || 2 * knownColumns(names.cells) <= count) return false;
    constexpr std::array<std::string_view, 5> usual{"x", "y", "r", "g", "b"};
    for (std::size_t i = 0; i < count && (count == 2 || count == usual.size()); ++i) {
        const auto column = columnOfCell(names.cells[i]);
        if (column && column != columnNamed(usual[i])) return true;
    }
    return false;
}

}  // namespace

std::optional<Column> columnOfCell(std::string_view cell) {
    std::string storage;
    return columnNamed(unquoted(cell, storage));
}

bool isHeader(const std::vector<std::string_view>& cells) {
    return indexOfColumn(cells, "x") < cells.size() && indexOfColumn(cells, "y") < cells.size();
}

ListLayout findLayout(std::string_view text) {
    ListLayout layout;
    ListRow words;
    ListRow row;
    std::string_view comment;
    std::size_t known = 0;
    std::size_t x = 0;
    bool isFirst = true;
    std::size_t at = 0;
    for (; at < text.size(); at = words.next) {
        splitRow(text, at, Separator::Any, words, known > 0);
        if (at == 0 && equalsIgnoringCase(text.substr(0, 4), "sep=") && words.next <= 7) {
            layout.firstRow = words.next;  // Excel's note of the separator, which the rows show anyway.
        } else if (words.cells.empty()) {
            if (!words.comment.empty()) comment = words.comment;
        } else if (std::exchange(isFirst, false) && isCount(words)) {
            layout.count = words.cells[0];
            layout.firstRow = words.next;
        } else if (isNumberAt(words, 0) || (known == 0 && isKeyAt(words, 0))) {
            break;
        } else if (const auto separator = splitAsHeader(text, at, row)) {
            // A title may mention x and y too, but names fewer known columns than the header does.
            const std::size_t score =
                2 * knownColumns(row.cells) + (knownColumns(row.cells) == row.cells.size() ? 1 : 0);
            if (score <= known) continue;
            layout = {*separator, false, row.cells, layout.count, {}, row.next, at};
            known = score;
            x = indexOfColumn(row.cells, "x");
        } else if (known > 0) {
            splitRow(text, at, layout.separator, row, true);
            if (isNumberAt(row, x)) break;
        }
    }
    if (known == 0) {
        chooseByFirstRow(text, std::min(at, text.size()), layout);
        splitRow(text, std::min(at, text.size()), layout.separator, row);
        if (namesOtherColumns(comment, row)) layout.commentedHeader = comment;
        return layout;
    }
    layout.decimalCommas = layout.separator == Separator::Semicolon || layout.separator == Separator::Tab;
    if (layout.separator == Separator::Tab && tabsAreSpaces(text, layout.headerAt, layout.header)) {
        layout.separator = Separator::Spaces;
        splitRow(text, layout.headerAt, Separator::Spaces, row);
        layout.header = row.cells;
    }
    return layout;
}

LocalNumber parseLocalNumber(std::string_view text) {
    const std::size_t mark = text.find_last_of(",.");
    if (mark == std::string_view::npos) return {parseNumber(text)};
    const bool isComma = text[mark] == ',';
    std::string_view whole = text.substr(0, mark);
    if (whole.starts_with('-') || whole.starts_with('+')) whole.remove_prefix(1);
    const bool mayBeThousands = text.size() - mark == 4 && !whole.empty() && whole.size() <= 3 && whole[0] != '0' &&
                                text.find_first_not_of("0123456789", mark + 1) == std::string_view::npos;
    if (!isComma && whole.find(',') == std::string_view::npos) return {parseNumber(text), false, mayBeThousands};
    // With both marks, as in 1.200,5, the first is the thousands separator.
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool isGrouping = i > 0 && i < mark && (mark - i) % 4 == 0 && text[i] == (isComma ? '.' : ',');
        if (!isGrouping) plain += i == mark ? '.' : text[i];
    }
    return {parseNumber(plain), isComma, mayBeThousands};
}

}  // namespace lightbake
