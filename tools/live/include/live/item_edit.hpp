#pragma once

#include <optional>
#include <string>

#include "authoring/item_edits.hpp"

namespace lightbake::live {

/// A change to one item, with enough about the item to find it again once its file has changed.
struct ItemEdit {
    ItemKind kind = ItemKind::Light;
    std::string file;              ///< Relative to the level's folder.
    std::string name;              ///< Of a preset or a state.
    std::size_t index = SIZE_MAX;  ///< Where it last was among its file's items of that kind, or is to go.
    std::optional<Values> was;     ///< As in the file. Nullopt for a new item.
    std::optional<Values> now;     ///< Nullopt for one that is deleted.
    ItemText model;                ///< The text of a copy's original, or of a deleted item in case it comes back.

    bool operator==(const ItemEdit&) const = default;
    [[nodiscard]] bool isUnsaved() const { return was != now; }
};

/// Like: the light "hall" given x 500, radius 90
[[nodiscard]] std::string describe(const ItemEdit& edit);

/// Three-way merge, key by key, with the values that the file has now. Returns false, and changes nothing, if the file
/// and the edit changed one key in different ways, or the file changed an item that the edit deletes.
[[nodiscard]] bool mergeWithFile(ItemEdit& edit, const Values& inFile);

}  // namespace lightbake::live
