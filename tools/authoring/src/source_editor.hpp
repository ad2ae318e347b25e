#pragma once

#include <memory>
#include <string_view>

#include "authoring/light_edits.hpp"

namespace lightbake {

/// A light's key, and its value in the file's own units: a number with a decimal point, or a JSON string.
struct TypedKey {
    std::string_view name;
    std::string value;
};

using TypedKeys = std::vector<TypedKey>;

/// Types into one kind of file as its author did. The `file` of an edit's span is left to the caller.
class SourceEditor {
public:
    virtual ~SourceEditor() = default;

    /// What takes the place of the number `old`.
    [[nodiscard]] virtual std::string retype(std::string_view old, const std::string& number) const = 0;

    /// Gives a light keys that it does not have.
    virtual void addKeys(const Origin& light, const TypedKeys& keys, std::vector<Edit>& edits) const = 0;
    virtual void addLights(const std::vector<TypedKeys>& lights, std::vector<Edit>& edits) const = 0;
};

[[nodiscard]] std::unique_ptr<SourceEditor> jsonEditor(const SourceFile& source);
[[nodiscard]] std::unique_ptr<SourceEditor> listEditor(const LoadedLevel& loaded, std::uint32_t file);

[[nodiscard]] Edit replacing(std::size_t begin, std::size_t end, std::string text);
[[nodiscard]] Edit inserting(std::size_t at, std::string text);

/// The file's own, by its first line.
[[nodiscard]] std::string lineBreakOf(std::string_view text);
[[nodiscard]] std::size_t lineStartAt(std::string_view text, std::size_t offset);

/// The blanks at the start of the line that holds `offset`.
[[nodiscard]] std::string indentAt(std::string_view text, std::size_t offset);

}  // namespace lightbake
