#pragma once

#include <lightbake/color.hpp>
#include <optional>
#include <string>
#include <vector>

#include "lsp/project.hpp"

/// What the server can tell about a document, in byte offsets and free of the protocol. `level` may be null.
namespace lightbake::lsp {

struct Completion {
    /// The protocol's CompletionItemKind.
    enum class Kind {
        Property = 10,
        Value = 12,
        Snippet = 15,
        Color = 16,
        File = 17,
        Reference = 18,
        Folder = 19,
        Choice = 20
    };

    std::string label;
    Kind kind = Kind::Value;
    std::string detail;
    std::string documentation;
    std::string text;  ///< To put in place of `Completions::span`.
};

struct Completions {
    Span span;
    std::vector<Completion> items;
};

[[nodiscard]] Completions complete(const Document& document, const Analysis* level, std::uint32_t offset);

/// Suggested corrections for a misspelt name or value at `offset`.
[[nodiscard]] std::vector<Edit> respellings(const Document& document, const Analysis* level, std::uint32_t offset);

struct Hover {
    Span span;
    std::string markdown;

    [[nodiscard]] std::string plainText() const;
};

[[nodiscard]] std::optional<Hover> hover(const Document& document, const Analysis* level, std::uint32_t offset);

/// The keys in which a light differs from a plain one, on one line.
[[nodiscard]] std::string summaryOf(const Light& light);

struct Definition {
    std::filesystem::path path;
    std::shared_ptr<const SourceFile> source;  ///< Null for a file as a whole.
    Span span;
};

[[nodiscard]] std::optional<Definition> definition(const Document& document, const Analysis* level,
                                                   std::uint32_t offset);

struct Symbol {
    /// The protocol's SymbolKind.
    enum class Kind { File = 1, Class = 5, Property = 7, Variable = 13, Array = 18, Object = 19 };

    std::string name;
    std::string detail;
    Kind kind = Kind::Object;
    Span span;
    Span nameSpan;
    std::vector<Symbol> children;
};

[[nodiscard]] std::vector<Symbol> outline(const Document& document, const Analysis* level);

struct Swatch {
    Span span;
    Color color;
};

[[nodiscard]] std::vector<Swatch> swatches(const Document& document, const Analysis* level);

/// Ways to write a colour in place of `written`. The first keeps the same notation, if that can express the colour.
[[nodiscard]] std::vector<std::string> spellings(Color color, std::string_view written);

/// An editor slows to a crawl with more swatches or symbols than this.
inline constexpr std::size_t maxMarks = 10'000;

}  // namespace lightbake::lsp
