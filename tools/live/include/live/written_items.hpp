#pragma once

#include <map>
#include <memory>
#include <span>

#include "live/item_edit.hpp"

namespace lightbake::live {

/// A level's editable items as they stand in its files. Copies of one text, and the pieces of one mask, count once.
class WrittenItems {
public:
    /// A file's name from the level's folder, and a kind of item.
    using List = std::pair<std::string, ItemKind>;

    struct Place {
        List list;
        std::size_t index = 0;

        bool operator==(const Place&) const = default;
        bool operator<(const Place& other) const { return std::tie(list, index) < std::tie(other.list, other.index); }
    };

    explicit WrittenItems(std::shared_ptr<const LoadedLevel> loaded = std::make_shared<LoadedLevel>());

    [[nodiscard]] const LoadedLevel& loaded() const { return *m_loaded; }
    [[nodiscard]] const std::shared_ptr<const LoadedLevel>& shared() const { return m_loaded; }

    /// By their indices among the level's sources.
    [[nodiscard]] const std::vector<std::string>& fileNames() const { return m_fileNames; }

    /// In the order of the text.
    [[nodiscard]] std::span<const Item> itemsIn(const List& list) const;

    /// Throws a `Failure` for a map's item.
    [[nodiscard]] Place placeOf(Item item) const;

private:
    std::shared_ptr<const LoadedLevel> m_loaded;
    std::vector<std::string> m_fileNames;
    std::map<List, std::vector<Item>> m_lists;
};

}  // namespace lightbake::live
