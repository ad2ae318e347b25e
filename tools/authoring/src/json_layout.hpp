// Edits of JSON text that keep its layout and its comments.
#pragma once

#include <lightbake/json.hpp>
#include <span>

#include "source_editor.hpp"

namespace lightbake {

/// The white space style of a JSON object.
struct Spacing {
    std::string open = " ";
    std::string colon = ": ";
    std::string comma = ", ";
    std::string close = " ";

    /// The style for values inside it, which stay on one line.
    [[nodiscard]] Spacing inner() const;
};

/// Takes each gap from `object` unless it holds a comment. Blanks that only line columns up count as one.
[[nodiscard]] Spacing spacingOf(std::string_view text, JsonValue object);

[[nodiscard]] std::string spacedJson(JsonValue json, const Spacing& spacing);

/// The spans of an array's items, or of an object's members with their names.
[[nodiscard]] std::vector<Span> partsOf(JsonValue container);

/// A new item or member.
struct NewPart {
    std::size_t before = SIZE_MAX;  ///< An index among the container's parts. Past them, it goes last.
    std::string text;
    std::string comment;  ///< For the end of its line, if it gets one.
};

/// Where parts have lines of their own, so do these, and a comment stays on the line that it is about.
void insertParts(std::string_view text, JsonValue container, std::span<const NewPart> parts, const Spacing& spacing,
                 std::vector<Edit>& edits);

/// A part that has lines of its own takes them with it. `removed` has a flag for each part.
void removeParts(std::string_view text, JsonValue container, const std::vector<bool>& removed,
                 std::vector<Edit>& edits);

/// The comment at the end of the line on which a part ends, if no other part comes between them.
[[nodiscard]] std::string_view commentAfter(std::string_view text, Span part);

/// Changes only the numbers that differ in a list, and only the point that a list of points gains or loses.
void changeValue(std::string_view text, JsonValue old, JsonValue wanted, const Spacing& spacing,
                 std::vector<Edit>& edits);

}  // namespace lightbake
