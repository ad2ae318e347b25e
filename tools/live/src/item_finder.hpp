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

    explicit ItemFinder(const WrittenItems& items) : m_items(items) {}

    /// By id, else by name or position within the same file. Prefers the most similar, then the nearest in the list.
    /// A new item is found only if the file has exactly it: another viewer saved it, or this one just before a crash.
    [[nodiscard]] const Found* find(const ItemEdit& edit);

    /// It is not found again.
    void take(const Found& found) { m_isTaken[&found - m_candidates.data()] = true; }

private:
    void index(ItemKind kind);

    const WrittenItems& m_items;
    std::set<ItemKind> m_indexed;
    std::vector<Found> m_candidates;
    std::vector<bool> m_isTaken;
    std::unordered_multimap<std::string, std::size_t> m_byIdentity;
};

}  // namespace lightbake::live
