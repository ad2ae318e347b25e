#pragma once

#include <memory>
#include <string_view>

#include "authoring/item_edits.hpp"

namespace lightbake {

/// Edits one kind of file in its author's style. The caller sets the `file` of each edit's span.
class SourceEditor {
public:
    virtual ~SourceEditor() = default;

    virtual void change(Item item, const Values& values, std::vector<Edit>& edits) const = 0;
    [[nodiscard]] virtual std::string editedText(std::span<const ItemChange> changes,
                                                 std::span<const NewItem> added) const = 0;
    [[nodiscard]] virtual std::pair<std::string_view, std::string_view> textAndCommentOf(Span item) const = 0;
};

[[nodiscard]] std::unique_ptr<SourceEditor> jsonEditor(const LoadedLevel& loaded, std::uint32_t file);
[[nodiscard]] std::unique_ptr<SourceEditor> listEditor(const LoadedLevel& loaded, std::uint32_t file);

[[nodiscard]] Edit replacing(std::size_t begin, std::size_t end, std::string text);
[[nodiscard]] Edit inserting(std::size_t at, std::string text);
[[nodiscard]] std::string_view textAt(std::string_view text, Span span);

/// The line break that ends the first line.
[[nodiscard]] std::string lineBreakOf(std::string_view text);
[[nodiscard]] std::size_t lineStartAt(std::string_view text, std::size_t offset);

/// The start of the line after the one that holds `offset`, or the end of the text.
[[nodiscard]] std::size_t nextLineAt(std::string_view text, std::size_t offset);

/// The blanks at the start of the line that holds `offset`.
[[nodiscard]] std::string indentAt(std::string_view text, std::size_t offset);

/// `flicker` for `flicker.speed`. Null for a key that is in no group.
[[nodiscard]] const Key* groupOf(const Key& key);

/// Whether a plain value of its group stands for this key.
[[nodiscard]] bool isFirstOfGroup(const Key& key);

/// What such a plain value gives that key: `"flicker": false` is an amount of 0.
[[nodiscard]] std::string firstValueOfGroup(const Key& first, std::string value);

/// The keys that are set, in the order that people write them.
[[nodiscard]] std::vector<const Key*> keysInWritingOrder(Scope scope, const Values& values);

}  // namespace lightbake
