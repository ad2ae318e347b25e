#pragma once

#include <set>
#include <unordered_map>

#include "live/written_items.hpp"

namespace lightbake::live {

/// Finds the items of edits in a level whose files may have changed.
class ItemFinder {
public:
    struct Found {
        WrittenItems::Place place;
        Values values;
    };

    /// `before` is the level that the edits were last matched to. It is empty for edits from a journal.
    ItemFinder(const WrittenItems& items, const WrittenItems& before) : m_items(items), m_before(before) {}

    /// By id, else by name or position within the same file. Prefers the most similar, then the nearest in the list.
    /// A new item is found only if the file has gained exactly it: another viewer saved it, or this one before a crash.
    [[nodiscard]] const Found* find(const ItemEdit& edit);

    /// It is not found again.
    void take(const Found& found) { m_isTaken[&found - m_candidates.data()] = true; }

private:
    /// How many items of some description the level had, and has.
    struct Count {
        std::size_t before = 0;
        std::size_t now = 0;
    };

    void index(ItemKind kind);
    [[nodiscard]] bool isAnotherItem(const ItemEdit& edit, const Values& candidate);

    const WrittenItems& m_items;
    const WrittenItems& m_before;
    std::set<ItemKind> m_indexed;
    std::vector<Found> m_candidates;
    std::vector<bool> m_isTaken;
    std::unordered_multimap<std::string, std::size_t> m_byIdentity;
    std::unordered_map<std::string, Count> m_counts;  ///< By an item's look, and by its position and look.
};

}  // namespace lightbake::live
