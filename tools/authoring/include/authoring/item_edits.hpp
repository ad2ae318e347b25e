#pragma once

#include <span>

#include "authoring/item_values.hpp"

/// Changes to a level's items, as edits of their text. Each follows its file's layout, separator and decimal mark, and
/// leaves all other bytes alone. A function throws a `cannot-write` `Failure` if the file cannot hold the change.
namespace lightbake {

/// The edits that give the item these values, and no others.
[[nodiscard]] std::vector<Edit> editsToChange(const LoadedLevel& loaded, Item item, const Values& values);

struct ItemChange {
    Item item;
    std::optional<Values> values;  ///< Nullopt deletes it.
};

/// An item as its file writes it, with what `Values` leaves out: spelling, comments, and keys that are not ours.
struct ItemText {
    std::string text;
    Values values;
    std::string comment;  ///< At the end of its line.

    bool operator==(const ItemText&) const = default;
};

struct NewItem {
    ItemKind kind = ItemKind::Light;
    std::string name;  ///< Of a preset or a state.
    Values values;
    std::size_t before = SIZE_MAX;  ///< An index among the file's remaining items of its kind. Past them, it goes last.
    ItemText model;                 ///< Another item of the same file to make it from, if any.
};

/// The text of one of the level's files, after changes to its items and with new ones.
[[nodiscard]] std::string editedText(const LoadedLevel& loaded, std::uint32_t file, std::span<const ItemChange> changes,
                                     std::span<const NewItem> added);

/// The items must be editable.
[[nodiscard]] std::vector<ItemText> textsOf(const LoadedLevel& loaded, std::span<const Item> items);

}  // namespace lightbake
