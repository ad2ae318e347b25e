#include <algorithm>
#include <lightbake/reading/list/columns.hpp>
#include <lightbake/reading/list/layout.hpp>
#include <lightbake/text.hpp>

#include "source_editor.hpp"

namespace lightbake {
namespace {

class ListEditor final : public SourceEditor {
public:
    ListEditor(const LoadedLevel& loaded, std::uint32_t file)
        : m_text(loaded.sources[file]->text), m_layout(findLayout(m_text)) {
        for (const std::string_view name : m_layout.header) m_columns.push_back(columnOfCell(name).value_or(Column{}));
        std::string storage;
        for (const Origin& light : loaded.origins.lights) {
            if (light.span.file != file) continue;
            m_last = &light;
            ++m_lightCount;
            if (m_hasDecimalCommas) continue;
            m_hasDecimalCommas = std::ranges::any_of(light.keys, [&](const KeyOrigin& key) {
                const LocalNumber number = parseLocalNumber(unquoted(textOf(key.value), storage));
                return number.value && number.hasDecimalComma && findKey(Scope::Light, key.key)->type != KeyType::Color;
            });
        }
    }

    [[nodiscard]] std::string formatLike(std::string_view old, const std::string& number) const override {
        const bool isQuoted = old.starts_with('"') || old.starts_with('\'');
        const std::string cell = cellFor(number);
        return isQuoted && !cell.starts_with('"') ? old.front() + cell + old.front() : cell;
    }

    void addKeys(const Origin& light, const KeyTexts& keys, std::vector<Edit>& edits) const override {
        const ListRow row = lastRowOf(light);
        std::size_t end = light.span.end;
        std::size_t cells = row.cells.size();
        const bool endsNamed = !row.cells.empty() && isNamedCell(row.cells.back());
        std::string added;
        for (const KeyText& key : keys) {
            const std::size_t column =
                std::ranges::find(m_columns, Column{findKey(Scope::Light, key.name)}) - m_columns.begin();
            const bool hasColumn = column < m_columns.size();
            if (const auto empty = hasColumn ? emptyCell(row, column) : std::nullopt) {
                edits.push_back({*empty, cellFor(key.value)});
                continue;
            }
            // With a delimiter other than spaces, a `key=value` must come after the last column.
            std::size_t gaps = 1;
            if (!splitsAtSpaces() && cells < m_columns.size()) gaps += (hasColumn ? column : m_columns.size()) - cells;
            const bool isBare = hasColumn && !endsNamed && cells + gaps == column + 1;
            for (cells += gaps; gaps > 0; --gaps) {
                // Reuse the row's trailing delimiters.
                if (added.empty() && !splitsAtSpaces() && m_text.substr(end).starts_with(gap(light))) {
                    ++end;
                } else {
                    added += gap(light);
                }
            }
            added += (isBare ? "" : std::string(key.name) + "=") + cellFor(key.value);
        }
        if (!added.empty()) edits.push_back(inserting(end, added));
    }

    void addLights(const std::vector<KeyTexts>& lights, std::vector<Edit>& edits) const override {
        const std::size_t end =
            m_last ? std::min(m_text.find_first_of("\r\n", m_last->span.end), m_text.size()) : m_text.size();
        const bool startsLine = end == lineStartAt(m_text, end);
        std::string rows;
        for (const KeyTexts& light : lights) {
            rows += startsLine ? rowFor(light) + lineBreakOf(m_text) : lineBreakOf(m_text) + rowFor(light);
        }
        edits.push_back(inserting(end, rows));
        if (m_layout.count.empty()) return;
        const std::size_t count = offsetOf(m_layout.count);
        edits.push_back(replacing(count, count + m_layout.count.size(), std::to_string(m_lightCount + lights.size())));
    }

private:
    [[nodiscard]] bool splitsAtSpaces() const { return m_layout.separator == Separator::Spaces; }
    [[nodiscard]] std::size_t offsetOf(std::string_view cell) const { return cell.data() - m_text.data(); }
    [[nodiscard]] std::string_view textOf(Span span) const { return m_text.substr(span.begin, span.end - span.begin); }

    [[nodiscard]] std::string gap(const Origin& light) const {
        if (splitsAtSpaces()) return textOf(light.span).find('\t') == std::string_view::npos ? " " : "\t";
        return {static_cast<char>(m_layout.separator)};
    }

    [[nodiscard]] ListRow lastRowOf(const Origin& light) const {
        ListRow row;
        const std::size_t inRow = m_columns.empty() ? light.span.end : light.span.begin;
        splitRow(m_text, lineStartAt(m_text, inRow), m_layout.separator, row, true);
        return row;
    }

    /// The row's cell under a column, if it is there with nothing in it.
    [[nodiscard]] std::optional<Span> emptyCell(const ListRow& row, std::size_t column) const {
        std::string storage;
        if (column < row.cells.size()) {
            const std::string_view cell = row.cells[column];
            if (!unquoted(cell, storage).empty()) return {};
            return replacing(offsetOf(cell), offsetOf(cell) + cell.size(), "").span;
        }
        // Cells of "" at the end of a row are not among its cells.
        std::size_t at = offsetOf(row.cells.back()) + row.cells.back().size();
        for (std::size_t index = row.cells.size(); index <= column && index < row.rawCellCount; ++index) {
            at = splitsAtSpaces() ? at : m_text.find(static_cast<char>(m_layout.separator), at) + 1;
            at = std::min(m_text.find_first_not_of(splitsAtSpaces() ? " \t" : " ", at), m_text.size());
            const std::size_t size = m_text.substr(at, 2) == "\"\"" ? 2 : 0;
            if (index == column) return replacing(at, at + size, "").span;
            at += size;
        }
        return {};
    }

    [[nodiscard]] std::string cellFor(std::string number) const {
        const std::size_t mark = number.find('.');
        if (mark == std::string::npos || !m_hasDecimalCommas) return number;
        if (parseLocalNumber(number).mayBeThousands) number += '0';
        number[mark] = ',';
        return m_layout.decimalCommas ? number : '"' + number + '"';
    }

    /// A game's own reader may need every column, so write the default where there is one.
    [[nodiscard]] std::string defaultCell(const Column& column, bool channelsAreBytes) const {
        if (column.channel >= 0) return channelsAreBytes ? "255" : "1";
        if (column.key && column.key->type == KeyType::Color) return "#ffffff";
        const std::string value = column.key ? defaultOf(*column.key) : "";
        return parseNumber(value) ? cellFor(value) : splitsAtSpaces() ? "\"\"" : "";
    }

    [[nodiscard]] std::string rowFor(KeyTexts keys) const {
        std::vector<std::string_view> model = m_last ? lastRowOf(*m_last).cells : std::vector<std::string_view>{};
        std::erase_if(model, isNamedCell);
        std::vector<Column> columns = m_columns;
        if (columns.empty()) {
            columns = {*columnNamed("x"), *columnNamed("y")};
            if (model.size() == 3) columns.push_back(*columnNamed("color"));
            if (model.size() == 5) columns.insert(columns.end(), {{nullptr, 0}, {nullptr, 1}, {nullptr, 2}});
        }
        bool channelsAreBytes = model.empty();
        for (std::size_t i = 0; i < std::min(model.size(), columns.size()); ++i) {
            channelsAreBytes |= columns[i].channel >= 0 && parseLocalNumber(model[i]).value.value_or(0) > 1;
        }
        const std::string between = m_last ? gap(*m_last) : std::string{static_cast<char>(m_layout.separator)};
        std::string row;
        for (const Column& column : columns) {
            const auto given = std::ranges::find(keys, column.key ? column.key->name : "", &KeyText::name);
            row += &column == columns.data() ? "" : between;
            row += given == keys.end() ? defaultCell(column, channelsAreBytes) : cellFor(given->value);
            if (given != keys.end()) keys.erase(given);
        }
        for (const KeyText& key : keys) row += between + std::string(key.name) + "=" + cellFor(key.value);
        return row;
    }

    std::string_view m_text;
    ListLayout m_layout;
    std::vector<Column> m_columns;  ///< Empty without a header.
    const Origin* m_last = nullptr;
    std::size_t m_lightCount = 0;
    bool m_hasDecimalCommas = false;
};

}  // namespace

std::unique_ptr<SourceEditor> listEditor(const LoadedLevel& loaded, std::uint32_t file) {
    return std::make_unique<ListEditor>(loaded, file);
}

}  // namespace lightbake
