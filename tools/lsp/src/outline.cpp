#include <fmt/core.h>

#include <lightbake/json.hpp>
#include <lightbake/keys.hpp>
#include <lightbake/text.hpp>

#include "lsp/features.hpp"
#include "reading.hpp"

namespace lightbake::lsp {
namespace {

/// The protocol allows no blank name.
std::string orElse(std::string_view name, std::string_view fallback) {
    return printable(trimmed(name).empty() ? fallback : name);
}

std::string briefly(JsonValue value) {
    constexpr std::size_t longest = 60;
    if (!value || value.rawText().size() > longest) return {};
    return value.is(JsonKind::String) ? printable(value.string()) : value.compact();
}

Symbol symbolOfItem(JsonValue item, Scope scope) {
    Symbol symbol{.span = item.span(), .nameSpan = item.span()};
    if (scope == Scope::Include) {
        symbol.name = orElse(includedPath(item), "include");
        symbol.kind = Symbol::Kind::File;
        return symbol;
    }
    std::string where;
    if (scope == Scope::Light) {
        where = fmt::format("{} at {}, {}", orElse(memberFor(item, "preset").string(), "light"),
                            briefly(memberFor(item, "x")), briefly(memberFor(item, "y")));
    }
    if (scope == Scope::Keyframe) where = "hour " + briefly(memberFor(item, "hour"));
    for (const char* outline : {"rect", "circle", "polygon", "line", "mask"}) {
        const JsonValue shape = scope == Scope::Light ? JsonValue() : memberFor(item, outline);
        if (shape) where = outline + (" " + briefly(shape));
    }
    const JsonValue id = memberFor(item, "id");
    symbol.name = orElse(id.string(), where.empty() ? "?" : std::string_view(where));
    if (id) {
        symbol.detail = where;
        symbol.nameSpan = id.span();
    }
    return symbol;
}

std::vector<Symbol> symbolsOfItems(JsonValue list, Scope scope) {
    std::vector<Symbol> symbols;
    for (const JsonValue item : list.items()) {
        if (item && symbols.size() < maxMarks) symbols.push_back(symbolOfItem(item, scope));
    }
    return symbols;
}

Symbol symbolOfMember(JsonMember member, Symbol::Kind kind) {
    const Span name = member.name.span();
    return {orElse(member.name.string(), "?"),
            briefly(member.value),
            kind,
            {name.file, name.begin, std::max(name.end, member.value.span().end)},
            name};
}

std::vector<Symbol> outlineOfList(const Document& document, const Analysis* level) {
    std::vector<Symbol> symbols;
    const auto file = indexIn(level, document);
    for (std::size_t i = 0; file && i < level->loaded().level.lights.size() && symbols.size() < maxMarks; ++i) {
        const Light& light = level->loaded().level.lights[i];
        const Origin& origin = level->loaded().origins.lights[i];
        if (origin.span.file != *file) continue;
        if (!symbols.empty() && origin.span.begin <= symbols.back().span.begin) break;  // It is included again.
        const std::string where = fmt::format("{} at {}, {}", orElse(light.preset, "light"),
                                              jsonNumber(light.position.x), jsonNumber(light.position.y));
        symbols.push_back({orElse(light.id, where), light.id.empty() ? "" : where, Symbol::Kind::Object, origin.span,
                           origin.spanOf("id")});
    }
    return symbols;
}

}  // namespace

std::vector<Symbol> outline(const Document& document, const Analysis* level) {
    if (document.isList) return outlineOfList(document, level);
    const JsonDocument json(document.source.text);
    std::vector<Symbol> symbols = symbolsOfItems(json.root(), Scope::Light);
    for (const JsonMember member : json.root().members()) {
        const Key* key = findKey(Scope::Level, member.name.string());
        if (!key || symbols.size() >= maxMarks) continue;
        const bool isList = key->type == KeyType::List;
        Symbol& symbol =
            symbols.emplace_back(symbolOfMember(member, isList ? Symbol::Kind::Array : Symbol::Kind::Property));
        if (isList) symbol.children = symbolsOfItems(member.value, key->inner);
        for (const JsonMember preset : member.value.members()) {
            if (key->type != KeyType::Table || symbol.children.size() >= maxMarks) break;
            symbol.children.push_back(symbolOfMember(preset, Symbol::Kind::Class));
        }
        if (!symbol.children.empty()) symbol.detail = std::to_string(member.value.size());
    }
    return symbols;
}

}  // namespace lightbake::lsp
