#pragma once

#include "live/edited_level.hpp"

namespace lightbake::live {

/// Writes each save as edits of the text from before the first, so that what is undone gets back the bytes that it had:
/// a value its spelling, and a list its order or its absence. It starts again when anything else changes a file.
class SaveHistory {
public:
    /// The texts to save, in place of `edited.texts()`, which is `base` with `edits`. An edit must keep its position
    /// from one call to the next.
    [[nodiscard]] std::map<std::uint32_t, std::string> textsToSave(const WrittenItems& base,
                                                                   std::span<const ItemEdit* const> edits,
                                                                   const EditedLevel& edited,
                                                                   const LoadOptions& options);

private:
    [[nodiscard]] const std::string& savedText(std::uint32_t file) const;
    [[nodiscard]] bool isAsSaved(const WrittenItems& base) const;
    /// For the first edit of an item.
    [[nodiscard]] std::optional<std::size_t> originalIndexOf(const ItemEdit& edit) const;
    /// False if the original cannot take these edits.
    [[nodiscard]] bool extend(std::span<const ItemEdit* const> edits, const EditedLevel& edited,
                              const LoadOptions& options);

    WrittenItems m_original;
    std::vector<std::optional<ItemEdit>> m_edits;  ///< All that were saved, as edits of the original.
    EditedLevel m_saved;
};

}  // namespace lightbake::live
