#include <fmt/core.h>

#include <array>
#include <lightbake/codes.hpp>
#include <lightbake/reading/list/columns.hpp>
#include <lightbake/text.hpp>

namespace lightbake {
namespace {

constexpr std::array<std::string_view, 4> channelColumns{"red", "green", "blue", "alpha"};

bool namesUnit(std::string_view written, std::string_view unit) {
    const std::string word = lowerCase(trimmed(written));
    return !word.empty() &&
           (unit.starts_with(word) || (unit == "pixels" && word == "px") || (unit == "degrees" && word == "\u00b0"));
}

bool checkChannels(Loader& loader, const std::array<Span, 4>& channels, Span color) {
    const auto [r, g, b, a] = channels;
    if (r && !g && !b) {
        loader.error(codes::ambiguousValue, r, R"(this column is red, but there is no "g" and no "b")",
                     R"(if it is the radius, type "radius")");
    } else if ((r || g || b) && !(r && g && b)) {
        loader.error(codes::missingKey, r ? r : g ? g : b, "a colour needs all of r, g and b", "add the others");
    } else if (r && color) {
        loader.error(codes::duplicateKey, color, "the colour is also given by r, g and b", "type - to skip one");
    } else if (a && !r && !color) {
        loader.error(codes::ambiguousValue, a, "this column is a colour's alpha, but there is no colour",
                     R"(type "angle" or "intensity" if it is one of those)");
    } else {
        return true;
    }
    return false;
}

}  // namespace

std::optional<Column> columnNamed(std::string_view name) {
    name = trimmed(name);
    if (name == "-") return Column{};
    for (int channel = 0; channel < 4; ++channel) {
        const std::string_view full = channelColumns[channel];
        if (equalsIgnoringCase(name, full) || equalsIgnoringCase(name, full.substr(0, 1)))
            return Column{nullptr, channel};
    }
    const std::size_t open = name.ends_with(')') || name.ends_with(']') ? name.find_first_of("([") : name.size();
    const Key* key = findKey(Scope::Light, name.substr(0, open));
    if (!key || (open < name.size() && !namesUnit(name.substr(open + 1, name.size() - open - 2), key->unit))) return {};
    return Column{key};
}

void withdrawFixes(Loader& loader, std::span<Column> columns) {
    for (Column& column : columns) loader.fixGuard().withdraw(std::exchange(column.nearMiss, {}));
}

std::optional<std::vector<Column>> readColumns(Loader& loader, const std::vector<SourceName>& names) {
    std::uint64_t present = 0;
    for (const SourceName& name : names) {
        if (const auto column = columnNamed(name.text); column && column->key) present |= bitOf(*column->key);
    }
    std::vector<Column> columns;
    std::array<Span, 4> channels;
    std::map<std::string_view, Span> keys;
    bool ok = true;
    for (const auto& [text, span] : names) {
        auto column = text.empty() ? Column{} : columnNamed(text);
        if (!column) column = Column{loader.guessKey(keysOf(Scope::Light), text, span, present), -1, span};
        columns.push_back(*column);
        if (column->key) present |= bitOf(*column->key);
        Span* first = column->key            ? &keys[column->key->name]
                      : column->channel >= 0 ? &channels[column->channel]
                                             : nullptr;
        if (first && std::exchange(*first, span)) {
            loader.error(codes::duplicateKey, span, fmt::format("the column {} is named twice", inQuotes(text)),
                         "type - to skip one");
            ok = false;
        }
    }
    if (!keys["x"] || !keys["y"]) {
        loader.error(codes::missingKey, names.front().span, R"(the columns must include "x" and "y")",
                     "name them like: x y r g b radius");
        ok = false;
    }
    if (checkChannels(loader, channels, keys["color"]) && ok) return columns;
    withdrawFixes(loader, columns);
    return {};
}

}  // namespace lightbake
