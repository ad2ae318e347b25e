#include "list/record.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <lightbake/codes.hpp>
#include <lightbake/parse_color.hpp>
#include <lightbake/reading/level_assembly.hpp>
#include <lightbake/reading/list/layout.hpp>
#include <lightbake/reading/values.hpp>
#include <lightbake/text.hpp>

namespace lightbake {
namespace {

std::string bothReadings(std::string_view text) {
    std::string whole(text);
    std::string decimal(text);
    std::erase_if(whole, [](char letter) { return letter == ',' || letter == '.'; });
    std::ranges::replace(decimal, '.', ',');
    decimal = decimal.ends_with('0') ? decimal.substr(0, decimal.size() - 1) : decimal + "0";
    return fmt::format("type {}, or {} for the fraction", whole, decimal);
}

/// In `id=a, radius=20` and `id= radius=20` a second key has run into the first one's value.
std::string_view keyInsideValue(std::string_view value) {
    const std::size_t equals = value.find('=');
    if (equals == std::string_view::npos || value.find_first_of("\"'[{") == 0) return {};
    const std::string_view before = trimmed(value.substr(0, equals));
    const std::string_view name = before.substr(before.find_last_of(" \t,;") + 1);
    return findKey(Scope::Light, name) ? name : std::string_view();
}

}  // namespace

Span RecordReader::spanOf(std::string_view cell) const {
    assert(cell.data() >= m_text.data() && cell.data() + cell.size() <= m_text.data() + m_text.size());
    const auto begin = static_cast<std::uint32_t>(cell.data() - m_text.data());
    return {m_file, begin, static_cast<std::uint32_t>(begin + cell.size())};
}

Span RecordReader::spanOf(std::span<const std::string_view> cells) const {
    return {m_file, spanOf(cells.front()).begin, spanOf(cells.back()).end};
}

std::optional<double> RecordReader::numberIn(std::string_view cell) {
    return parseLocalNumber(unquoted(cell, m_storage)).value;
}

std::optional<Value> RecordReader::numberValue(std::string_view cell) {
    const std::string_view text = unquoted(cell, m_storage);
    // Quotes show that a comma is not a separator.
    if (!m_decimalCommas && !cell.starts_with('"')) return Value{text, spanOf(cell)};
    const LocalNumber number = parseLocalNumber(text);
    if (!number.value) return Value{text, spanOf(cell)};
    if (number.mayBeThousands && number.hasDecimalComma) {
        m_loader.error(codes::ambiguousValue, spanOf(cell),
                       fmt::format("the comma in {} may stand before decimals or between thousands", inQuotes(text)),
                       bothReadings(text));
        return {};
    }
    if (number.mayBeThousands) m_pointsBeforeThousands.push_back(cell);
    m_sawDecimalComma = m_sawDecimalComma || number.hasDecimalComma;
    return Value{*number.value, spanOf(cell)};
}

void RecordReader::setCell(LightDraft& draft, const Key& key, std::string_view cell, Span name) {
    if (unquoted(cell, m_storage).empty()) return;
    const KeyType type = key.type == KeyType::Group ? keysIn(key).front().type : key.type;
    auto value = type == KeyType::Number ? numberValue(cell) : Value{unquoted(cell, m_storage), spanOf(cell)};
    if (!value) {
        draft.setKeys |= bitOf(key);
        return;
    }
    value->name = name;
    m_loader.setKey(draft, key, *value);
}

void RecordReader::setNamedCells(LightDraft& draft, std::span<const std::string_view> named) {
    std::optional<std::uint64_t> present;
    for (const std::string_view cell : named) {
        const std::string_view name = nameInCell(cell);
        const Key* key = findKey(Scope::Light, name);
        if (!key && !present) {
            present = 0;
            for (const std::string_view other : named) {
                if (const Key* known = findKey(Scope::Light, nameInCell(other))) *present |= bitOf(*known);
            }
        }
        if (!key) {
            key = m_loader.guessKey(keysOf(Scope::Light), name, spanOf(name), *present | draft.setKeys);
            if (key) m_loader.fixGuard().require(spanOf(name), spanOf(cell));
        }
        const std::string_view value = trimmed(cell.substr(cell.find('=') + 1));
        if (const std::string_view lost = keyInsideValue(value); !lost.empty()) {
            m_loader.error(codes::ambiguousValue, spanOf(value),
                           fmt::format("{} has run into the value of {}", inQuotes(lost), inQuotes(name)),
                           "give each key a value, with only a space after it; or put this value in quotes");
        } else if (key) {
            setCell(draft, *key, value, spanOf(name));
        }
    }
}

void RecordReader::setChannels(LightDraft& draft, const std::array<std::string_view, 4>& cells) {
    static const Key& colorKey = lightKey("color");
    static const Key channelKey{.name = "r g b a", .unit = "none"};
    std::array<double, 4> channels{1, 1, 1, 1};
    Span span{m_file, UINT32_MAX, 0};
    int given = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (unquoted(cells[i], m_storage).empty()) continue;
        const auto value = numberValue(cells[i]);
        const auto number = value ? readNumber(m_loader, channelKey, *value) : std::nullopt;
        if (!number) return;
        channels[i] = *number;
        span = {m_file, std::min(span.begin, value->span.begin), std::max(span.end, value->span.end)};
        given += i < 3 ? 1 : 0;
    }
    if (span.end == 0) return;
    if (given == 1 || given == 2) {
        return m_loader.error(codes::badValue, span, "this colour lacks some of r, g and b",
                              "fill in all three, or none");
    }
    const ParsedColor parsed = colorFromChannels(channels[0], channels[1], channels[2], channels[3]);
    if (!parsed) return m_loader.error(parsed.code, span, parsed.message, parsed.help);
    if (given == 0 && draft.has(colorKey)) {
        draft.light.color.a *= parsed.color->a;
    } else if (given > 0 || parsed.color->a < 1) {
        m_loader.setKey(draft, colorKey, {*parsed.color, span});
    }
}

bool RecordReader::add(std::span<const Column> columns, std::span<const std::string_view> bare,
                       std::span<const std::string_view> named) {
    LightDraft draft;
    draft.origin.span = {m_file, spanOf(bare.empty() ? named : bare).begin, spanOf(named.empty() ? bare : named).end};
    draft.origin.keys.reserve(std::min(bare.size() + named.size(), keysOf(Scope::Light).size()));
    std::array<std::string_view, 4> channels;
    for (std::size_t i = 0; i < std::min(bare.size(), columns.size()); ++i) {
        if (columns[i].key) {
            setCell(draft, *columns[i].key, bare[i], {});
            m_loader.fixGuard().require(columns[i].nearMiss, spanOf(bare[i]));
        }
        if (columns[i].channel >= 0) channels[columns[i].channel] = bare[i];
    }
    setChannels(draft, channels);
    setNamedCells(draft, named);
    return m_loader.assembly().addLight(std::move(draft));
}

void RecordReader::finish() {
    if (!m_sawDecimalComma) return;
    for (const std::string_view cell : m_pointsBeforeThousands) {
        const std::string_view text = unquoted(cell, m_storage);
        m_loader.error(
            codes::ambiguousValue, spanOf(cell),
            fmt::format("this file has commas before decimals, so the point in {} may stand between thousands",
                        inQuotes(text)),
            bothReadings(text));
    }
}

}  // namespace lightbake
