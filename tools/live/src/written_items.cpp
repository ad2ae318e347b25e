#include "live/written_items.hpp"

#include <algorithm>
#include <lightbake/os/files.hpp>
#include <lightbake/text.hpp>

namespace lightbake::live {

WrittenItems::WrittenItems(std::shared_ptr<const LoadedLevel> loaded) : m_loaded(std::move(loaded)) {
    for (const auto& source : m_loaded->sources) {
        const std::filesystem::path folder = os::absolutePath(m_loaded->sources.front()->path).parent_path();
        m_fileNames.push_back(pathToText(
            os::absolutePath(source->path).lexically_normal().lexically_relative(folder.lexically_normal())));
    }
    const auto offsetOf = [this](Item item) { return originOf(*m_loaded, item).span.begin; };
    for (const ItemKind kind : itemKinds) {
        std::map<std::uint32_t, std::vector<Item>> byFile;
        for (Item item{kind}; item.index < countOf(*m_loaded, kind); ++item.index) {
            if (isEditable(*m_loaded, item)) byFile[fileOf(*m_loaded, item)].push_back(item);
        }
        for (auto& [file, items] : byFile) {
            std::ranges::stable_sort(items, {}, offsetOf);
            const auto isSameText = [&](Item left, Item right) { return offsetOf(left) == offsetOf(right); };
            items.erase(std::unique(items.begin(), items.end(), isSameText), items.end());
            m_lists[{m_fileNames[file], kind}] = std::move(items);
        }
    }
}

std::span<const Item> WrittenItems::itemsIn(const List& list) const {
    const auto found = m_lists.find(list);
    return found == m_lists.end() ? std::span<const Item>() : found->second;
}

WrittenItems::Place WrittenItems::placeOf(Item item) const {
    static_cast<void>(editableSourceOf(*m_loaded, item));
    const List list{m_fileNames[fileOf(*m_loaded, item)], item.kind};
    const auto offsetOf = [this](Item other) { return originOf(*m_loaded, other).span.begin; };
    const std::span<const Item> items = itemsIn(list);
    return {list,
            static_cast<std::size_t>(std::ranges::lower_bound(items, offsetOf(item), {}, offsetOf) - items.begin())};
}

}  // namespace lightbake::live
