#include <fmt/ranges.h>

#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/parse_color.hpp>
#include <lightbake/reading/list/columns.hpp>
#include <lightbake/reading/list/layout.hpp>
#include <lightbake/text.hpp>

#include "authoring/source_edits.hpp"
#include "source_editor.hpp"

namespace lightbake {
namespace {

/// A group's name stands for its first key.
std::string_view cellNameOf(const Key& key) {
    return isFirstOfGroup(key) ? groupOf(key)->name : key.name;
}

const Key* valueKeyOf(const Column& column) {
    return column.key && column.key->type == KeyType::Group ? keysIn(*column.key).data() : column.key;
}

class ListEditor final : public SourceEditor {
public:
    ListEditor(const LoadedLevel& loaded, std::uint32_t file)
        : m_loaded(loaded), m_file(file), m_text(loaded.sources[file]->text), m_layout(findLayout(m_text)) {
        for (const std::string_view name : m_layout.header) m_columns.push_back(columnOfCell(name).value_or(Column{}));
        std::string storage;
        for (const Origin& light : loaded.origins.lights) {
            // A file that is included again gives the same rows again.
            if (light.span.file != file || (!m_rows.empty() && light.span.begin <= m_rows.back()->span.begin)) continue;
            m_rows.push_back(&light);
            if (m_hasDecimalCommas) continue;
            std::vector<Span> numbers;
            for (const auto& [channel, cell] : channelsOf(light)) numbers.push_back(cell);
            for (const KeyOrigin& key : light.keys) {
                if (key.key != "color") numbers.push_back(key.value);
            }
            m_hasDecimalCommas = std::ranges::any_of(numbers, [&](Span cell) {
                const LocalNumber number = parseLocalNumber(unquoted(textAt(m_text, cell), storage));
                return number.value && number.hasDecimalComma;
            });
        }
    }

    void change(Item item, const Values& values, std::vector<Edit>& edits) const override {
        refuseAllButLights(item.kind);
        const Origin& light = originOf(m_loaded, item);
        std::vector<const Key*> missing;
        for (const Key* key : changedKeys(Scope::Light, valuesOf(m_loaded, item), values)) {
            const std::string_view value = valueIn(values, key->name);
            const KeyOrigin* written = light.find(key->name);
            if (key->type == KeyType::Color && setChannels(light, value, edits)) continue;
            if (!written) {
                missing.push_back(key);
            } else if (value.empty()) {
                edits.push_back(clearing(light, *written));
            } else {
                edits.push_back({written->value, quotedLike(textAt(m_text, written->value), cellFor(value))});
            }
        }
        addCells(light, missing, values, edits);
    }

    [[nodiscard]] std::string editedText(std::span<const ItemChange> changes,
                                         std::span<const NewItem> added) const override {
        std::vector<Edit> edits;
        std::vector<std::uint32_t> removed;
        for (const auto& [item, values] : changes) {
            if (values) {
                change(item, *values, edits);
            } else {
                removed.push_back(originOf(m_loaded, item).span.begin);
                edits.push_back(removing(originOf(m_loaded, item).span));
            }
        }
        std::ranges::sort(removed);
        std::vector<const Origin*> kept = m_rows;
        std::erase_if(kept, [&](const Origin* row) { return std::ranges::binary_search(removed, row->span.begin); });
        addRows(added, kept, edits);
        if (const std::size_t count = kept.size() + added.size(); !m_layout.count.empty() && count != m_rows.size())
            edits.push_back({spanOf(m_layout.count), std::to_string(count)});
        return applyEdits(m_text, std::move(edits));
    }

    [[nodiscard]] std::pair<std::string_view, std::string_view> textAndCommentOf(Span item) const override {
        if (!hasOwnLines(item)) return {textAt(m_text, item), {}};
        const std::string_view comment = rowAt(item.end).comment;
        const std::size_t begin = lineStartAt(m_text, item.begin);
        const std::string_view row = m_text.substr(begin, offsetOf(comment) - begin);
        return {row.substr(0, row.find_last_not_of(' ') + 1), comment};
    }

private:
    void refuseAllButLights(ItemKind kind) const {
        if (kind == ItemKind::Light) return;
        throw Failure(codes::cannotWrite, m_loaded.sources[m_file]->path, "a light list holds only lights",
                      "open a level that includes it, which lightbake init makes");
    }

    [[nodiscard]] bool splitsAtSpaces() const { return m_layout.separator == Separator::Spaces; }
    [[nodiscard]] char separator() const { return static_cast<char>(m_layout.separator); }
    [[nodiscard]] std::size_t offsetOf(std::string_view cell) const { return cell.data() - m_text.data(); }
    [[nodiscard]] Span spanOf(std::string_view cell) const {
        return replacing(offsetOf(cell), offsetOf(cell) + cell.size(), "").span;
    }
    [[nodiscard]] std::string emptyCell() const { return splitsAtSpaces() ? "\"\"" : ""; }

    [[nodiscard]] std::string gap(const Origin& light) const {
        if (splitsAtSpaces()) return textAt(m_text, light.span).find('\t') == std::string_view::npos ? " " : "\t";
        return {separator()};
    }

    [[nodiscard]] ListRow rowAt(std::size_t offset) const {
        ListRow row;
        splitRow(m_text, lineStartAt(m_text, offset), m_layout.separator, row, true);
        return row;
    }

    /// Without a header, a record may run over several lines.
    [[nodiscard]] ListRow lastRowOf(const Origin& light) const {
        return rowAt(m_columns.empty() ? light.span.end : light.span.begin);
    }

    /// The row's cell under a column, which may be empty, if the row has one.
    [[nodiscard]] std::optional<Span> cellUnder(const ListRow& row, std::size_t column) const {
        if (column < row.cells.size())
            return isNamedCell(row.cells[column]) ? std::nullopt : std::optional(spanOf(row.cells[column]));
        // Cells of "" at the end of a row are not among its cells.
        std::size_t at = spanOf(row.cells.back()).end;
        for (std::size_t index = row.cells.size(); index <= column; ++index) {
            const bool hasCell =
                splitsAtSpaces() ? index < row.rawCellCount : m_text.find(separator(), at) < offsetOf(row.comment);
            if (!hasCell) break;
            at = splitsAtSpaces() ? at : m_text.find(separator(), at) + 1;
            at = std::min(m_text.find_first_not_of(splitsAtSpaces() ? " \t" : " ", at), m_text.size());
            const std::size_t size = m_text.substr(at, 2) == "\"\"" ? 2 : 0;
            if (index == column) return replacing(at, at + size, "").span;
            at += size;
        }
        return {};
    }

    [[nodiscard]] std::string cellFor(std::string_view value) const {
        const JsonDocument document(value);
        const JsonValue json = document.root();
        std::string text(json.string(value));
        const std::size_t mark = text.find('.');
        if (json.is(JsonKind::Number) && m_hasDecimalCommas && mark != std::string::npos) {
            if (parseLocalNumber(text).mayBeThousands) text += '0';
            text[mark] = ',';
            if (m_layout.decimalCommas) return text;
        }
        const bool isBracketed = json.is(JsonKind::Array) || json.is(JsonKind::Object);
        if ((isBracketed && splitsAtSpaces()) || text.find_first_of(" \t,;=\"'([{") == std::string::npos) return text;
        std::string cell = "\"";
        for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
        return cell + '"';
    }

    static std::string quotedLike(std::string_view old, const std::string& cell) {
        const bool isQuoted = old.starts_with('"') || old.starts_with('\'');
        return isQuoted && cell.find('"') == std::string::npos ? old.front() + cell + old.front() : cell;
    }

    /// The cells of a colour that is written as r, g, b and perhaps a, with the channel of each.
    [[nodiscard]] std::vector<std::pair<int, Span>> channelsOf(const Origin& light) const {
        std::vector<std::pair<int, Span>> cells;
        const KeyOrigin* color = light.find("color");
        if (color && color->name) return cells;
        const bool hasColumns =
            std::ranges::any_of(m_columns, [](const Column& column) { return column.channel >= 0; });
        const ListRow row = hasColumns ? lastRowOf(light) : ListRow{};
        for (std::size_t column = 0; column < m_columns.size(); ++column) {
            const auto cell = m_columns[column].channel >= 0 ? cellUnder(row, column) : std::nullopt;
            if (cell) cells.emplace_back(m_columns[column].channel, *cell);
        }
        if (m_columns.empty() && color) {
            ListRow parts;
            splitRow(textAt(m_text, color->value), 0, m_layout.separator, parts, true);
            for (const std::string_view part : parts.cells) cells.emplace_back(cells.size(), spanOf(part));
        }
        if (cells.size() < 3 || cells.size() > 4) cells.clear();
        return cells;
    }

    /// In bytes, unless the model's channels are fractions, or the bytes would be taken for fractions.
    [[nodiscard]] std::string channelCell(std::string_view value, int channel, const Origin* model) const {
        const Rgba8 bytes = toRgba8(parseColor(JsonDocument(value).root()).color.value_or(Color{}));
        const auto modelCells = model ? channelsOf(*model) : std::vector<std::pair<int, Span>>{};
        const bool inBytes = modelCells.empty() || std::ranges::any_of(modelCells, [this](const auto& cell) {
                                 return parseLocalNumber(textAt(m_text, cell.second)).value.value_or(2) > 1;
                             });
        const int largest = channel == 3 ? bytes[3] : std::max({bytes[0], bytes[1], bytes[2]});
        return cellFor(formatShort(bytes[channel] / (inBytes && largest > 1 ? 1.0 : 255.0), 3));
    }

    /// False if the light has no cells for channels.
    bool setChannels(const Origin& light, std::string_view value, std::vector<Edit>& edits) const {
        const auto cells = channelsOf(light);
        if (cells.empty() || (value.empty() && m_columns.empty())) return false;
        for (const auto& [channel, span] : cells)
            edits.push_back({span, value.empty() ? emptyCell() : channelCell(value, channel, &light)});
        return true;
    }

    /// A cell that no column follows goes with the gap before it. Any other is left empty.
    [[nodiscard]] Edit clearing(const Origin& light, const KeyOrigin& written) const {
        const bool isLast = std::ranges::none_of(
            light.keys, [&](const KeyOrigin& other) { return !other.name && other.value.begin > written.value.begin; });
        if (!written.name && !(isLast && m_columns.empty())) return {written.value, emptyCell()};
        const std::size_t begin = written.name ? written.name.begin : written.value.begin;
        const std::size_t before = m_text.find_last_not_of(separator() == '\t' ? " " : " \t", begin - 1);
        return replacing(m_text[before] == separator() ? before : before + 1, written.value.end, "");
    }

    /// With an include's `columns`, a line may hold several lights.
    [[nodiscard]] bool hasOwnLines(Span light) const {
        const std::size_t before = m_text.substr(0, light.begin).find_last_not_of(" \t,;\"");
        if (before != std::string_view::npos && m_text[before] != '\n' && m_text[before] != '\r') return false;
        const std::size_t after = std::min(m_text.find_first_not_of(" \t,;\"", light.end), m_text.size());
        return !m_columns.empty() || after == m_text.size() ||
               std::string_view("\r\n#/").find(m_text[after]) != std::string_view::npos;
    }

    [[nodiscard]] Edit removing(Span light) const {
        if (hasOwnLines(light)) return replacing(lineStartAt(m_text, light.begin), nextLineAt(m_text, light.end), "");
        return replacing(light.begin, std::min(m_text.find_first_not_of(" \t,;", light.end), m_text.size()), "");
    }

    void addCells(const Origin& light, std::vector<const Key*> keys, const Values& values,
                  std::vector<Edit>& edits) const {
        const auto columnOf = [this](const Key* key) -> std::size_t {
            return std::ranges::find(m_columns, key, valueKeyOf) - m_columns.begin();
        };
        std::ranges::stable_sort(keys, {}, columnOf);
        const ListRow row = lastRowOf(light);
        std::size_t end = light.span.end;
        std::size_t cells = row.cells.size();
        bool endsNamed = !row.cells.empty() && isNamedCell(row.cells.back());
        std::string added;
        for (const Key* key : keys) {
            const std::string cell = cellFor(valueIn(values, key->name));
            const std::size_t column = columnOf(key);
            const bool hasColumn = column < m_columns.size();
            if (const auto empty = hasColumn ? cellUnder(row, column) : std::nullopt) {
                edits.push_back({*empty, cell});
                end = std::max<std::size_t>(end, empty->end);
                cells = std::max(cells, column + 1);
                continue;
            }
            // With a delimiter other than spaces, a `key=value` must come after the last column.
            std::size_t gaps = 1;
            if (!splitsAtSpaces() && cells < m_columns.size()) gaps += (hasColumn ? column : m_columns.size()) - cells;
            const bool isPlainColor = m_columns.empty() && key->type == KeyType::Color && cells == 2 &&
                                      light.spanOf("y").end == end && !cell.starts_with('"');
            const bool isBare = !endsNamed && (hasColumn ? cells + gaps == column + 1 : isPlainColor);
            for (cells += gaps; gaps > 0; --gaps) {
                // Reuse the row's trailing delimiters.
                if (added.empty() && !splitsAtSpaces() && m_text.substr(end).starts_with(gap(light))) {
                    ++end;
                } else {
                    added += gap(light);
                }
            }
            added += (isBare ? "" : std::string(cellNameOf(*key)) + "=") + cell;
            endsNamed = !isBare;
        }
        if (!added.empty()) edits.push_back(inserting(end, added));
    }

    void addRows(std::span<const NewItem> lights, const std::vector<const Origin*>& kept,
                 std::vector<Edit>& edits) const {
        const std::size_t end = m_rows.empty() ? m_text.size() : nextLineAt(m_text, m_rows.back()->span.end);
        std::map<std::size_t, std::string> insertions;
        for (const NewItem& light : lights) {
            refuseAllButLights(light.kind);
            const std::size_t at =
                light.before < kept.size() ? lineStartAt(m_text, kept[light.before]->span.begin) : end;
            const std::string row =
                rowFor(light.values, light.model) + (light.model.comment.empty() ? "" : "  " + light.model.comment);
            const bool followsRow = at == end && !m_rows.empty() && !kept.empty() && kept.back() == m_rows.back();
            const bool endsOpenLine = at != lineStartAt(m_text, at) && (followsRow || m_rows.empty());
            insertions[at] += endsOpenLine ? lineBreakOf(m_text) + row : row + lineBreakOf(m_text);
        }
        // Of edits at one offset the first comes first, and a row's own cells must stay on its line.
        std::vector<Edit> above;
        for (auto& [at, rows] : insertions)
            (at == lineStartAt(m_text, at) ? above : edits).push_back(inserting(at, std::move(rows)));
        edits.insert(edits.begin(), above.begin(), above.end());
    }

    /// Those of the header, or else those that the last light has.
    [[nodiscard]] std::vector<Column> columnsForNewRow() const {
        if (!m_columns.empty()) return m_columns;
        std::vector<KeyOrigin> written = m_rows.empty() ? std::vector<KeyOrigin>{} : m_rows.back()->keys;
        std::erase_if(written, [](const KeyOrigin& key) { return key.name || key.key.find('.') != std::string::npos; });
        std::ranges::sort(written, {}, [](const KeyOrigin& key) { return key.value.begin; });
        std::vector<Column> columns;
        for (const KeyOrigin& key : written) {
            const std::size_t channels = key.key == "color" ? channelsOf(*m_rows.back()).size() : 0;
            for (std::size_t channel = 0; channel < channels; ++channel)
                columns.push_back({nullptr, static_cast<int>(channel)});
            if (channels == 0) columns.push_back({&lightKey(key.key)});
        }
        return columns.empty() ? std::vector{*columnNamed("x"), *columnNamed("y")} : columns;
    }

    /// A game's own reader may need every column, so a list that is its own level gets defaults where there are any.
    /// In an included list they would hide what the light inherits.
    [[nodiscard]] std::string defaultFor(const Column& column) const {
        if (m_file != 0) return {};
        if (column.channel >= 0 || (column.key && column.key->type == KeyType::Color)) return R"("#ffffff")";
        const std::string value = column.key ? defaultOf(*column.key) : "";
        return parseNumber(value) ? value : "";
    }

    /// Keeps the cells of `model` that do not change, and those that are not ours.
    [[nodiscard]] std::string rowFor(const Values& values, const ItemText& model) const {
        const std::vector<const Key*> changed = changedKeys(Scope::Light, model.values, values);
        if (changed.empty()) return model.text;
        ListRow old;
        splitRow(model.text, 0, m_layout.separator, old, true);
        if (m_columns.empty()) splitNamedCells(old);
        const Origin* last = m_rows.empty() ? nullptr : m_rows.back();
        std::vector<const Key*> named = keysInWritingOrder(Scope::Light, values);
        std::vector<std::string> cells;
        for (const Column& column : columnsForNewRow()) {
            const Key* key = column.channel >= 0 ? &lightKey("color") : valueKeyOf(column);
            const std::string_view cell =
                cells.size() < std::min(old.cells.size(), m_columns.size()) ? old.cells[cells.size()] : "";
            const bool isKept =
                !cell.empty() && cell != emptyCell() && !isNamedCell(cell) && std::ranges::count(changed, key) == 0;
            std::string value(key ? valueIn(values, key->name) : "");
            if (value.empty()) value = defaultFor(column);
            cells.push_back(isKept                ? std::string(cell)
                            : value.empty()       ? emptyCell()
                            : column.channel >= 0 ? channelCell(value, column.channel, last)
                                                  : cellFor(value));
            std::erase(named, key);
        }
        while (m_columns.empty() && !cells.empty() && cells.back() == emptyCell()) cells.pop_back();
        for (const Key* key : named)
            cells.push_back(fmt::format("{}={}", cellNameOf(*key), cellFor(valueIn(values, key->name))));
        for (const std::string_view cell : old.cells) {
            if (isNamedCell(cell) && !findKey(Scope::Light, nameInCell(cell))) cells.emplace_back(cell);
        }
        return fmt::format("{}", fmt::join(cells, last ? gap(*last) : std::string{separator()}));
    }

    const LoadedLevel& m_loaded;
    std::uint32_t m_file;
    std::string_view m_text;
    ListLayout m_layout;
    std::vector<Column> m_columns;  ///< Empty without a header.
    std::vector<const Origin*> m_rows;
    bool m_hasDecimalCommas = false;
};

}  // namespace

std::unique_ptr<SourceEditor> listEditor(const LoadedLevel& loaded, std::uint32_t file) {
    return std::make_unique<ListEditor>(loaded, file);
}

}  // namespace lightbake
