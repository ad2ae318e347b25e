#pragma once

#include <memory>
#include <string_view>

#include "authoring/light_edits.hpp"

namespace lightbake {

/// A light's key, and its value in the file's own units: a number with a decimal point, or a JSON string.
struct KeyText {
    std::string_view name;
    std::string value;
};

using KeyTexts = std::vector<KeyText>;

/// Edits one kind of file in its author's style. The caller sets the `file` of each edit's span.
class SourceEditor {
public:
    virtual ~SourceEditor() = default;

    /// The text that replaces the number `old`.
    [[nodiscard]] virtual std::string formatLike(std::string_view old, const std::string& number) const = 0;

    /// Returns a light keys that it does not have.
    virtual void addKeys(const Origin& light, const KeyTexts& keys, std::vector<Edit>& edits) const = 0;
    virtual void addLights(const std::vector<KeyTexts>& lights, std::vector<Edit>& edits) const = 0;
};

[[nodiscard]] std::unique_ptr<SourceEditor> jsonEditor(const SourceFile& source);
[[nodiscard]] std::unique_ptr<SourceEditor> listEditor(const LoadedLevel& loaded, std::uint32_t file);

[[nodiscard]] Edit replacing(std::size_t begin, std::size_t end, std::string text);
[[nodiscard]] Edit inserting(std::size_t at, std::string text);

/// The line break that ends the first line.
[[nodiscard]] std::string lineBreakOf(std::string_view text);
[[nodiscard]] std::size_t lineStartAt(std::string_view text, std::size_t offset);

/// The blanks at the start of the line that holds `offset`.
[[nodiscard]] std::string indentAt(std::string_view text, std::size_t offset);

}  // namespace lightbake
