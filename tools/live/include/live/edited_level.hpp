#pragma once

#include "live/written_items.hpp"

namespace lightbake::live {

/// A level as it would load if edits were saved.
class EditedLevel {
public:
    /// Where one of its items came from. It has either, or both.
    struct Source {
        std::optional<std::size_t> baseIndex;  ///< In the same list of the unedited level.
        std::optional<std::size_t> edit;
    };

    EditedLevel() = default;

    /// Writes the edits into the text, and loads that. Null edits are left out, and the `index` of the others is that
    /// in `base`. Throws a `Failure` if the text has errors, or does not read back as the values that were asked for.
    EditedLevel(const WrittenItems& base, std::span<const ItemEdit* const> edits, LoadOptions options);

    [[nodiscard]] const WrittenItems& items() const { return m_items; }
    [[nodiscard]] Source sourceOf(const WrittenItems::Place& place) const;

    /// Nullopt for an edit that was left out, or that deletes its item.
    [[nodiscard]] std::optional<WrittenItems::Place> placeOfEdit(std::size_t edit) const;

    /// Those that differ from the unedited level's, by their indices among its sources.
    [[nodiscard]] const std::map<std::uint32_t, std::string>& texts() const { return m_texts; }

private:
    void write(const WrittenItems& base, std::span<const ItemEdit* const> edits);
    void verify(const WrittenItems& base, std::span<const ItemEdit* const> edits) const;

    WrittenItems m_items;
    std::map<WrittenItems::List, std::vector<Source>> m_sources;  ///< Only for the lists that have edits.
    std::map<std::size_t, WrittenItems::Place> m_places;
    std::map<std::uint32_t, std::string> m_texts;
};

}  // namespace lightbake::live
