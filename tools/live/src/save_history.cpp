#include "live/save_history.hpp"

namespace lightbake::live {

const std::string& SaveHistory::savedText(std::uint32_t file) const {
    const auto found = m_saved.texts().find(file);
    return found == m_saved.texts().end() ? m_original.loaded().sources[file]->text : found->second;
}

bool SaveHistory::isAsSaved(const WrittenItems& base) const {
    if (base.fileNames() != m_original.fileNames()) return false;
    for (std::uint32_t file = 0; file < base.fileNames().size(); ++file) {
        if (base.loaded().sources[file]->text != savedText(file)) return false;
    }
    return true;
}

std::optional<std::size_t> SaveHistory::originalIndexOf(const ItemEdit& edit) const {
    const WrittenItems::List list{edit.file, edit.kind};
    const std::span<const Item> items = m_saved.items().itemsIn(list);
    // The same text gives other items if a mask has been painted out.
    if (edit.index >= items.size() || valuesOf(m_saved.items().loaded(), items[edit.index]) != edit.was)
        return std::nullopt;
    const EditedLevel::Source source = m_saved.sourceOf({list, edit.index});
    return source.edit ? std::nullopt : source.baseIndex;
}

bool SaveHistory::extend(std::span<const ItemEdit* const> edits, const EditedLevel& edited,
                         const LoadOptions& options) {
    m_edits.resize(edits.size());
    std::vector<const ItemEdit*> all(edits.size());
    for (std::size_t index = 0; index < edits.size(); ++index) {
        std::optional<ItemEdit>& saved = m_edits[index];
        if (!edits[index] && saved) return false;
        if (!edits[index]) continue;
        ItemEdit edit = *edits[index];
        if (saved) {
            edit.was = saved->was;
            edit.index = saved->index;
        } else if (edit.was) {
            const std::optional<std::size_t> original = originalIndexOf(edit);
            if (!original) return false;
            edit.index = *original;
        }
        if (const auto place = edited.placeOfEdit(index); place && !edit.was) edit.index = place->index;
        all[index] = &saved.emplace(std::move(edit));
    }
    try {
        m_saved = EditedLevel(m_original, all, options);
    } catch (const Failure&) {
        return false;
    }
    return true;
}

std::map<std::uint32_t, std::string> SaveHistory::textsToSave(const WrittenItems& base,
                                                              std::span<const ItemEdit* const> edits,
                                                              const EditedLevel& edited, const LoadOptions& options) {
    if (!isAsSaved(base) || !extend(edits, edited, options)) {
        m_original = base;
        m_edits.clear();
        for (const ItemEdit* edit : edits) m_edits.push_back(edit ? std::optional(*edit) : std::nullopt);
        m_saved = edited;
    }
    std::map<std::uint32_t, std::string> texts;
    for (const auto& [file, text] : edited.texts()) texts[file] = savedText(file);
    return texts;
}

}  // namespace lightbake::live
