#pragma once

#include <lightbake/reading/list/columns.hpp>
#include <span>

namespace lightbake {

/// Makes lights of a list's cells.
class RecordReader {
public:
    RecordReader(Loader& loader, std::uint32_t file, bool decimalCommas)
        : m_loader(loader), m_file(file), m_text(loader.source(file).text), m_decimalCommas(decimalCommas) {}

    [[nodiscard]] Span spanOf(std::string_view cell) const;
    [[nodiscard]] Span spanOf(std::span<const std::string_view> cells) const;

    /// Accepts either decimal mark, and reports nothing.
    [[nodiscard]] std::optional<double> numberIn(std::string_view cell);

    /// Adds a light from positional cells, then `key=value` cells. Returns false once the level is full.
    bool add(std::span<const Column> columns, std::span<const std::string_view> bare,
             std::span<const std::string_view> named);

    /// Reports the errors that depend on the whole file.
    void finish();

private:
    void setCell(LightDraft& draft, const Key& key, std::string_view cell, Span name);
    void setNamedCells(LightDraft& draft, std::span<const std::string_view> named);
    void setChannels(LightDraft& draft, const std::array<std::string_view, 4>& cells);
    /// The cell as a number, or else as text. Reports an error and returns nullopt if the number is ambiguous.
    [[nodiscard]] std::optional<Value> numberValue(std::string_view cell);

    Loader& m_loader;
    std::uint32_t m_file;
    std::string_view m_text;
    bool m_decimalCommas;
    bool m_sawDecimalComma = false;
    std::vector<std::string_view> m_pointsBeforeThousands;
    std::string m_storage;
};

}  // namespace lightbake
