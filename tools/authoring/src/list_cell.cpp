#include "authoring/list_cell.hpp"

#include <algorithm>
#include <lightbake/reading/list/columns.hpp>
#include <lightbake/reading/list/layout.hpp>
#include <lightbake/text.hpp>

#include "source_editor.hpp"

namespace lightbake {

std::optional<ListCell> listCellAt(std::string_view text, std::size_t offset) {
    offset = std::min(offset, text.size());
    const ListLayout layout = findLayout(text);
    const std::size_t lineStart = lineStartAt(text, offset);
    ListRow row;
    splitRow(text, lineStart, layout.separator, row);
    const char* cursor = text.data() + offset;
    if (!row.comment.empty() && cursor > row.comment.data()) return {};
    if (layout.header.empty()) splitNamedCells(row);

    const auto found = std::ranges::find_if(row.cells, [&](auto cell) { return cursor <= cell.data() + cell.size(); });
    const bool isInCell = found != row.cells.end() && cursor >= found->data();
    const std::string_view cell = isInCell ? *found : text.substr(offset, 0);
    auto index = static_cast<std::size_t>(found - row.cells.begin());
    if (found == row.cells.end() && layout.separator != Separator::Spaces) {
        // Past the last cell that holds anything, the separators say which column this is.
        const char* after =
            row.cells.empty() ? text.data() + lineStart : row.cells.back().data() + row.cells.back().size();
        index += std::count(after, cursor, static_cast<char>(layout.separator)) - (row.cells.empty() ? 0 : 1);
    }

    if (const std::string_view name = nameInCell(cell); !name.empty()) {
        const Key* key = findKey(Scope::Light, name);
        if (cursor <= name.data() + name.size()) return ListCell{ListCell::Role::KeyName, key, name};
        const std::string_view value = trimmed(cell.substr(cell.find('=') + 1));
        return ListCell{ListCell::Role::Value, key, cursor < value.data() ? text.substr(offset, 0) : value};
    }
    const auto keyOf = [](std::string_view name) { return columnOfCell(name).value_or(Column{}).key; };
    const bool startsWithWord = !row.cells.empty() && columnNamed(row.cells[0]);
    if (layout.header.empty() ? startsWithWord : lineStart == layout.headerAt) {
        return ListCell{ListCell::Role::ColumnName, keyOf(cell), cell};
    }
    if (index < layout.header.size()) return ListCell{ListCell::Role::Value, keyOf(layout.header[index]), cell};
    if (layout.header.empty() && index < 2) return ListCell{ListCell::Role::Value, keyOf(index == 0 ? "x" : "y"), cell};
    if (parseLocalNumber(cell).value || cell.starts_with('#'))
        return ListCell{ListCell::Role::Value, keyOf("color"), cell};
    return ListCell{ListCell::Role::KeyName, nullptr, cell};
}

}  // namespace lightbake
